"""What a filter does to a base's scores: the figures of the paper's sections 5.5 and 7."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from csc.metrics.counts import count, scores, total
from csc.postproc.classifier import text_weights
from csc.types import Pair

_BINS = 10


class Bin(NamedTuple):
    confidence: float
    accuracy: float
    share: float


def scores_at(
    pairs: Sequence[Pair], predictions: Sequence[str], error_rate: float
) -> dict[str, Any]:
    """The scores of a text in which `error_rate` of the sentences are faulty, by reweighting."""
    counts = np.array([count(*row) for row in zip(pairs, predictions, strict=True)], float)
    weights = text_weights(np.array([source != target for source, target in pairs]), error_rate)
    return scores(total((counts * weights[:, None]).tolist()))


def calibration_bins(confidences: np.ndarray, right: np.ndarray, weights: np.ndarray) -> list[Bin]:
    numbers = np.minimum((confidences * _BINS).astype(int), _BINS - 1)
    return [
        Bin(
            float(np.average(confidences[inside], weights=weights[inside])),
            float(np.average(right[inside], weights=weights[inside])),
            float(weights[inside].sum() / weights.sum()),
        )
        for inside in (numbers == number for number in np.unique(numbers))
    ]


def calibration_error(bins: Sequence[Bin]) -> float:
    """The expected gap between confidence and accuracy."""
    return sum(each.share * abs(each.confidence - each.accuracy) for each in bins)


def classification(kept: np.ndarray, right: np.ndarray) -> dict[str, float]:
    hits = (kept & right).sum()
    return {
        "accuracy": float((kept == right).mean()),
        "precision": hits / max(kept.sum(), 1),
        "right kept": hits / max(right.sum(), 1),
        "wrong dropped": (~kept & ~right).sum() / max((~right).sum(), 1),
    }
