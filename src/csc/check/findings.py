"""A corrector's edits as places in a file."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from csc.formats import Document, Plan
from csc.text.sentences import Span, sentence_spans
from csc.types import Edit


class Region(NamedTuple):
    """Lines and columns count from 1, and the end is not included."""

    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True)
class FileFinding:
    file: str
    region: Region
    part: str | None
    edit: Edit
    """Of the document's prose."""
    sentence: str
    index: int
    """Of the edit's start in `sentence`."""
    patch: list[tuple[Region, str]]
    """What another program must replace to make the fix. Empty if it cannot."""
    obstacle: str | None
    """Why the fix cannot be written."""


def findings_in(document: Document, plan: Plan) -> list[FileFinding]:
    """One for each edit of `plan` that touches the file's prose, in order."""

    def region(start: int, end: int) -> Region:
        return Region(*document.line_and_column(start), *document.line_and_column(end))

    edits = sorted([*plan.splices, *plan.refused], key=lambda edit: (edit.start, edit.end))
    text = document.prose.text
    sentences = list(sentence_spans(text)) if edits else []
    findings = []
    for edit in edits:
        if spans := document.spans(edit):
            start, end = _sentences_around(edit, sentences)
            splices = plan.splices.get(edit, []) if document.is_text else []
            finding = FileFinding(
                file=document.name,
                region=region(spans[0][0], spans[-1][1]),
                part=document.part(spans[0][0]),
                edit=edit,
                sentence=text[start:end],
                index=edit.start - start,
                patch=[(region(each.start, each.end), each.replacement) for each in splices],
                obstacle=plan.refused.get(edit),
            )
            findings.append(finding)
    return findings


def _sentences_around(edit: Edit, sentences: list[Span]) -> Span:
    """An edit may also lie between two sentences, or reach into the next."""
    first, last = (
        bisect_right(sentences, offset, key=lambda span: span[0])
        for offset in (edit.start, max(edit.start, edit.end - 1))
    )
    spans = [(edit.start, edit.end), *sentences[max(first - 1, 0) : last]]
    return min(start for start, _ in spans), max(end for _, end in spans)
