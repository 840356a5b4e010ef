"""Files of two columns, as editors and spreadsheets save them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from csc.errors import InputError
from csc.text.han import HAN

Row = tuple[int, list[str]]

SOURCE_NAMES = ("source", "src", "original_text", "original", "wrong", "input", "原文", "原句")
TARGET_NAMES = ("target", "tgt", "correct_text", "correct", "right", "output", "正确", "修改后")

_QUOTED = re.compile(r'"(?:[^"]|"")*"')


def tsv_rows(lines: list[str]) -> Iterable[Row]:
    """Quotation marks are text, unless a spreadsheet has plainly quoted the file."""
    rows = [line.split("\t") for line in lines]
    cells = [cell for row in rows for cell in row if cell]
    marked = [cell for cell in cells if '"' in cell]
    if all(map(_QUOTED.fullmatch, marked)) and (
        len(marked) == len(cells) > 2 or any('""' in cell[1:-1] for cell in marked)
    ):
        rows = [[c[1:-1].replace('""', '"') if '"' in c else c for c in row] for row in rows]
    return enumerate(rows, 1)


def two_columns(path: Path, rows: Iterable[Row], separator: str) -> Iterator[tuple[int, str, str]]:
    """Line, source and target of each row that is neither empty nor the header."""
    first, order = True, 1
    for line, cells in rows:
        while cells and not cells[-1].strip():
            cells.pop()
        if not cells:
            continue
        if len(cells) != 2:
            cause = (
                f"expected a source and a target parted by {separator}, found {len(cells)} field"
            )
            raise InputError(path, line, cause + "s" * (len(cells) > 1))
        if first and _is_header(*cells):
            order = -1 if cells[0].strip().lower() in TARGET_NAMES else 1
        else:
            source, target = cells[::order]
            yield line, source, target
        first = False


def _is_header(first: str, second: str) -> bool:
    # No typo pair differs without holding a Han character.
    named = first.strip() in SOURCE_NAMES + TARGET_NAMES
    return first != second and (named or not HAN.search(first + second))
