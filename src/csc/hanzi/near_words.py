"""Finds words that a text has with one character wrong."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rapidfuzz.distance.Hamming import distance

from csc.hanzi.exact_words import Match

_SHORTEST = 3


class NearWords:
    """One wrong character leaves a word's first two, its last two, or of three the outer two."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_head: defaultdict[str, list[str]] = defaultdict(list)
        self._by_tail: defaultdict[str, list[str]] = defaultdict(list)
        self._by_ends: defaultdict[str, list[str]] = defaultdict(list)
        for word in words:
            if len(word) >= _SHORTEST:
                self._by_head[word[:2]].append(word)
                self._by_tail[word[-2:]].append(word)
            if len(word) == _SHORTEST:
                self._by_ends[word[::2]].append(word)

    def near(self, text: str) -> Iterator[Match]:
        for at in range(len(text) - 1):
            two = text[at : at + 2]
            for word in (
                *self._by_head.get(two, ()),
                *self._by_ends.get(text[at : at + 3 : 2], ()),
            ):
                if distance(text[at : at + len(word)], word) == 1 and at + len(word) <= len(text):
                    yield Match(at, word)
            for word in self._by_tail.get(two, ()):
                start = at + 2 - len(word)
                if start >= 0 and distance(text[start : at + 2], word) == 1:
                    yield Match(start, word)
