"""The truth and result files of the SIGHAN bake-offs: `A2-1051-3, 15, 舞`."""

import re
from pathlib import Path

from csc.errors import InputError
from csc.metrics.counts import Changes
from csc.text.files import split_lines

_FIRST_LINE = re.compile(r"\s*[A-Za-z0-9-]+ *, *\d+ *(?:,[^\t\n]*)?\s*(?:\n|$)")


def is_answer_file(text: str) -> bool:
    return _FIRST_LINE.match(text) is not None


def parse_answers(path: Path, text: str) -> dict[str, Changes]:
    """Each passage's changes by position, from 1. Detection-only files give empty characters."""
    answers: dict[str, Changes] = {}
    for line, row in enumerate(split_lines(text), 1):
        name, *fields = (field.strip() for field in row.strip().rstrip(",").split(","))
        if not name:
            continue
        if not fields or not fields[0].isdecimal():
            raise InputError(path, line, "expected `id, 0` or `id, position, character, ...`")
        if name in answers:
            raise InputError(path, line, f"{name} is listed twice")
        changes = answers[name] = {}
        for field, following in zip(fields, [*fields[1:], "0"], strict=True):
            if field.isdecimal() and int(field):
                changes[int(field)] = "" if following.isdecimal() else following
    return answers
