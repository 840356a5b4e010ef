"""Every score, from counts that add up over sentences."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from csc.metrics.kinds import KINDS, comparable_changes, count_kinds
from csc.types import Pair

Changes = dict[int, str]
"""The new text at each changed position. What is inserted before `i` stands at `-1 - i`."""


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
    return _aligned_changes(source, other)


def _aligned_changes(source: str, other: str) -> Changes:
    found: Changes = {}
    for start, end, new in comparable_changes(source, other):
        for offset, old in enumerate(source[start:end]):
            if (char := new[offset : offset + 1]) != old:
                found[start + offset] = char
        if inserted := new[end - start :]:
            found[-1 - end] = found.get(-1 - end, "") + inserted
    return found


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
    compare = changes if len(pair.source) == len(pair.target) else _aligned_changes
    return count_changes(compare(*pair), compare(pair.source, prediction))


def count_with_kinds(pair: Pair, prediction: str) -> list[int]:
    return [*count(pair, prediction), *count_kinds(pair, prediction)]


def total(counts: Iterable[Sequence[float]]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def score(pairs: Iterable[Pair], predictions: Iterable[str]) -> dict[str, Any]:
    return scores_with_kinds(count_with_kinds(*row) for row in zip(pairs, predictions, strict=True))


def scores_with_kinds(rows: Iterable[Sequence[int]]) -> dict[str, Any]:
    """From what `count_with_kinds` gives for each sentence."""
    sums = list(map(sum, zip(*rows, strict=True))) or [0] * (len(Counts._fields) + 3 * len(KINDS))
    overall, by_kind = sums[: len(Counts._fields)], sums[len(Counts._fields) :]
    kinds = {}
    for index, name in enumerate(KINDS):
        hits, edits, errors = by_kind[index :: len(KINDS)]
        kinds[name] = _precision_recall(hits, edits, errors) | {"errors": errors, "edits": edits}
    return scores(Counts(*overall)) | {"kinds": kinds}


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
