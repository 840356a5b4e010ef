"""Markdown: its text, without code, formulas, addresses and front matter."""

import re
from typing import Any

import numpy as np
import pyromark
from pyromark import Options

from csc.formats.html import MarkupReader
from csc.formats.prose import Prose

_EXTENSIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
_INLINE = ("Emphasis", "Strong", "Strikethrough", "Link", "Image")
_NOT_PROSE = ("CodeBlock", "MetadataBlock", "Image")
_OBJECTS = ("Code", "InlineMath", "DisplayMath")
# The text of these links is also their address or their label.
_SELF_NAMED = ("Autolink", "Email", "Shortcut", "Collapsed", {"WikiLink": {"has_pothole": False}})


def markdown_prose(text: str) -> Prose:
    text = re.sub(r"\r(?!\n)", "\n", text)  # The parser does not always take it for a line end.
    reader = _MarkdownReader(text)
    # The parser counts bytes. In UTF-8, a character starts at each byte but 10xxxxxx.
    starts = np.frombuffer(text.encode(), np.uint8) >> 6 != 2
    offsets = np.concatenate([[0], np.cumsum(starts, dtype=np.int32)])
    for event, span in pyromark.events_with_range(text, options=_EXTENSIONS):
        reader.take(*_unwrapped(event), int(offsets[span["start"]]), int(offsets[span["end"]]))
    return reader.prose


class _MarkdownReader:
    def __init__(self, text: str) -> None:
        self.text, self.html = text, MarkupReader()
        self.prose = self.html.prose
        self.hidden: list[bool] = []
        """For each open element, whether it or one around it is not prose."""
        self.hiding_outside: list[str] = []

    def take(self, kind: str, content: Any, start: int, end: int) -> None:
        if kind == "Start":
            self._open(*_unwrapped(content), start, end)
        elif kind == "End":
            self.hidden.pop()
            self._part_blocks(_unwrapped(content)[0])
        elif kind == "InlineHtml":
            self.html.read(self.text[start:end], start)
        elif self._reading:
            self._add(kind, content, start, end)

    @property
    def _reading(self) -> bool:
        return self.html.reading and not any(self.hidden[-1:])

    def _open(self, tag: str, details: Any, start: int, end: int) -> None:
        self._part_blocks(tag)
        hides = tag in _NOT_PROSE or (tag == "Link" and details["link_type"] in _SELF_NAMED)
        if hides and tag in _INLINE and self._reading:
            self.prose.add_object()
        self.hidden.append(hides or any(self.hidden[-1:]))
        if tag == "HtmlBlock":
            self.html.read(self.text[start:end], start)
            self.hiding_outside = list(self.html.hiding)

    def _part_blocks(self, tag: str) -> None:
        if tag not in _INLINE:
            self.prose.end_block()
            # A tag that a paragraph only mentions must not hide the rest of the file.
            self.html.hiding = list(self.hiding_outside)

    def _add(self, kind: str, content: Any, start: int, end: int) -> None:
        if kind == "Text" and self.text[start:end] == content:
            self.prose.add(content, start)
        elif kind == "Text":
            self.prose.add_reference(content, start, end)
        elif kind in _OBJECTS:
            self.prose.add_object(content)
        elif kind == "SoftBreak":
            self.prose.wrap()
        elif kind == "HardBreak":
            self.prose.end_block()


def _unwrapped(event: Any) -> tuple[str, Any]:
    """The parser gives a name, or a name with content as a dictionary of one entry."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
