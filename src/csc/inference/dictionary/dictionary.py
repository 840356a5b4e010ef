"""What the user's words do to a review: they protect, replace and attract."""

from collections.abc import Iterable, Iterator, Mapping
from math import isclose, log
from os import PathLike
from pathlib import Path
from typing import Self

from csc.hanzi.pinyin import word_syllables
from csc.hanzi.shapes import Shape, shape_likeness
from csc.hanzi.sounds import Sound, sound_likeness
from csc.hanzi.words import best_split_score, word_counts, word_spans_over
from csc.inference.dictionary.entries import Entries
from csc.inference.dictionary.index import SHORTEST_NEAR, Match, WordIndex
from csc.inference.review import Review
from csc.text.han import is_han
from csc.text.prose import sentences
from csc.text.scripts import to_simplified, traditional_lead
from csc.types import Edit

# Set, not measured. A word of three characters has many innocent neighbours, such as other names.
_PAIR_CONFIDENCE, _TERM_CONFIDENCE, _SHORT_TERM_CONFIDENCE = 1.0, 0.95, 0.7
# The share of a text's words that are listed ones, the most that one has, and the chance of a slip.
_LISTED_SHARE, _LIKELIEST_WORD, _SLIP = 1e-3, 1e-5, 5e-3
_REAL_WORD = 50  # The dictionary lists chance strings like 装好 too, with low counts.
_CONTEXT = 3
_NUMERALS = frozenset("零〇一二三四五六七八九十百千万亿两甲乙丙丁")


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
        self._slip_score = log(share * _SLIP)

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
            if not _is_in_two_words(text, match):
                yield match, _PAIR_CONFIDENCE
        for match in self._words.near(text):
            if _is_slip(text, match) and _reads_better(text, match, self._slip_score):
                short = len(match.word) == SHORTEST_NEAR
                yield match, _SHORT_TERM_CONFIDENCE if short else _TERM_CONFIDENCE


def _is_slip(text: str, match: Match) -> bool:
    """Whether the one differing character could be a typo, and not a word or script of its own."""
    written = text[match.start : match.positions.stop]
    at = next(at for at, char in enumerate(written) if char != match.word[at])
    typed, listed = written[at], match.word[at]
    return (
        is_han(typed)
        and is_han(listed)
        and not {typed, listed} <= _NUMERALS
        and (
            sound_likeness(*(word_syllables(word)[at] for word in (written, match.word)))
            >= Sound.FUZZY
            or shape_likeness(typed, listed) == Shape.TWIN
        )
        and to_simplified(written) != to_simplified(match.word)
        and (traditional_lead(written) > 0) == (traditional_lead(match.word) > 0)
    )


def _reads_better(text: str, match: Match, slip_score: float) -> bool:
    """Whether a slip in the listed word is likelier than the text as a string of other words."""
    before, written, after = _in_context(text, match)
    as_slip = best_split_score(before) + slip_score + best_split_score(after)
    return as_slip > best_split_score(before + written + after) and not _is_in_two_words(
        text, match
    )


def _is_in_two_words(text: str, match: Match) -> bool:
    """Whether a real word overlaps only a part of the match, as 装订 does 按装 in 按装订顺序."""
    before, written, after = _in_context(text, match)
    window, start, end = before + written + after, len(before), len(before + written)
    overlapping = [(s, e) for s, e in word_spans_over(window, start) if s < start and e < end] + [
        (s, e) for s, e in word_spans_over(window, end - 1) if s > start and e > end
    ]
    if all(word_counts()[window[s:e]] < _REAL_WORD for s, e in overlapping):
        return False
    return not isclose(
        best_split_score(window), sum(map(best_split_score, (before, written, after)))
    )


def _in_context(text: str, match: Match) -> list[str]:
    start, end = match.start, match.positions.stop
    parts = (text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT])
    return list(map(to_simplified, parts))


def _open_positions(text: str) -> set[int]:
    """Not addresses, and not Japanese or Korean."""
    return {
        sentence.start + index
        for sentence in sentences(text)
        for index in range(len(sentence.written))
        if index not in sentence.protected
    }
