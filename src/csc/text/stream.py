"""Reads lines as they arrive."""

import codecs
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from csc.errors import InputError
from csc.text.files import detect_encoding

STDIN = "<stdin>"
_BLOCK = 1 << 17
_LINE = re.compile(r"([^\n]*?)(\r?\n)")


class Line(NamedTuple):
    number: int
    text: str
    end: str


def line_batches(stream: Any) -> Iterator[list[Line]]:
    """The whole lines that a byte stream has ready: many in a file, one from a typist."""
    done = 0
    pending: list[str] = []
    try:
        for text in _decoded(stream):
            whole, newline, rest = text.rpartition("\n")
            if newline:
                found = _LINE.findall("".join(pending) + whole + newline)
                yield [Line(number, *line) for number, line in enumerate(found, done + 1)]
                done, pending = done + len(found), []
            pending.append(rest)
    except UnicodeError as error:
        encoding = getattr(error, "encoding", "UTF-16")
        raise InputError(STDIN, done + 1, f"not valid {encoding} text") from error
    if last := "".join(pending):
        yield [Line(done + 1, last, "\n")]


def _decoded(stream: Any) -> Iterator[str]:
    block = stream.read1(_BLOCK)
    decoder = codecs.getincrementaldecoder(detect_encoding(STDIN, block))()
    while block:
        try:
            yield decoder.decode(block)
        except UnicodeDecodeError as error:
            yield error.object[: error.start].decode(error.encoding)
            raise
        block = stream.read1(_BLOCK)
    yield decoder.decode(b"", final=True)
