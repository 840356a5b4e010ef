"""A corrector's edits as places in a file."""

from dataclasses import dataclass
from typing import NamedTuple

from csc.formats import Document, Plan
from csc.text.sentences import SentenceFinder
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
    finder = SentenceFinder(document.prose.text)
    findings = []
    for edit in edits:
        if spans := document.spans(edit):
            sentence, index = finder.around(edit.start, edit.end)
            splices = plan.splices.get(edit, []) if document.is_text else []
            finding = FileFinding(
                file=document.name,
                region=region(spans[0][0], spans[-1][1]),
                part=document.part(spans[0][0]),
                edit=edit,
                sentence=sentence,
                index=index,
                patch=[(region(each.start, each.end), each.replacement) for each in splices],
                obstacle=plan.refused.get(edit),
            )
            findings.append(finding)
    return findings
