"""Pairs in two columns: TSV and CSV."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz.distance import Indel

from csc.data.readers.contents import Contents, checked_pair
from csc.errors import InputError
from csc.text.files import split_lines
from csc.text.tables import SEPARATOR_HINT, Row, tsv_rows, two_columns

_SEPARATORS = {"\t": "a tab", ",": "a comma", ";": "a semicolon"}
_SAMPLE = 100
_NEARLY_THE_SAME = 0.75


def is_table(lines: list[str]) -> bool:
    """Whether most lines have a tab, or say nearly the same before and after a separator."""
    sample = [line for line in map(str.strip, lines[:_SAMPLE]) if line]
    return 2 * sum("\t" in line or _repeats_itself(line) for line in sample) >= len(sample) > 0


def _repeats_itself(line: str) -> bool:
    for separator in _SEPARATORS:
        cells = line.split(separator)
        halves = ("".join(cells[: len(cells) // 2]), "".join(cells[len(cells) // 2 :]))
        if len(cells) % 2 == 0 and Indel.normalized_similarity(*halves) >= _NEARLY_THE_SAME:
            return True
    return False


def read(path: Path, text: str, usual_separator: str) -> Contents:
    """Sentences hold commas and semicolons too, so the separator is the one that gives pairs."""
    if hint := SEPARATOR_HINT.match(text):
        usual_separator, text = hint[0][-1], text[hint.end() :]
    faults = []
    for separator in dict.fromkeys([usual_separator, *_SEPARATORS]):
        if separator == usual_separator or separator in text:
            rows = two_columns(path, _rows(path, text, separator), _SEPARATORS[separator])
            try:
                pairs = [checked_pair(path, *row) for row in rows]
            except InputError as fault:
                faults.append(fault)
                continue
            if pairs or not faults:
                return Contents(pairs)
    raise max(faults, key=lambda fault: fault.line or 0)


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    if separator == "\t":
        yield from tsv_rows(split_lines(text))
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator)
    try:
        yield from ((reader.line_num, row) for row in reader)
    except csv.Error as error:
        raise InputError(path, reader.line_num, str(error)) from error
