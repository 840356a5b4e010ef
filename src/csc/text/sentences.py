"""Cuts text into pieces that a model can read."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

Span = tuple[int, int]

MAX_LENGTH = 126

_LINE_BREAKS = r"\n\r\v\f\x85\u2028\u2029"
_SENTENCE = re.compile(rf"[^\s。！？!?][^。！？!?\t{_LINE_BREAKS}]*[。！？!?]*[”’」』）)]*")
_UP_TO_LAST_PAUSE = [
    re.compile(rf".*[{marks}]", re.S) for marks in ("。！？!?", "；;，,", r"：:、\s")
]


def sentence_spans(text: str, max_length: int = MAX_LENGTH) -> Iterator[Span]:
    """The sentences of `text` without the space around them, none longer than `max_length`."""
    for match in _SENTENCE.finditer(text):
        sentence = match.group().rstrip()
        for start, end in limited_spans(sentence, max_length):
            yield match.start() + start, match.start() + end


class SentenceFinder:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _spans(self) -> list[Span]:
        return list(sentence_spans(self.text))

    def around(self, start: int, end: int) -> tuple[str, int]:
        """The sentences of a span, and its index in them. It may also lie between two."""
        first, last = (
            bisect_right(self._spans, offset, key=lambda span: span[0])
            for offset in (start, max(start, end - 1))
        )
        starts, ends = zip((start, end), *self._spans[max(first - 1, 0) : last], strict=True)
        return self.text[min(starts) : max(ends)], start - min(starts)


def limited_spans(text: str, max_length: int) -> Iterator[Span]:
    """Spans that tile `text`, cut at the strongest pause wherever it exceeds `max_length`."""
    start = 0
    while (left := len(text) - start) > max_length:
        # Neither side of a cut may be so short that it has no context.
        margin = max_length // 4
        earliest, latest = start + margin, start + min(max_length, left - margin)
        pauses = (pause.match(text, earliest, latest) for pause in _UP_TO_LAST_PAUSE)
        end = next((pause.end() for pause in pauses if pause), latest)
        yield start, end
        start = end
    if start < len(text):
        yield start, len(text)
