"""LanguageTool's HTTP API, version 2."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version
from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, ValidationError

from csc.formats.plain import plain_prose
from csc.formats.prose import Prose
from csc.inference.review import adjoining
from csc.serve.batcher import Batcher, unblocking
from csc.serve.bodies import documented, parsed
from csc.serve.reasons import Utf16, reasons
from csc.serve.refusal import Refusal, invalid
from csc.text.scripts import traditional_lead
from csc.text.sentences import SentenceFinder
from csc.types import Correction, Edit

CHECK_PATH = "/v2/check"

router = APIRouter()

_LANGUAGES = {"zh-CN": "Chinese", "zh-TW": "Chinese (Traditional)"}
_SOFTWARE = {"name": "csc", "version": version("csc"), "buildDate": "", "apiVersion": 1}
_RULE_ID, _CATEGORY_ID = "CSC_WRONG_CHARACTER", "TYPOS"
_RULE = {
    "id": _RULE_ID,
    "description": "错别字",
    "issueType": "misspelling",
    "category": {"id": _CATEGORY_ID, "name": "错别字"},
}
_REASONS = {"sound": "音近", "shape": "形近", "context": "据上下文"}
_MOST_FIELDS = 100


class Check(BaseModel):
    """LanguageTool's other fields are accepted, and change nothing."""

    language: str = Field(description="`auto`, or a code of Chinese such as `zh-CN`.")
    text: str | None = None
    data: str | None = Field(None, description="JSON that tells text from markup.")
    apiKey: str = ""
    enabledRules: str = ""
    disabledRules: str = ""
    enabledCategories: str = ""
    disabledCategories: str = ""
    enabledOnly: bool = False

    def wants_typos(self) -> bool:
        def named(rules: str, categories: str) -> bool:
            return _RULE_ID in rules.split(",") or _CATEGORY_ID in categories.split(",")

        if self.enabledOnly and not named(self.enabledRules, self.enabledCategories):
            return False
        return not named(self.disabledRules, self.disabledCategories)


class _Annotation(BaseModel):
    text: str = ""
    markup: str = ""
    interpretAs: str = ""


class _Data(BaseModel):
    text: str | None = None
    annotation: list[_Annotation] | None = None


def form_fields(query: bytes, body: bytes) -> dict[str, str]:
    try:
        form = (query + b"&" + body).decode()
        return dict(parse_qsl(form, True, errors="strict", max_num_fields=_MOST_FIELDS))
    except UnicodeDecodeError:
        raise Refusal(400, "the form is not valid UTF-8, or holds a lone surrogate") from None
    except ValueError:
        raise Refusal(400, f"the form has more than {_MOST_FIELDS} fields") from None


@router.get("/v2/languages")
async def languages() -> list[dict[str, str]]:
    return [{"name": name, "code": "zh", "longCode": code} for code, name in _LANGUAGES.items()]


@router.get(CHECK_PATH, include_in_schema=False)
@router.post(CHECK_PATH, openapi_extra=documented(Check, "application/x-www-form-urlencoded"))
async def check(request: Request) -> JSONResponse:
    """As in LanguageTool. Offsets count UTF-16 units, those of markup included."""
    try:
        asked = Check.model_validate(request.state.fields)
    except ValidationError as error:
        raise Refusal(400, invalid(error).cause) from None
    if asked.language.lower().replace("_", "-").partition("-")[0] not in ("auto", "zh"):
        raise Refusal(400, f"language: the supported codes are auto, {', '.join(_LANGUAGES)}")
    size = len(asked.text or asked.data or "")
    document = await unblocking(size, lambda: _Document(_annotations(asked)))
    batcher: Batcher = request.app.state.batcher
    [review] = await batcher.review([document.prose.text if asked.wants_typos() else ""])

    def answer() -> JSONResponse:
        detected = "zh-TW" if traditional_lead(document.prose.text) > 0 else "zh-CN"
        code = asked.language if asked.language in _LANGUAGES else detected
        language = _language(code) | {"detectedLanguage": _language(detected) | {"confidence": 1.0}}
        return JSONResponse(
            {
                "software": _SOFTWARE | {"premium": False, "status": ""},
                "warnings": {"incompleteResults": False},
                "language": language,
                "matches": list(document.matches(review.correction(batcher.corrector.threshold))),
            }
        )

    return await unblocking(size, answer)


def _language(code: str) -> dict[str, Any]:
    return {"name": _LANGUAGES[code], "code": code}


def _annotations(asked: Check) -> list[_Annotation]:
    if (asked.text is None) == (asked.data is None):
        raise Refusal(400, "give either text or data")
    try:
        data = _Data(text=asked.text) if asked.data is None else parsed(_Data, asked.data)
    except Refusal as refusal:
        raise Refusal(400, f"data: {refusal.cause}") from None
    if (data.text is None) == (data.annotation is None):
        raise Refusal(400, "data: give either text or annotation")
    if any(part.text and part.markup for part in data.annotation or ()):
        raise Refusal(400, "data: an annotation is either text or markup")
    return data.annotation or [_Annotation(text=data.text or "")]


class _Document:
    """The client's text, that text without markup, and that again without hard wrapping."""

    def __init__(self, parts: list[_Annotation]) -> None:
        self.source = "".join(part.text + part.markup for part in parts)
        self.plain, offset = Prose(), 0
        for part in parts:
            self.plain.add(part.text, offset)
            self.plain.add(part.interpretAs)
            offset += len(part.text + part.markup)
        self.prose = plain_prose(self.plain.text)

    def matches(self, correction: Correction) -> Iterator[dict[str, Any]]:
        units, finder = Utf16(self.source), SentenceFinder(self.prose.text)
        found_at, placed = {}, []
        for edit in correction.edits:
            in_plain = self.prose.origin(edit.start)
            if in_plain is not None and (start := self.plain.origin(in_plain)) is not None:
                found_at[start] = edit.start
                placed.append(replace(edit, start=start, end=start + 1))
        for run in adjoining(placed):
            offset = units(run[0].start)
            length = units(run[-1].end) - offset
            sentence, index = finder.around(found_at[run[0].start])
            context = {"text": sentence, "offset": Utf16(sentence)(index), "length": length}
            yield _match(run) | {
                "offset": offset,
                "length": length,
                "context": context,
                "sentence": sentence,
            }


def _match(run: list[Edit]) -> dict[str, Any]:
    original = "".join(edit.original for edit in run)
    replacement = "".join(edit.replacement for edit in run)
    why = "、".join(_REASONS[reason] for reason in reasons(run))
    return {
        "message": f"“{original}”可能应为“{replacement}”（{why}）",
        "shortMessage": "错别字",
        "replacements": [{"value": replacement}],
        "rule": _RULE,
        # Not in the specification, but LanguageTool sends them and typed clients require them.
        "type": {"typeName": "UnknownWord"},
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }
