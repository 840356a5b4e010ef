"""Finds words in a text, as they are or with one character wrong."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance.Hamming import distance

SHORTEST_NEAR = 3


class Match(NamedTuple):
    start: int
    word: str

    @property
    def positions(self) -> range:
        return range(self.start, self.start + len(self.word))

    def wrong_index(self, text: str) -> int:
        """Where in the word a near match first differs from `text`."""
        return next(at for at, char in enumerate(self.word) if char != text[self.start + at])


class WordIndex:
    """One wrong character leaves a word's first two, its last two, or of three the outer two."""

    def __init__(self, words: Iterable[str]) -> None:
        self._short: set[str] = set()
        self._by_head: defaultdict[str, list[str]] = defaultdict(list)
        self._by_tail: defaultdict[str, list[str]] = defaultdict(list)
        self._by_ends: defaultdict[str, list[str]] = defaultdict(list)
        for word in words:
            if len(word) < SHORTEST_NEAR:
                self._short.add(word)
                continue
            self._by_head[word[:2]].append(word)
            self._by_tail[word[-2:]].append(word)
            if len(word) == SHORTEST_NEAR:
                self._by_ends[word[::2]].append(word)

    def exact(self, text: str) -> Iterator[Match]:
        for start, char in enumerate(text):
            head = text[start : start + 2]
            if char in self._short:
                yield Match(start, char)
            if head in self._short and head != char:
                yield Match(start, head)
            for word in self._by_head.get(head, ()):
                if text.startswith(word, start):
                    yield Match(start, word)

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
