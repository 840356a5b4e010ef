"""SubRip and WebVTT: the text of each cue."""

import re

from csc.formats.plain import LINE
from csc.formats.prose import Prose, Unreadable

_TIMING = re.compile(r"\s*\d[\d:.,]*\s*-->\s*\d")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_MARKUP_OR_TEXT = re.compile(r"<rt>[^<]*|<[a-z/0-9][^<>]*>|\{[^{}]*\}|([^<{]+|.)", re.I)
_SPEAKER = ("-", "－", "–")


def subtitle_prose(text: str) -> Prose:
    prose = Prose()
    timed = in_cue = False
    after_blank = True
    lines = list(LINE.finditer(text))
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        content = line[1].strip()
        if _TIMING.match(content):
            timed = in_cue = True
            prose.end_block()
        elif content and after_blank and _NOT_A_CUE.match(content):
            in_cue = False
        elif content and in_cue:
            names_a_cue = following and _TIMING.match(following[1])
            if not (names_a_cue and (after_blank or content.isdecimal())):
                _add_line(prose, content, line.start() + line[1].index(content))
        after_blank = not content
    if text.strip() and not timed and not text.startswith("WEBVTT"):
        raise Unreadable(0, "not subtitles: no line like 00:00:01,000 --> 00:00:02,000")
    return prose


def _add_line(prose: Prose, line: str, origin: int) -> None:
    if line.startswith(_SPEAKER) or line.startswith("<v "):
        prose.end_block()
    for match in _MARKUP_OR_TEXT.finditer(line):
        prose.add(match[1] or "", origin + match.start())
    prose.wrap()
