"""Pairs as JSON objects: one a line, or pycorrector's single array of them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from csc.data.readers.contents import Contents, checked_pair
from csc.errors import InputError
from csc.text.tables import SOURCE_NAMES, TARGET_NAMES
from csc.types import Pair

_SEPARATORS = re.compile(r"[\s,\[\]]*")
_START = re.compile(r'[\s\[]*\{\s*"\w+"\s*:')
_SURROGATE = re.compile("[\ud800-\udfff]")


def starts_like_json(text: str) -> bool:
    return _START.match(text) is not None


def read(path: Path, text: str) -> Contents:
    return Contents([_pair(path, line, record) for line, record in _records(path, text)])


def _records(path: Path, text: str) -> Iterator[tuple[int, Any]]:
    """Decodes one object at a time, because `json.loads` would not say on which line each is."""
    decoder = json.JSONDecoder()
    line, counted, end = 1, 0, 0
    while (gap := _SEPARATORS.match(text, end)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            record, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(path, line, f"not valid JSON: {error}") from error
        yield line, record
    if text.lstrip().startswith("[") and "]" not in text[end:]:
        raise InputError(path, line, "not valid JSON: the array is never closed")


def _pair(path: Path, line: int, record: Any) -> Pair:
    fields = record if isinstance(record, dict) else {}
    source, target = (
        next((fields[name] for name in names if name in fields), None)
        for names in (SOURCE_NAMES, TARGET_NAMES)
    )
    if not (isinstance(source, str) and isinstance(target, str)):
        raise InputError(
            path,
            line,
            'expected an object with the texts "source" and "target", '
            'or "original_text" and "correct_text"',
        )
    if _SURROGATE.search(source + target):
        raise InputError(path, line, "holds half of a surrogate pair, which is not a character")
    pair = checked_pair(path, line, source, target)
    positions = fields.get("wrong_ids") or []
    if not isinstance(positions, list):
        raise InputError(path, line, "wrong_ids must be a list of positions")
    # Past an insertion or a deletion, positions no longer match.
    for position in positions if len(source) == len(target) else ():
        inside = isinstance(position, int) and 0 <= position < len(source)
        if not inside or source[position] == target[position]:
            cause = f"wrong_ids names position {position!r} (from 0), where the texts do not differ"
            raise InputError(path, line, cause)
    return pair
