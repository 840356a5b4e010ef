"""SubRip and WebVTT: the text of each cue."""

import re

from csc.formats.plain import LINE
from csc.formats.prose import Prose, Unreadable
from csc.formats.references import add_with_references, escaping
from csc.formats.templates import without_templates

_TIMING = re.compile(r"\s*\d[\d:.,]*\s*-->\s*\d")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_MARKUP_OR_TEXT = re.compile(
    r"<(?P<tag>/?[a-z]++|[0-9])[^<>]*>|\{(?:\\|[a-z]:)[^{}]*\}|-->|(?P<text>(?:(?!-->)[^<{])++|.)",
    re.I,
)
_FOREIGN = re.compile(r"<lang\S*\s+(?:ja|ko)\b", re.I)
_SPEAKER = ("-", "－", "–", "<v ", "<v.")
_ESCAPE = escaping("&<>")


def srt_prose(text: str) -> Prose:
    """SubRip has no way to escape a character."""
    return _read(text, Prose())


def vtt_prose(text: str) -> Prose:
    prose = Prose()
    prose.escape = _ESCAPE
    return _read(text, prose)


def _read(text: str, prose: Prose) -> Prose:
    cue, timed, after_blank = None, False, True
    lines = list(LINE.finditer(without_templates(text, prose)))
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        content = line[1].strip()
        if _TIMING.match(content):
            cue, timed = _Cue(prose), True
        elif content and after_blank and _NOT_A_CUE.match(content):
            cue = None
        elif content and cue:
            names_a_cue = following and _TIMING.match(following[1])
            if not (names_a_cue and (after_blank or content.isdecimal())):
                cue.add_line(content, line.start() + line[1].index(content))
        after_blank = not content
    if text.strip() and not timed and not text.startswith("WEBVTT"):
        raise Unreadable(0, "not subtitles: no line like 00:00:01,000 --> 00:00:02,000")
    return prose


class _Cue:
    def __init__(self, prose: Prose) -> None:
        self.prose = prose
        self.hidden_until: tuple[str, ...] = ()
        prose.end_block()
        prose.mark("cue")
        prose.depth = 0

    def add_line(self, line: str, origin: int) -> None:
        if line.startswith(_SPEAKER):
            self.prose.end_block()
        for part in _MARKUP_OR_TEXT.finditer(line):
            if not part["text"]:
                self._take_markup(part[0], (part["tag"] or "").lower())
            elif not self.hidden_until:
                add_with_references(self.prose, part["text"], origin + part.start())
        self.prose.mark("line end")
        self.prose.wrap()

    def _take_markup(self, markup: str, tag: str) -> None:
        self.prose.mark(markup)
        self.prose.depth += tag.isalpha() - tag.startswith("/")
        if self.hidden_until:
            self.hidden_until = () if tag in self.hidden_until else self.hidden_until
        elif tag == "rt":
            self.hidden_until = ("/rt", "/ruby")
        elif _FOREIGN.match(markup):
            self.prose.add_object()
            self.hidden_until = ("/lang",)
