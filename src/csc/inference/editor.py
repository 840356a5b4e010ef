"""From a model's proposals to edits: the filter, the rules around it, and the dictionary."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from csc.engines.scorer import NetworkScorer, Scorer
from csc.inference.dictionary import Dictionary
from csc.inference.idioms import idiom_fixes
from csc.inference.rare_characters import rare_character_fixes
from csc.inference.recurring import in_recurring_terms
from csc.inference.review import Review
from csc.inference.stray_traditional import stray_traditional_fixes
from csc.postproc.decision import ranked
from csc.postproc.think_twice import ThinkTwice
from csc.text.prose import Progress, Sentence, as_texts, placed_edits
from csc.types import Correction, Edit

# Under this, the likeliest character would be a guess among a hundred.
_LEAST_PROBABILITY = 0.01


@dataclass(eq=False, repr=False)
class Editor:
    scorer: NetworkScorer
    filter: ThinkTwice | None
    threshold: float
    dictionary: Dictionary | None = None

    def correct(self, text: str) -> Correction:
        return self.correct_batch([text])[0]

    def correct_batch(self, texts: Iterable[str]) -> list[Correction]:
        """The same results as `correct` on each text, faster."""
        return [review.correction(self.threshold) for review in self.review_batch(texts)]

    def review_batch(self, texts: Iterable[str], progress: Progress | None = None) -> list[Review]:
        listed = as_texts(texts)
        find = partial(self.candidates, floor=self.threshold)
        return list(map(self.review, listed, placed_edits(listed, find, progress=progress)))

    def candidates(self, sentences: Sequence[Sentence], floor: float = 0) -> list[list[Edit]]:
        """The work on single sentences. Candidates under `floor` may be left out."""
        texts = [sentence.text for sentence in sentences]
        if not self.filter:
            return _best_guesses(self.scorer, texts, floor)
        judged = map(ranked, self.filter.judged(sentences))
        rare = rare_character_fixes(self.scorer, texts)
        return [
            led_by(fixes + idiom_fixes(text, found) + stray_traditional_fixes(text), found)
            for text, found, fixes in zip(texts, judged, rare, strict=True)
        ]

    def review(self, text: str, candidates: Iterable[Edit]) -> Review:
        """The work on a whole text, given the candidates of its sentences."""
        review = Review.from_candidates(text, candidates)
        if self.filter:
            review = review.without(in_recurring_terms(review))
        return self.dictionary.applied(review) if self.dictionary else review


def led_by(fixes: list[Edit], candidates: list[Edit]) -> list[Edit]:
    """A rule's fix goes before the ranked candidates, unless one at its position is as sure."""
    return [
        fix
        for fix in fixes
        if all(edit.confidence < fix.confidence for edit in candidates if edit.start == fix.start)
    ] + candidates


def _best_guesses(scorer: Scorer, texts: Sequence[str], threshold: float) -> list[list[Edit]]:
    """MIATS's eq. 15, and with a threshold Think Twice's baseline, its eq. 7."""
    found = scorer.suspects(texts, max(threshold, _LEAST_PROBABILITY))
    return [
        [
            Edit(position, position + 1, text[position], best, distribution.probability(best))
            for position, distribution in suspects.items()
            if (best := distribution.best()) != text[position]
        ]
        for text, suspects in zip(texts, found, strict=True)
    ]
