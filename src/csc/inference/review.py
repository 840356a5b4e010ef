"""Everything that might be wrong with a text, before a threshold decides."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Self

from csc.types import Correction, Edit


@dataclass(frozen=True, slots=True)
class Review:
    source: str
    suspects: dict[int, list[Edit]]
    """The candidates at each doubted position, the best first."""

    @classmethod
    def from_candidates(cls, source: str, candidates: Iterable[Edit]) -> Self:
        suspects: dict[int, list[Edit]] = {}
        for edit in candidates:
            rivals = suspects.setdefault(edit.start, [])
            if all(rival.replacement != edit.replacement for rival in rivals):
                rivals.append(edit)
        return cls(source, suspects)

    def without(self, positions: Container[int]) -> Self:
        kept = {at: edits for at, edits in self.suspects.items() if at not in positions}
        return type(self)(self.source, kept)

    def correction(self, threshold: float) -> Correction:
        best = (edits[0] for edits in self.suspects.values())
        return Correction.from_edits(self.source, (e for e in best if e.confidence >= threshold))


def adjoining(edits: Iterable[Edit]) -> list[list[Edit]]:
    """Ordered edits in runs of neighbours, which make sense only together."""
    runs: list[list[Edit]] = []
    for edit in edits:
        if runs and runs[-1][-1].end == edit.start:
            runs[-1].append(edit)
        else:
            runs.append([edit])
    return runs
