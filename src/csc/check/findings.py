"""A corrector's edits as places in a file."""

from collections.abc import Iterable
from dataclasses import dataclass

from csc.formats import Document
from csc.inference.review import adjoining
from csc.text.sentences import SentenceFinder
from csc.types import Edit


@dataclass(frozen=True)
class Finding:
    file: str
    line: int
    column: int
    part: str | None
    edit: Edit
    """With offsets into the document's source."""
    sentence: str
    index: int
    """Of the character in `sentence`."""

    @property
    def end_column(self) -> int:
        return self.column + self.edit.end - self.edit.start


Fix = list[Finding]
"""Adjoining findings, which are taken or left together."""


def fixes_in(document: Document, edits: list[Edit]) -> list[Fix]:
    """`edits` are those of the document's prose."""
    finder = SentenceFinder(document.prose.text)

    def finding(edit: Edit) -> Finding | None:
        if (placed := document.place(edit)) is None:
            return None
        place = (*document.line_and_column(placed.start), document.part(placed.start))
        return Finding(document.name, *place, placed, *finder.around(edit.start))

    return [fix for run in adjoining(edits) if (fix := list(filter(None, map(finding, run))))]


def confidence(fix: Fix) -> float:
    return min(finding.edit.confidence for finding in fix)


def edits_of(fixes: Iterable[Fix]) -> list[Edit]:
    return [finding.edit for fix in fixes for finding in fix]
