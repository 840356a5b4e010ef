"""csc's own API."""

from importlib.metadata import version

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from csc.rules.dictionary import Dictionary
from csc.serve.batcher import Batcher, unblocking
from csc.serve.bodies import documented, parsed
from csc.types import Correction

MAX_TEXTS = 10_000

router = APIRouter()
_VERSION = version("csc")


class Texts(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    texts: list[str] = Field(max_length=MAX_TEXTS)
    threshold: float | None = Field(None, ge=0, le=1, description="Least confidence of an edit.")
    protect: list[str] = Field([], max_length=MAX_TEXTS, description="Words to leave as they are.")


class Results(BaseModel):
    results: list[Correction]


@router.get("/health")
async def health() -> dict[str, str]:
    return {"status": "ok", "version": _VERSION}


@router.post("/v1/correct", response_model=Results, openapi_extra=documented(Texts))
async def correct(request: Request) -> Response:
    """Corrects each text. Offsets count code points."""
    body = await request.body()
    asked = parsed(Texts, body)
    batcher: Batcher = request.app.state.batcher
    threshold = batcher.corrector.threshold if asked.threshold is None else asked.threshold
    reviews = await batcher.review(asked.texts)

    def answer() -> str:
        spared = reviews
        if asked.protect:
            words = Dictionary(asked.protect)
            spared = [review.without(words.protected(review.source)) for review in reviews]
        results = [review.correction(threshold) for review in spared]
        return Results(results=results).model_dump_json()

    return Response(await unblocking(len(body), answer), media_type="application/json")
