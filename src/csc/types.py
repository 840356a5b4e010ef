"""The values that pass between layers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self


class Pair(NamedTuple):
    """A sentence as written and as it should be, both of one length."""

    source: str
    target: str


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces `source[start:end]`. Offsets count code points."""

    start: int
    end: int
    original: str
    replacement: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Correction:
    """A text, its edits in order, and the text with those edits applied."""

    source: str
    target: str
    edits: list[Edit]

    @classmethod
    def from_edits(cls, source: str, edits: Iterable[Edit]) -> Self:
        ordered = sorted(edits, key=lambda edit: edit.start)
        parts, done = [], 0
        for edit in ordered:
            parts += [source[done : edit.start], edit.replacement]
            done = edit.end
        return cls(source, "".join(parts) + source[done:], ordered)
