"""Runs a base over pairs, and marks each of its proposals right or wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from tqdm import tqdm

from csc.errors import CscError
from csc.postproc.bases import Proposals, TextOnly
from csc.postproc.classifier import Labelled
from csc.postproc.decision import decide
from csc.postproc.features import Feature
from csc.postproc.proposals import Proposal
from csc.text.prose import Sentence, chunked_sentences
from csc.types import Correction, Edit, Pair

if TYPE_CHECKING:
    from csc.postproc.think_twice import ThinkTwice

_LEAST_CLEAN_SHARE = 0.25
_TEXTS_AT_ONCE = 1000


@dataclass
class Trial:
    """Everything a base proposed for some pairs, so that any decision can be scored afterwards."""

    pairs: list[Pair]
    given: int
    """How many of `pairs` the caller gave. The rest are their targets, as clean text."""
    sentences: list[tuple[int, Sentence, list[Proposal]]]
    """The sentences with proposals, each with the index of its pair."""
    base_confidences: np.ndarray
    """The base's probability for each proposal that is its best guess, else -1."""
    columns: dict[str, np.ndarray]
    right: np.ndarray

    @property
    def data(self) -> Labelled:
        return self.labelled(self.columns)

    def labelled(self, features: Iterable[str]) -> Labelled:
        texts = [index for index, _, proposals in self.sentences for _ in proposals]
        faulty = np.array([source != target for source, target in self.pairs], bool)
        values = np.hstack([self.columns[name] for name in features])
        return Labelled(values, self.right, np.array(texts, int), faulty)

    def edits(self, confidences: np.ndarray, filtered: bool = True) -> list[list[Edit]]:
        """Each pair's edits at threshold 0. Without `filtered`, each proposal stands alone."""
        edits: list[list[Edit]] = [[] for _ in self.pairs]
        remaining = iter(confidences.tolist())
        for index, sentence, proposals in self.sentences:
            judged = [(proposal, next(remaining)) for proposal in proposals]
            groups = [judged] if filtered else [[each] for each in judged if each[1] >= 0]
            found = (edit for group in groups for edit in decide(group))
            edits[index] += filter(None, map(sentence.place, found))
        return edits

    def predictions(self, edits: Sequence[Sequence[Edit]], threshold: float) -> list[str]:
        return [
            Correction.from_edits(
                pair.source, (e for e in found if e.confidence >= threshold)
            ).target
            for pair, found in zip(self.pairs, edits, strict=True)
        ]


def label(
    think_twice: "ThinkTwice",
    given: Iterable[tuple[str, str]],
    features: Sequence[Feature] | None = None,
    top_up: bool = True,
) -> Trial:
    """`top_up` adds clean text to pairs that have little."""
    features = features or think_twice.features
    listed = [Pair(*pair) for pair in given]
    for number, (source, target) in enumerate(listed, 1):
        if len(source) != len(target):
            raise CscError(f"pair {number}: the source and the target must be of equal length")
    pairs = listed + (_clean_text(think_twice, listed) if top_up else [])
    kept, rows, right = [], [], []
    base_confidences: list[float] = []
    with tqdm(total=len(pairs), unit="sentence", disable=None, leave=False) as progress:
        for start in range(0, len(pairs), _TEXTS_AT_ONCE):
            texts = [pair.source for pair in pairs[start : start + _TEXTS_AT_ONCE]]
            for chunk in chunked_sentences(texts, think_twice.suggestions(texts)):
                found = think_twice.propose([sentence for _, sentence in chunk])
                rows += think_twice.measure([each for some in found for each in some], features)
                for (index, sentence), proposals in zip(chunk, found, strict=True):
                    target = sentence.part_of(pairs[start + index].target)
                    right += [target[each.position] == each.candidate for each in proposals]
                    base_confidences += map(_base_confidence, proposals)
                    if proposals:  # `replace` leaves the bulky evidence behind.
                        kept.append((start + index, sentence, list(map(replace, proposals))))
            progress.update(len(texts))
    if not rows:
        raise CscError("too few proposals: the corrector changes none of these sentences")
    columns = {
        feature.name: _column(feature, values)
        for feature, values in zip(features, zip(*rows, strict=True), strict=True)
    }
    return Trial(pairs, len(listed), kept, np.array(base_confidences), columns, np.array(right))


def _clean_text(think_twice: "ThinkTwice", pairs: list[Pair]) -> list[Pair]:
    """False alarms show only on clean text, so a set that has little gets its own targets added."""
    clean = [Pair(target, target) for source, target in pairs if source != target]
    known = isinstance(think_twice.base, TextOnly) and isinstance(
        think_twice.base.correct, Proposals
    )
    return [] if known or len(clean) <= (1 - _LEAST_CLEAN_SHARE) * len(pairs) else clean


def _base_confidence(proposal: Proposal) -> float:
    if not hasattr(proposal, "first"):
        return 1.0
    is_best = proposal.first.best() == proposal.candidate
    return proposal.first.probability(proposal.candidate) if is_best else -1.0


def _column(feature: Feature, values: Sequence[Sequence[float]]) -> np.ndarray:
    try:
        return np.asarray_chkfinite(values, float).reshape(len(values), -1)
    except (ValueError, TypeError) as error:
        raise CscError(
            f"the feature {feature.name} must give the same number of finite values every time"
        ) from error
