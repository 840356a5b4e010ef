"""Requests that are not served, and how each API says so."""

from pydantic import ValidationError
from starlette.responses import JSONResponse, PlainTextResponse, Response

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


class Refusal(Exception):
    def __init__(self, status: int, cause: str) -> None:
        self.status, self.cause = status, cause.encode(errors="backslashreplace").decode()

    def response(self, path: str) -> Response:
        headers = _HEADERS.get(self.status)
        if path.startswith("/v2/"):  # LanguageTool's clients take any JSON for a result.
            return PlainTextResponse(f"Error: {self.cause}", self.status, headers)
        return JSONResponse({"detail": self.cause}, self.status, headers)


def invalid(error: ValidationError) -> Refusal:
    """Names the field and the cause, and repeats none of the text."""
    first = error.errors(include_input=False)[0]
    cause = first["msg"]
    if first["type"] == "json_invalid" and any(s in cause for s in ("surrogate", "hex escape")):
        cause += " (a lone surrogate is not text)"
    place = ".".join(map(str, first["loc"]))
    return Refusal(
        400 if first["type"] == "json_invalid" else 422, f"{place}: {cause}" if place else cause
    )
