"""Finds words in a text."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import ahocorasick

from csc.types import Change


class Match(NamedTuple):
    start: int
    word: str

    @property
    def end(self) -> int:
        return self.start + len(self.word)

    @property
    def change(self) -> Change:
        return Change(self.start, self.end, self.word)

    def fix(self, text: str) -> Change:
        """The first character in which a near match differs from `text`."""
        at, char = next((at, c) for at, c in enumerate(self.word, self.start) if c != text[at])
        return Change(at, at + 1, char)


class ExactWords:
    def __init__(self, words: Iterable[str]) -> None:
        self._automaton = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
        for word in words:
            self._automaton.add_word(word)
        self._automaton.make_automaton()

    def find(self, text: str) -> Iterator[Match]:
        """Overlapping ones too."""
        for last, length in self._automaton.iter(text) if len(self._automaton) else ():
            yield Match(last + 1 - length, text[last + 1 - length : last + 1])
