"""Markdown and MDX: the text, without code, formulas, addresses and front matter."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pyromark
from pyromark import Options

from csc.formats import markdown_dialects as dialects
from csc.formats.front_matter import without_front_matter
from csc.formats.html import MarkupReader, scripts_and_comments
from csc.formats.prose import Prose
from csc.formats.references import escaping
from csc.formats.templates import without_templates
from csc.text.sentences import Span

_EXTENSIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
_INLINE = ("Emphasis", "Strong", "Strikethrough", "Link", "Image")
_NOT_PROSE = ("CodeBlock", "Image")
_OBJECTS = ("Code", "InlineMath", "DisplayMath")
# The text of these links is also their address or their label.
_SELF_NAMED = ("Autolink", "Email", "Shortcut", "Collapsed", {"WikiLink": {"has_pothole": False}})
_BETWEEN_PRICES = re.compile(r"\d[^\\=^_{]*")
# Every dialect knows references, but only a few of the backslash escapes.
_ESCAPE = escaping("<[]{}|$~", with_backslash="\\`*_")
_ESCAPE_IN_HTML = escaping("&<>[]{}$~\\`*_")


class _Event(NamedTuple):
    kind: str
    content: Any
    start: int
    end: int


def markdown_prose(source: str, mdx: bool = False) -> Prose:
    prose = Prose()
    text = re.sub(r"\r(?!\n)", "\n", source)  # The parser does not always take it for a line end.
    blocks = dialects.with_common_blocks(without_front_matter(text, prose), prose, mdx)
    text = without_templates(blocks.text, prose, lambda: _code(blocks.text), blocks.has_jsx)
    reader = _MarkdownReader(source, text, prose)
    for event in _events(dialects.with_plain_tags(text)):
        reader.take(event)
    reader.html.headings.hold_linked(source)
    return prose


def mdx_prose(source: str) -> Prose:
    return markdown_prose(source, mdx=True)


def _events(text: str) -> Iterator[_Event]:
    # The parser counts bytes. In UTF-8, a character starts at each byte but 10xxxxxx.
    starts = np.frombuffer(text.encode(), np.uint8) >> 6 != 2
    offsets = np.concatenate([[0], np.cumsum(starts, dtype=np.int32)])
    for event, span in pyromark.events_with_range(text, options=_EXTENSIONS):
        yield _Event(*_unwrapped(event), int(offsets[span["start"]]), int(offsets[span["end"]]))


def _code(text: str) -> Iterator[Span]:
    for kind, content, start, end in _events(text):
        tag = _unwrapped(content)[0] if kind == "Start" else kind
        if tag == "CodeBlock" or tag in _OBJECTS:
            yield start, end
        elif tag == "HtmlBlock":
            inline = (code.span() for code in dialects.INLINE_CODE.finditer(text, start, end))
            yield from sorted([*inline, *scripts_and_comments(text, start, end)])


class _MarkdownReader:
    def __init__(self, source: str, text: str, prose: Prose) -> None:
        self.source, self.text, self.prose = source, text, prose
        self.html = MarkupReader(prose, _ESCAPE_IN_HTML)
        self.hidden = [False]
        """For each open element, whether it or one around it is not prose."""
        self.depth_outside = self.html.elements.depth
        """Of the elements that blocks of HTML left open."""
        self.html_lines: list[Span] = []
        self.read_to = 0

    def take(self, event: _Event) -> None:
        kind, content, start, end = event
        if kind == "Start":
            self._open(*_unwrapped(content), start)
        elif kind == "End":
            self._close(_unwrapped(content)[0], end)
        elif kind == "Html":
            self.html_lines.append((start, end))
        elif kind == "InlineHtml":
            # The parser leaves out the > that starts each line of a quotation.
            self.html.read(self.text[start:end] if len(content) == end - start else content, start)
        elif self._reading:
            self._add(event)
        self.read_to = start if kind == "Start" else end

    @property
    def _reading(self) -> bool:
        return self.html.reading and not self.hidden[-1]

    def _open(self, tag: str, details: Any, start: int) -> None:
        self._part_blocks(tag)
        if tag not in (*_INLINE, "HtmlBlock"):
            self.html.elements.close_before("p")
            self.depth_outside = self.html.elements.depth
        hides = tag in _NOT_PROSE or (tag == "Link" and details["link_type"] in _SELF_NAMED)
        if hides and tag in _INLINE and self._reading:
            self.prose.add_object()
        self.hidden.append(hides or self.hidden[-1])
        if tag == "Heading":
            self.html.headings.open(start)

    def _close(self, tag: str, end: int) -> None:
        self.hidden.pop()
        if tag == "Heading":
            self.html.headings.close(end)
        elif tag == "HtmlBlock" and self.html_lines:
            self._read_html_block()
        self._part_blocks(tag)

    def _read_html_block(self) -> None:
        lines, origin = [], self.html_lines[0][0]
        position = origin
        for start, end in self.html_lines:
            lines.append(self.text[start:end].rjust(end - position))
            position = end
        self.html.read(dialects.without_inline_markdown("".join(lines)), origin)
        self.html_lines, self.depth_outside = [], self.html.elements.depth

    def _part_blocks(self, tag: str) -> None:
        self.prose.mark(tag)
        if tag not in _INLINE:
            self.prose.end_block()
            # A tag that a paragraph only mentions must not hide the rest of the file.
            self.html.elements.close_to(self.depth_outside)

    def _add(self, event: _Event) -> None:
        kind, content, start, end = event
        self.html.prepare_for_text(start, end)
        self.prose.depth += len(self.hidden)
        self.prose.escape = _ESCAPE
        if kind == "Text":
            self._add_text(content, start, end)
        elif kind == "InlineMath" and _BETWEEN_PRICES.fullmatch(content) and not content.isascii():
            self.prose.hold(start, end, "it may be a formula")
            self.prose.add_wrapped(self.text[start:end], start)
        elif kind in _OBJECTS:
            self.prose.add_object(content)
        else:
            self.prose.mark(kind)
            # Indentation that was moved before a line end makes no hard break.
            if kind == "SoftBreak" or (kind == "HardBreak" and self.source[start] in "\r\n"):
                self.prose.wrap()
            elif kind == "HardBreak":
                self.prose.end_block()

    def _add_text(self, content: str, start: int, end: int) -> None:
        written = self.text[start:end]
        if start > self.read_to and self.text[start - 1] == "\\" and content[:1] == written[:1]:
            self.prose.add_spelled(content[0], start - 1, start + 1)
            content, written, start = content[1:], written[1:], start + 1
        # A tag that the parser took for text after all has lost its attributes.
        if written == content or (len(written) == len(content) and written[:1] != "&"):
            if written != content:
                self.prose.hold(start, end, "it may be part of a tag")
            self.prose.add(written, start)
        else:
            self.prose.add_spelled(content, start, end)


def _unwrapped(event: Any) -> tuple[str, Any]:
    """The parser gives a name, or a name with content as a dictionary of one entry."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
