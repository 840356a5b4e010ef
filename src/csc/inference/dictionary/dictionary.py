"""What the user's words do to a review: they protect, replace and attract."""

from collections.abc import Iterable, Iterator, Mapping
from math import log
from os import PathLike
from pathlib import Path
from typing import Self

from csc.inference.dictionary.entries import Entries
from csc.inference.dictionary.index import SHORTEST_NEAR, Match, WordIndex
from csc.inference.dictionary.slips import is_in_two_words, is_slip, reads_better
from csc.inference.review import Review
from csc.text.prose import sentences
from csc.types import Edit

# Set, not measured. A word of three characters has many innocent neighbours, such as other names.
_PAIR_CONFIDENCE, _TERM_CONFIDENCE, _SHORT_TERM_CONFIDENCE = 1.0, 0.95, 0.8
# The share of a text's words that are listed ones, and the most that one has.
_LISTED_SHARE, _LIKELIEST_WORD = 1e-3, 1e-5


class Dictionary:
    def __init__(self, words: Iterable[str] = (), pairs: Mapping[str, str] | None = None) -> None:
        """`words` to protect, and `pairs` from wrong to right."""
        if isinstance(words, str):
            raise TypeError("Dictionary takes a list of words; for a file, call Dictionary.read")
        entries = Entries(set(words))
        entries.add("the pairs", (f"{wrong} → {right}" for wrong, right in (pairs or {}).items()))
        self._index(entries)

    @classmethod
    def read(cls, *files: str | PathLike[str]) -> Self:
        dictionary, entries = cls(), Entries()
        for file in files:
            entries.read(Path(file).expanduser())
        dictionary._index(entries)
        return dictionary

    def _index(self, entries: Entries) -> None:
        self._pairs = entries.pairs
        self._words, self._wrong = WordIndex(entries.words), WordIndex(entries.pairs)
        share = min(_LISTED_SHARE / (len(entries.words) or 1), _LIKELIEST_WORD)
        self._word_score = log(share)

    def protected(self, text: str) -> set[int]:
        return {at for match in self._words.exact(text) for at in match.positions}

    def applied(self, review: Review) -> Review:
        """Of overlapping words the longer decides, and of equals the one that changes nothing."""
        text = review.source
        settled: dict[int, str] = {}
        edits = []
        for match, confidence in sorted(self._claims(text), key=lambda claim: -len(claim[0].word)):
            wanted = dict(enumerate(match.word, match.start))
            if confidence and any(settled.get(at, char) != char for at, char in wanted.items()):
                continue
            for at in wanted.keys() - settled.keys():
                settled[at] = wanted[at]
                if wanted[at] != text[at]:
                    found = review.suspects.get(at, ())
                    agreed = (edit.confidence for edit in found if edit.replacement == wanted[at])
                    edits.append(Edit(at, at + 1, text[at], wanted[at], max([confidence, *agreed])))
        open_to_change = _open_positions(text) if edits else set()
        ours = {edit.start: [edit] for edit in edits if edit.start in open_to_change}
        return Review(text, review.without(settled).suspects | ours)

    def _claims(self, text: str) -> Iterator[tuple[Match, float]]:
        """What each stretch should read, and the confidence of the edits that this takes."""
        yield from ((match, 0) for match in self._words.exact(text))
        for start, wrong in self._wrong.exact(text) if self._pairs else ():
            match = Match(start, self._pairs[wrong])
            if not is_in_two_words(text, match):
                yield match, _PAIR_CONFIDENCE
        for match in self._words.near(text):
            if is_slip(text, match) and reads_better(text, match, self._word_score):
                short = len(match.word) == SHORTEST_NEAR
                yield match, _SHORT_TERM_CONFIDENCE if short else _TERM_CONFIDENCE


def _open_positions(text: str) -> set[int]:
    """Not addresses, and not Japanese or Korean."""
    return {
        sentence.start + index
        for sentence in sentences(text)
        for index in range(len(sentence.written))
        if index not in sentence.protected
    }
