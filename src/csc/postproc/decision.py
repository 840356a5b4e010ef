"""From judged proposals to a sentence's edits (eq. 8)."""

from collections.abc import Iterable

from csc.hanzi.words import word_counts
from csc.postproc.proposals import Proposal
from csc.types import Edit

# The dictionary lists common misspellings too, but as far rarer than their words.
_RARER = 50


def decide(judged: Iterable[tuple[Proposal, float]]) -> list[Edit]:
    """The most trusted candidate at each position.

    Two adjoining candidates that make a word only together stand or fall together, since either
    alone would leave a non-word.
    """
    best: dict[int, tuple[Proposal, float]] = {}
    for proposal, confidence in judged:
        if confidence > best.get(proposal.position, (None, -1.0))[1]:
            best[proposal.position] = proposal, confidence
    confidences = {position: confidence for position, (_, confidence) in best.items()}
    for position, (left, confidence) in best.items():
        if position + 1 in best and _only_together(left, best[position + 1][0]):
            shared = (confidence + best[position + 1][1]) / 2
            confidences[position] = confidences[position + 1] = shared
    return [
        Edit(position, position + 1, proposal.original, proposal.candidate, confidences[position])
        for position, (proposal, _) in sorted(best.items())
    ]


def ranked(judged: list[tuple[Proposal, float]]) -> list[Edit]:
    """Every candidate, those that `decide` picks before their rivals."""
    chosen = decide(judged)
    winners = {(edit.start, edit.replacement) for edit in chosen}
    return chosen + [
        Edit(rival.position, rival.position + 1, rival.original, rival.candidate, confidence)
        for rival, confidence in sorted(judged, key=lambda each: -each[1])
        if (rival.position, rival.candidate) not in winners
    ]


def _only_together(left: Proposal, right: Proposal) -> bool:
    halves = (left.candidate + right.original, left.original + right.candidate)
    count = word_counts().get
    return count(left.candidate + right.candidate, 0) > _RARER * max(count(h, 0) for h in halves)
