"""The public face of a model and its filter."""

from collections.abc import Iterable, Sequence
from functools import partial
from os import PathLike
from typing import Literal

from csc.bundle import Bundle
from csc.engines.scorer import NetworkScorer
from csc.errors import CscError, check_share
from csc.inference.dictionary import Dictionary
from csc.inference.editor import best_guesses
from csc.inference.idioms import with_idioms
from csc.inference.networks import SavedMiats, open_network
from csc.inference.recurring import in_recurring_terms
from csc.inference.review import Review
from csc.postproc.decision import ranked
from csc.postproc.think_twice import ThinkTwice
from csc.text.prose import Progress, Sentence, as_texts, placed_edits
from csc.types import Correction, Edit

PLAIN_THRESHOLD = 0.5

Files = str | PathLike[str] | Sequence[str | PathLike[str]]


class Corrector:
    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        filter: str | PathLike[str] | ThinkTwice | Literal[False] | None = None,
        threshold: float | None = None,
        dictionary: Files | Dictionary | None = None,
        *,
        device: str = "auto",
        error_rate: float | None = None,
    ) -> None:
        """Corrects wrong characters in Chinese text.

        Args:
            model: A model folder, or a Hugging Face masked-LM corrector by name or folder.
                By default the shipped model.
            filter: A filter or its folder, or False for none. By default the one in the model's
                folder, if there is one.
            threshold: The least confidence of an edit. By default the filter's or model's own.
            dictionary: A file of words to protect and `wrong → right` pairs, several such files,
                or a `Dictionary`.
            device: auto, cpu, cpu-fp32, cuda, cuda:N or mps.
            error_rate: The share of faulty sentences that the filter's confidence assumes.
        """
        if isinstance(dictionary, str | PathLike):
            dictionary = [dictionary]
        if isinstance(dictionary, Sequence):
            dictionary = Dictionary.read(*dictionary) if dictionary else None
        if not isinstance(dictionary, Dictionary | None):
            raise TypeError("dictionary takes a file, a list of files, or a csc.Dictionary")
        self.dictionary = dictionary
        network = open_network(model)
        self.scorer = NetworkScorer(network, device)
        own_threshold = PLAIN_THRESHOLD
        if isinstance(network, SavedMiats):
            own_threshold = network.threshold
            if filter is None and Bundle(network.bundle.folder, "filter").exists():
                filter = network.bundle.folder
        self.filter: ThinkTwice | None = None
        if isinstance(filter, ThinkTwice):
            self.filter = filter.on(self.scorer, error_rate)
        elif filter:
            self.filter = ThinkTwice.load(filter, self.scorer, error_rate=error_rate)
        elif error_rate is not None:
            raise CscError("an error rate is a setting of the filter, and there is no filter")
        if threshold is None:
            threshold = self.filter.threshold if self.filter else own_threshold
        self.threshold = check_share("threshold", threshold)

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
        if self.filter:
            judged = zip(sentences, self.filter.judged(sentences), strict=True)
            return [with_idioms(sentence.text, ranked(each)) for sentence, each in judged]
        return best_guesses(self.scorer, floor, sentences)

    def review(self, text: str, candidates: Iterable[Edit]) -> Review:
        """The work on a whole text, given the candidates of its sentences."""
        review = Review.from_candidates(text, candidates)
        if self.filter:
            review = review.without(in_recurring_terms(review))
        return self.dictionary.applied(review) if self.dictionary else review
