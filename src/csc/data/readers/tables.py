"""Pairs in two columns: TSV and CSV."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from csc.data.readers.contents import Contents, checked_pair
from csc.errors import InputError
from csc.text.tables import Row, tsv_rows, two_columns

_SAMPLE = 100


def is_tab_separated(lines: list[str]) -> bool:
    sample = [line for line in map(str.strip, lines[:_SAMPLE]) if line]
    return 2 * sum("\t" in line for line in sample) >= len(sample) > 0


def read_tsv(path: Path, lines: list[str]) -> Contents:
    return _pairs(path, tsv_rows(lines), "a tab")


def read_csv(path: Path, text: str) -> Contents:
    reader = csv.reader(io.StringIO(text))
    try:
        return _pairs(path, ((reader.line_num, row) for row in reader), "a comma")
    except csv.Error as error:
        raise InputError(path, reader.line_num, str(error)) from error


def _pairs(path: Path, rows: Iterable[Row], separator: str) -> Contents:
    return Contents([checked_pair(path, *row) for row in two_columns(path, rows, separator)])
