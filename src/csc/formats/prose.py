"""What a reader of a file sees, and where in the file each character stands."""

import re
from bisect import bisect_right
from functools import cached_property

_UNBROKEN = re.compile(r"[^\r\n]+|[\r\n]+")
_BLANK = " \t\r\n"
_NAME = re.compile(r"[\w.()-]{1,24}", re.A)


class Unreadable(Exception):
    """A reader's complaint about the text at an offset, to which the document adds its name."""

    def __init__(self, offset: int, cause: str) -> None:
        self.offset, self.cause = offset, cause


class Prose:
    """Built piece by piece. Each block becomes one line of `text`."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._starts: list[int] = []
        self._origins: list[int | None] = []
        self._length = 0
        self._gap: str | None = None
        self.references: dict[int, int] = {}
        """Where each character that the source spells as `&#27668;` ends, by where it starts."""

    @cached_property
    def text(self) -> str:
        return "".join(self._pieces)

    def origin(self, index: int) -> int | None:
        """The source offset of `text[index]`, or None if it is only there as context."""
        piece = bisect_right(self._starts, index) - 1
        start = self._origins[piece]
        return None if start is None else start + index - self._starts[piece]

    def add(self, text: str, origin: int | None = None) -> None:
        """Text that stands at `origin` in the source. Without one, it is never corrected."""
        if not text:
            return
        if self._gap is not None and self._pieces:
            # A line end stands for a space only between words of spaced scripts.
            spaced = self._pieces[-1][-1].isascii() or text[0].isascii()
            self._append(self._gap or " " * spaced, None)
        self._gap = None
        self._append(text, origin)

    def add_wrapped(self, text: str, origin: int) -> None:
        """Text in which a line end, with the indentation around it, is only layout."""
        for match in _UNBROKEN.finditer(text):
            line = match[0]
            if line[0] in "\r\n":
                self.wrap()
                continue
            kept = line if self._gap is None else line.lstrip(_BLANK)
            start = match.end() - len(kept)
            kept = kept if match.end() == len(text) else kept.rstrip(_BLANK)
            self.add(kept, origin + start)

    def add_reference(self, text: str, start: int, end: int) -> None:
        if len(text) == 1:
            self.references[start] = end
        self.add(text, start if len(text) == 1 else None)

    def add_object(self, content: str = "") -> None:
        """Code, a formula or an image: a word of its sentence, but nothing to proofread."""
        self.add(content if _NAME.fullmatch(content) else "…")

    def wrap(self) -> None:
        self._gap = self._gap or ""

    def end_block(self) -> None:
        self._gap = "\n"

    def _append(self, text: str, origin: int | None) -> None:
        if text:
            self._pieces.append(text)
            self._starts.append(self._length)
            self._origins.append(origin)
            self._length += len(text)
