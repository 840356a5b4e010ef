"""What the user's words do to a review: they protect, replace and attract."""

from collections.abc import Iterable, Iterator, Mapping
from math import log
from os import PathLike
from pathlib import Path
from typing import Self

from csc.hanzi.shapes import Shape, shape_likeness
from csc.hanzi.sounds import Sound, character_sound_likeness
from csc.hanzi.words import best_split_score
from csc.inference.dictionary.entries import Entries
from csc.inference.dictionary.index import SHORTEST_NEAR, Match, WordIndex
from csc.inference.review import Review
from csc.text.han import is_han
from csc.text.prose import sentences
from csc.text.scripts import to_simplified, traditional_lead
from csc.types import Edit

# Set, not measured. A word of three characters has many innocent neighbours, such as other names.
_PAIR_CONFIDENCE, _TERM_CONFIDENCE, _SHORT_TERM_CONFIDENCE = 1.0, 0.95, 0.7
_LISTED_WORD_SCORE = log(1e-5)
_ATTRACTION_MARGIN = 5.0
_CONTEXT = 3
_NUMERALS = frozenset("零〇一二三四五六七八九十百千万亿两甲乙丙丁")


class Dictionary:
    def __init__(self, words: Iterable[str] = (), pairs: Mapping[str, str] | None = None) -> None:
        """`words` to protect, and `pairs` from wrong to right."""
        entries = Entries()
        entries.add("the pairs", (f"{wrong} → {right}" for wrong, right in (pairs or {}).items()))
        self._pairs = entries.pairs
        self._words = WordIndex(entries.words.union(words))
        self._wrong = WordIndex(self._pairs)

    @classmethod
    def read(cls, *files: str | PathLike[str]) -> Self:
        entries = Entries()
        for file in files:
            entries.read(Path(file).expanduser())
        return cls(entries.words, entries.pairs)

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
            if _gain(text, match) >= 0:
                yield match, _PAIR_CONFIDENCE
        for match in self._words.near(text):
            if _is_slip(text, match) and _gain(text, match) >= _ATTRACTION_MARGIN:
                short = len(match.word) == SHORTEST_NEAR
                yield match, _SHORT_TERM_CONFIDENCE if short else _TERM_CONFIDENCE


def _is_slip(text: str, match: Match) -> bool:
    """Whether the one differing character could be a typo, and not a word or script of its own."""
    written = text[match.start : match.positions.stop]
    typed, listed = next((a, b) for a, b in zip(written, match.word, strict=True) if a != b)
    return (
        is_han(typed)
        and is_han(listed)
        and not {typed, listed} <= _NUMERALS
        and (
            character_sound_likeness(typed, listed) >= Sound.FUZZY
            or shape_likeness(typed, listed) == Shape.TWIN
        )
        and to_simplified(written) != to_simplified(match.word)
        and (traditional_lead(written) > 0) == (traditional_lead(match.word) > 0)
    )


def _gain(text: str, match: Match) -> float:
    """How much better the text reads as words with the match as one. 按装订 holds no 按装."""
    start, end = match.start, match.positions.stop
    before, written, after, word = map(
        to_simplified,
        (
            text[max(start - _CONTEXT, 0) : start],
            text[start:end],
            text[end : end + _CONTEXT],
            match.word,
        ),
    )
    own = max(_LISTED_WORD_SCORE, best_split_score(word), best_split_score(written))
    as_one = best_split_score(before) + own + best_split_score(after)
    listed = max(as_one, best_split_score(before + word + after))
    return round(listed - best_split_score(before + written + after), 6)


def _open_positions(text: str) -> set[int]:
    """Not addresses, and not Japanese or Korean."""
    return {
        sentence.start + index
        for sentence in sentences(text)
        for index in range(len(sentence.written))
        if index not in sentence.protected
    }
