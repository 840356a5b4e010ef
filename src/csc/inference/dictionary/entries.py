"""Reads dictionary files: a word, or `wrong → right`, on each line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from csc.errors import InputError
from csc.text.files import read_text, split_lines
from csc.text.han import HAN, is_han
from csc.text.tables import SOURCE_NAMES, TARGET_NAMES

_PLAIN_WORD = re.compile(r"\w+")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_SEPARATOR = re.compile(r"→|[-=]+>|[\t,;]")
_JIEBA_COLUMNS = re.compile(rf"(?<={HAN.pattern})[ \t]+\d+(?:[ \t]+[a-z]+)?$")
_SPACED_HAN = re.compile(rf"{HAN.pattern}\s+{HAN.pattern}")
_COLUMN_NAME = re.compile(
    "|".join([*SOURCE_NAMES, *TARGET_NAMES, "错[误别]?[词字]语?|正确[词字]语?|[^\u3400-\u9fff]*"]),
    re.I,
)


@dataclass
class Entries:
    words: set[str] = field(default_factory=set)
    pairs: dict[str, str] = field(default_factory=dict)

    def add(self, name: str | Path, lines: Iterable[str]) -> None:
        for number, line in enumerate(lines, 1):
            cells = [line] if _PLAIN_WORD.fullmatch(line) else _cells(line)
            try:
                if len(cells) == 1:
                    self._add_word(cells[0])
                elif cells and (self.pairs or not all(map(_COLUMN_NAME.fullmatch, cells))):
                    self._add_pair(cells)
            except ValueError as error:
                raise InputError(name, number, str(error)) from None

    def read(self, path: Path) -> None:
        self.add(path, split_lines(read_text(path)))

    def _add_word(self, word: str) -> None:
        if word in self.pairs:
            raise ValueError(f"{word} is listed both as right and as wrong")
        if not word.isalnum() and _SPACED_HAN.search(word):
            raise ValueError("expected one word a line, or `wrong → right`")
        self.words.add(word)

    def _add_pair(self, cells: list[str]) -> None:
        if len(cells) != 2 or not all(cells):
            raise ValueError("expected one word a line, or `wrong → right`")
        wrong, right = cells
        if len(wrong) != len(right):
            raise ValueError(f"{wrong} and {right} differ in length; csc only replaces characters")
        if not all(a == b or (is_han(a) and is_han(b)) for a, b in zip(wrong, right, strict=True)):
            raise ValueError(f"{wrong} and {right} may differ only in Han characters")
        if wrong != right:
            if wrong in self.words:
                raise ValueError(f"{wrong} is listed both as right and as wrong")
            if self.pairs.setdefault(wrong, right) != right:
                raise ValueError(f"{wrong} is already corrected to {self.pairs[wrong]}")
        self._add_word(right)


def _cells(line: str) -> list[str]:
    """Spreadsheets quote cells and pad rows, and jieba's dictionaries add a count and a tag."""
    entry = _JIEBA_COLUMNS.sub("", _COMMENT.sub("", line).strip()).strip("\t,;")
    cells = [cell.strip().strip('"').strip() for cell in _SEPARATOR.split(entry)]
    if "→" not in entry and ">" not in entry:
        cells = [cell for cell in cells if cell]
    return [] if not cells or cells[0].startswith("#") else cells
