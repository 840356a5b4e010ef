"""HTML, as a file or inside Markdown: the text between the tags."""

import re
from html import unescape
from html.parser import HTMLParser

from csc.formats.prose import Prose, Unreadable

_CODE = re.compile("code|kbd|samp|var|tt|math")
_NOT_PROSE = re.compile("script|style|pre|xmp|textarea|svg|rt|rp")
_INLINE = re.compile(
    "a|abbr|b|bd[io]|big|cite|data|del|dfn|em|font|i|img|ins|label|mark|nobr|q|r[bpt]|ruby|s|small"
    f"|span|strike|strong|su[bp]|time|u|wbr|{_CODE.pattern}"
)
_VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_FOREIGN = re.compile(r"(?:ja|ko)\b", re.I)
_REFERENCE_OR_TEXT = re.compile(r"(&#?\w{1,32};)|&?[^&]+|&", re.A)
_SWITCH = re.compile(r"\s*csc\s*:\s*(off|on)\s*", re.I)


class MarkupReader(HTMLParser):
    """Fills `prose`. What is open or switched off carries over from one fragment to the next."""

    def __init__(self) -> None:
        super().__init__()
        self.prose = Prose()
        self.switched_off = False
        self.hiding: list[str] = []
        """The open element whose content is not prose, and its namesakes within it."""

    @property
    def reading(self) -> bool:
        return not (self.switched_off or self.hiding)

    def read(self, fragment: str, origin: int) -> None:
        self.reset()
        self._fragment, self._origin = fragment, origin
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", fragment))]
        try:
            # The parser would decode references, and so lose their places.
            self.feed(fragment.replace("&", "_"))
            self.close()
        except AssertionError as error:  # How the parser refuses a declaration.
            raise Unreadable(origin + self._offset(), f"not valid HTML: {error}") from error

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        foreign = _FOREIGN.match(dict(attrs).get("lang") or "") and not _VOID.fullmatch(tag)
        if self.hiding:
            # Unlike the rest of what is hidden, a reading may lack its end tag.
            self.hiding += [tag] * (tag == self.hiding[0] and tag not in ("rt", "rp"))
        elif foreign or _CODE.fullmatch(tag) or _NOT_PROSE.fullmatch(tag):
            if self.reading and (foreign or _CODE.fullmatch(tag)):
                self.prose.add_object()
            self.hiding = [tag]
        self._part_blocks(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in self.hiding or (tag == "ruby" and self.hiding in (["rt"], ["rp"])):
            self.hiding.pop()
        self._part_blocks(tag)

    def _part_blocks(self, tag: str) -> None:
        if not _INLINE.fullmatch(tag):
            self.prose.end_block()

    def handle_comment(self, data: str) -> None:
        if switch := _SWITCH.fullmatch(data):
            self.switched_off = switch[1].lower() == "off"
            self.prose.end_block()

    def handle_data(self, data: str) -> None:
        offset = self._offset()
        for part in _REFERENCE_OR_TEXT.finditer(self._fragment, offset, offset + len(data)):
            start, end = (self._origin + at for at in part.span())
            if self.reading and part[1]:
                self.prose.add_reference(unescape(part[1]), start, end)
            elif self.reading:
                self.prose.add_wrapped(part[0], start)


def html_prose(text: str) -> Prose:
    reader = MarkupReader()
    reader.read(text, 0)
    return reader.prose
