"""The values that pass between layers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

from csc.errors import CscError

WRONG_CHARACTER = "wrong-character"
SIGNALS = ("missing", "extra", "swapped")
"""What a length head says of a position, in its order. "missing" means just before it."""


class Pair(NamedTuple):
    """A sentence as written and as it should be."""

    source: str
    target: str


class Change(NamedTuple):
    """Replaces the span from `start` to `end`. The span or the replacement may be empty."""

    start: int
    end: int
    replacement: str


class Replacing(Protocol):
    """A `Change`, or anything else that has its three values."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def replacement(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces `source[start:end]`. Offsets count code points, and either text may be empty."""

    start: int
    end: int
    original: str
    replacement: str
    confidence: float
    rule: str = WRONG_CHARACTER

    @property
    def keeps_length(self) -> bool:
        return len(self.original) == len(self.replacement)


@dataclass(frozen=True, slots=True)
class Finding:
    """A span that may be wrong."""

    start: int
    end: int
    rule: str
    """That of the best option."""
    options: list[Edit]
    """Each an edit of this very span, the best first."""
    automatic: bool = True
    """Whether the best option may be taken unattended. Only the author knows a name."""


@dataclass(frozen=True, slots=True)
class Correction:
    """A text, its edits in order, and the text with those edits applied."""

    source: str
    target: str
    edits: list[Edit]

    @classmethod
    def from_edits(cls, source: str, edits: Iterable[Edit]) -> Self:
        ordered = sorted(edits, key=lambda edit: (edit.start, edit.end))
        return cls(source, applied(source, ordered), ordered)

    @classmethod
    def from_findings(cls, source: str, findings: Iterable[Finding]) -> Self:
        return cls.from_edits(source, (each.options[0] for each in findings if each.automatic))


def overlap(first: Replacing, second: Replacing) -> bool:
    """Whether they share a character, or one inserts inside the other or at the same point."""
    same = (first.start, first.end) == (second.start, second.end)
    return same or (first.start < second.end and second.start < first.end)


def applied(source: str, changes: Iterable[Replacing]) -> str:
    parts: list[str] = []
    last: Replacing | None = None
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        if not 0 <= change.start <= change.end <= len(source):
            raise CscError(f"the edit of {change.start}:{change.end} lies outside the text")
        if last and overlap(last, change):
            spans = (f"{each.start}:{each.end}" for each in (last, change))
            raise CscError(f"the edits of {' and '.join(spans)} overlap")
        parts += [source[last.end if last else 0 : change.start], change.replacement]
        last = change
    return "".join(parts) + source[last.end if last else 0 :]
