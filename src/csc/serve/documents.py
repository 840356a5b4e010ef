"""What the review page asks for: a file's suspects, and the file with the accepted ones fixed."""

from asyncio import to_thread
from collections.abc import Iterator
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Base64Bytes, BaseModel

from csc.errors import InputError
from csc.formats import Document, open_document
from csc.hanzi.words import word_counts, word_spans_over
from csc.inference.review import Review
from csc.serve.batcher import Batcher
from csc.serve.bodies import parsed
from csc.serve.reasons import Utf16, reasons
from csc.serve.refusal import Refusal
from csc.text.han import is_han
from csc.text.scripts import to_simplified
from csc.text.sentences import SentenceFinder
from csc.types import Edit

MAX_CHARACTERS = 1_000_000

router = APIRouter(prefix="/v1/document", include_in_schema=False)

_LEAST_CONFIDENCE = 0.1
_OPTIONS = 3


class _File(BaseModel):
    name: str
    content: Base64Bytes
    encoding: Literal["utf-8"] | None = None
    """Known for pasted text."""
    replacements: dict[int, str] = {}
    """By offset into the prose."""


def _opened(body: bytes) -> tuple[_File, Document]:
    file = parsed(_File, body)
    try:
        document = open_document(file.name, file.content, file.encoding)
    except InputError as error:
        raise Refusal(422, str(error)) from None
    if len(document.prose.text) > MAX_CHARACTERS:
        raise Refusal(413, f"over the limit of {MAX_CHARACTERS:,} characters; use `csc check`")
    return file, document


@router.post("/review")
async def review(request: Request) -> Response:
    _, document = await to_thread(_opened, await request.body())
    batcher: Batcher = request.app.state.batcher
    [found] = await batcher.review([document.prose.text])
    threshold = batcher.corrector.threshold
    suspects = await to_thread(list, _suspects(document, found, threshold))
    return JSONResponse({"text": document.source, "threshold": threshold, "suspects": suspects})


@router.post("/edit")
async def edit(request: Request) -> Response:
    content = await to_thread(_edited, await request.body())
    return Response(content, media_type="application/octet-stream")


def _edited(body: bytes) -> bytes:
    file, document = _opened(body)
    edits = []
    for at, replacement in file.replacements.items():
        original = document.prose.text[at : at + 1] if at >= 0 else ""
        allowed = is_han(original) and is_han(replacement)
        if not (placed := allowed and document.place(Edit(at, at + 1, original, replacement, 1))):
            raise Refusal(422, f"replacements.{at}: only a Han character of the prose is replaced")
        edits.append(placed)
    try:
        return document.edited(edits)
    except InputError as error:
        raise Refusal(422, str(error)) from None


def _suspects(document: Document, review: Review, threshold: float) -> Iterator[dict[str, Any]]:
    """Offsets named `at` are those of `/edit`. All others count UTF-16 units."""
    units, finder = Utf16(document.source), SentenceFinder(review.source)
    for run in _words(review, threshold):
        placed = [each for edit in run if (each := document.place(edit))]
        if len(placed) < len(run):
            continue
        sentence, index = finder.around(run[0].start)
        yield {
            "at": run[0].start,
            "spans": [(units(edit.start), units(edit.end)) for edit in placed],
            "original": "".join(edit.original for edit in run),
            "options": _options(run, review),
            "sentence": sentence,
            "sentenceAt": run[0].start - index,
            "index": Utf16(sentence)(index),
            "word": _written_word(sentence, index, run),
        }


def _words(review: Review, threshold: float) -> list[list[Edit]]:
    """Neighbours are one suspect if both are likely, or were judged as one."""
    runs: list[list[Edit]] = []
    for edit in review.correction(min(_LEAST_CONFIDENCE, threshold)).edits:
        last = runs[-1][-1] if runs else None
        if (
            last
            and last.end == edit.start
            and (
                last.confidence == edit.confidence
                or min(last.confidence, edit.confidence) >= threshold
            )
        ):
            runs[-1].append(edit)
        else:
            runs.append([edit])
    return runs


def _options(run: list[Edit], review: Review) -> list[dict[str, Any]]:
    def confidence(edits: list[Edit]) -> float:
        return min(edit.confidence for edit in edits)

    rivals = [
        [*run[:place], rival, *run[place + 1 :]]
        for place, edit in enumerate(run)
        for rival in review.suspects[edit.start][1:]
    ]
    return [
        {
            "text": "".join(edit.replacement for edit in edits),
            "confidence": confidence(edits),
            "reasons": reasons(edits),
        }
        for edits in [run, *sorted(rivals, key=confidence, reverse=True)][:_OPTIONS]
    ]


def _written_word(sentence: str, index: int, run: list[Edit]) -> str:
    """A first guess at the word that the user would add to their dictionary."""
    end = index + len(run)
    fixed = to_simplified(sentence[:index] + "".join(e.replacement for e in run) + sentence[end:])
    spans = [span for span in word_spans_over(fixed, index) if span[1] >= end]
    around = (max(index - 1, 0), end + 1) if len(run) == 1 else (index, end)
    start, end = max(spans, key=lambda span: word_counts()[fixed[slice(*span)]], default=around)
    return "".join(filter(is_han, sentence[start:end]))
