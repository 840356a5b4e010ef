"""Reads dictionary files: a word, or `wrong → right`, on each line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from csc.errors import InputError
from csc.text.files import read_text, split_lines
from csc.text.han import HAN, is_han
from csc.text.scripts import to_simplified
from csc.text.tables import SOURCE_NAMES, TARGET_NAMES

_COMMENT = re.compile(r'(?:^"?|\s)#.*')
_ARROW = re.compile(r"→|[-=]+>")
_SEPARATOR = re.compile(r"[\t,;]")
_JIEBA_COLUMNS = re.compile(rf"(?<={HAN.pattern})[ \t]+\d+(?:[ \t]+[a-z]+)?$")
_SPACED_HAN = re.compile(rf"{HAN.pattern}\s+{HAN.pattern}")
_WRONG, _RIGHT, _WORD = (
    re.compile("|".join(names), re.I)
    for names in (
        (*SOURCE_NAMES, "typo", "错[误别]?[词字]语?"),
        (*TARGET_NAMES, "correction", "正确[词字]语?"),
        ("words?", "terms?", "names?", "词[语条汇]?", "术语", "名称"),
    )
)
_EXPECTED = "expected one word a line, or `wrong → right`"


@dataclass
class Entries:
    words: set[str] = field(default_factory=set)
    pairs: dict[str, str] = field(default_factory=dict)

    def read(self, path: Path) -> None:
        self.add(path, split_lines(read_text(path)))

    def add(self, name: str | Path, lines: Iterable[str]) -> None:
        columns: list[int] | None = None  # None until the first row of several cells.
        for number, line in enumerate(lines, 1):
            try:
                if line.isalnum():
                    self._add_word(line)
                    continue
                entry = _JIEBA_COLUMNS.sub("", _COMMENT.sub("", line).rstrip())
                is_pair = _ARROW.search(entry)
                cells = [_bare(cell) for cell in (_ARROW if is_pair else _SEPARATOR).split(entry)]
                if columns is None and sum(map(bool, cells)) > 1:
                    columns = _named_columns(cells)
                    if columns or not HAN.search(entry):
                        continue
                if columns and not is_pair and len(cells) > max(columns):
                    cells = [cells[column] for column in columns]
                self._add_cells(cells if is_pair else list(filter(None, cells)))
            except ValueError as error:
                raise InputError(name, number, str(error)) from None

    def _add_cells(self, cells: list[str]) -> None:
        if len(cells) > 2 or not all(cells):
            raise ValueError(_EXPECTED)
        if len(cells) == 2:
            self._add_pair(*cells)
        if cells:
            self._add_word(cells[-1])

    def _add_word(self, word: str) -> None:
        if word in self.pairs:
            raise ValueError(f"{word} is listed both as right and as wrong")
        if not word.isalnum() and _SPACED_HAN.search(word):
            raise ValueError(_EXPECTED)
        self.words.add(word)

    def _add_pair(self, wrong: str, right: str) -> None:
        if len(wrong) != len(right):
            raise ValueError(f"{wrong} and {right} differ in length; csc only replaces characters")
        if not all(a == b or (is_han(a) and is_han(b)) for a, b in zip(wrong, right, strict=True)):
            raise ValueError(f"{wrong} and {right} may differ only in Han characters")
        if wrong == right:
            return
        if wrong in self.words:
            raise ValueError(f"{wrong} is listed both as right and as wrong")
        if self.pairs.setdefault(wrong, right) != right:
            raise ValueError(f"{wrong} is already corrected to {self.pairs[wrong]}")


def _bare(cell: str) -> str:
    """Without the quotation marks and padding of a spreadsheet."""
    return cell.strip().strip('\t,;"').strip()


def _named_columns(cells: list[str]) -> list[int]:
    """Where a header has wrong and right, or else the word. Empty if this is no header."""
    wrong, right, word = (
        [column for column, cell in enumerate(cells) if names.fullmatch(to_simplified(cell))][:1]
        for names in (_WRONG, _RIGHT, _WORD)
    )
    return wrong + right if wrong and right else word
