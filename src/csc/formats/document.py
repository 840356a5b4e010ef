"""An opened file."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property

from csc.errors import InputError
from csc.formats.prose import Prose, Unreadable
from csc.text.files import decode, detect_encoding
from csc.types import Correction, Edit

_LINE_END = re.compile(r"\r\n?|\n")
_BYTE_ORDER_MARK = "\ufeff"


class Document:
    """Edits are found in `prose.text`, and `place` turns them into edits of `source`."""

    name: str
    data: bytes
    source: str
    """The text in which lines and columns are counted."""
    prose: Prose
    mark = ""
    """The byte order mark before `source`, if there is one."""

    def place(self, edit: Edit) -> Edit | None:
        start = self.prose.origin(edit.start)
        if start is None:
            return None
        return replace(edit, start=start, end=self.prose.references.get(start, start + 1))

    def line_and_column(self, offset: int) -> tuple[int, int]:
        """Both from 1, columns in code points."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def part(self, offset: int) -> str | None:
        """What the text at `offset` belongs to, if not to the body."""
        return None

    def edited_source(self, edits: Iterable[Edit]) -> str:
        spelled = (
            replace(edit, replacement=f"&#{ord(edit.replacement)};")
            if edit.start in self.prose.references
            else edit
            for edit in edits
        )
        return Correction.from_edits(self.source, spelled).target

    def can_hold(self, edit: Edit) -> bool:
        return True

    def edited(self, edits: list[Edit]) -> bytes:
        """The file with edits of `source` made."""
        raise NotImplementedError

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self.source))]


class TextDocument(Document):
    def __init__(
        self, name: str, data: bytes, encoding: str | None, reader: Callable[[str], Prose]
    ) -> None:
        self.name, self.data = name, data
        self.encoding = _keeping_the_mark(encoding or detect_encoding(name, data), data)
        text = decode(name, data, self.encoding)
        if "\0" in text:
            raise InputError(name, None, "not text")
        self.source = text.removeprefix(_BYTE_ORDER_MARK)
        self.mark = text[: len(text) - len(self.source)]
        try:
            self.prose = reader(self.source)
        except Unreadable as fault:
            raise InputError(name, self.line_and_column(fault.offset)[0], fault.cause) from None

    def can_hold(self, edit: Edit) -> bool:
        encodable = bool(edit.replacement.encode(self.encoding, "ignore"))
        return encodable or edit.start in self.prose.references

    def edited(self, edits: list[Edit]) -> bytes:
        if not edits:
            return self.data
        if (self.mark + self.source).encode(self.encoding, "replace") != self.data:
            cause = f"not written: as {self.encoding}, it does not encode back to the same bytes"
            raise InputError(self.name, None, cause)
        if lacking := next((edit for edit in edits if not self.can_hold(edit)), None):
            cause = f"not written: {self.encoding} has no {lacking.replacement}"
            raise InputError(self.name, self.line_and_column(lacking.start)[0], cause)
        return (self.mark + self.edited_source(edits)).encode(self.encoding)


def _keeping_the_mark(encoding: str, data: bytes) -> str:
    """A codec that reads a byte order mark as text. The others would write one of their own."""
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    if name not in ("utf-16", "utf-32"):
        return name
    return f"{name}-be" if data.startswith(_BYTE_ORDER_MARK.encode(f"{name}-be")) else f"{name}-le"
