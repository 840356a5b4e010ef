"""Every score, from counts that add up over sentences."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from csc.types import Pair

Changes = dict[int, str]
"""The new text at each changed position."""


class Counts(NamedTuple):
    sentences: int = 0
    faulty: int = 0
    changed: int = 0
    false_alarms: int = 0
    """Clean sentences that were changed."""
    detected: int = 0
    """Faulty sentences changed in exactly the right places."""
    corrected: int = 0
    typos: int = 0
    edits: int = 0
    typos_detected: int = 0
    typos_corrected: int = 0


def changes(source: str, other: str) -> Changes:
    if len(source) == len(other):
        return {
            i: new for i, (old, new) in enumerate(zip(source, other, strict=True)) if old != new
        }
    # Additions and deletions are edits that match no label; additions get positions below zero.
    return {
        -1 - step.dest_pos if step.tag == "insert" else step.src_pos: (
            "" if step.tag == "delete" else other[step.dest_pos]
        )
        for step in Levenshtein.editops(source, other)
    }


def count_changes(gold: Changes, made: Changes) -> Counts:
    return Counts(
        sentences=1,
        faulty=bool(gold),
        changed=bool(made),
        false_alarms=bool(made) and not gold,
        detected=bool(gold) and gold.keys() == made.keys(),
        corrected=bool(gold) and gold == made,
        typos=len(gold),
        edits=len(made),
        typos_detected=len(gold.keys() & made.keys()),
        typos_corrected=len(gold.items() & made.items()),
    )


def count(pair: Pair, prediction: str) -> Counts:
    return count_changes(changes(*pair), changes(pair.source, prediction))


def total(counts: Iterable[Sequence[float]]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def score(pairs: Iterable[Pair], predictions: Iterable[str]) -> dict[str, Any]:
    return scores(total(count(*row) for row in zip(pairs, predictions, strict=True)))


def scores(counts: Counts) -> dict[str, Any]:
    sentence_hits = {"detection": counts.detected, "correction": counts.corrected}
    typo_hits = {"detection": counts.typos_detected, "correction": counts.typos_corrected}
    return {
        "sentence": {
            task: _precision_recall(hits, counts.changed, counts.faulty)
            for task, hits in sentence_hits.items()
        },
        # The official tool does not count a wrong fix to a faulty sentence against precision.
        "official": {
            task: _precision_recall(hits, hits + counts.false_alarms, counts.faulty)
            for task, hits in sentence_hits.items()
        },
        "character": {
            task: _precision_recall(hits, counts.edits, counts.typos)
            for task, hits in typo_hits.items()
        },
        "fpr": _ratio(counts.false_alarms, counts.sentences - counts.faulty),
    }


def _precision_recall(hits: int, made: int, wanted: int) -> dict[str, float]:
    return {
        "precision": _ratio(hits, made),
        "recall": _ratio(hits, wanted),
        "f1": _ratio(2 * hits, made + wanted),
    }


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
