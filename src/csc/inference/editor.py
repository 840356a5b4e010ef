"""Decides which of a model's proposals become edits."""

from collections.abc import Sequence
from functools import partial

from csc.engines.scorer import Scorer
from csc.postproc.think_twice import ThinkTwice
from csc.text.prose import FindEdits, Sentence
from csc.types import Edit

# Under this, the likeliest character would be a guess among a hundred.
_LEAST_PROBABILITY = 0.01


def editor(scorer: Scorer, think_twice: ThinkTwice | None, threshold: float) -> FindEdits:
    if think_twice:
        return partial(think_twice.find_edits, threshold=threshold)
    return partial(best_guesses, scorer, threshold)


def best_guesses(
    scorer: Scorer, threshold: float, sentences: Sequence[Sentence]
) -> list[list[Edit]]:
    """MIATS's eq. 15, and with a threshold Think Twice's baseline, its eq. 7."""
    texts = [sentence.text for sentence in sentences]
    found = scorer.suspects(texts, max(threshold, _LEAST_PROBABILITY))
    return [
        [
            Edit(position, position + 1, text[position], best, distribution.probability(best))
            for position, distribution in suspects.items()
            if (best := distribution.best()) != text[position]
        ]
        for text, suspects in zip(texts, found, strict=True)
    ]
