"""What both LanguageTool's clients and the review page need to know about an edit."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from csc.hanzi.shapes import shape_likeness
from csc.hanzi.sounds import Sound, character_sound_likeness
from csc.types import Edit

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def reasons(edits: Iterable[Edit]) -> list[str]:
    """`sound` and `shape` where the characters are alike in them, or else `context`."""
    pairs = [(edit.original, edit.replacement) for edit in edits]
    alike = {
        "sound": all(character_sound_likeness(*pair) >= Sound.CLOSE for pair in pairs),
        "shape": all(shape_likeness(*pair) for pair in pairs),
    }
    return [name for name, holds in alike.items() if holds] or ["context"]


class Utf16:
    """Turns offsets in code points into the UTF-16 units that Java and JavaScript count."""

    def __init__(self, text: str) -> None:
        self._astral = [match.start() for match in _ASTRAL.finditer(text)]

    def __call__(self, offset: int) -> int:
        return offset + bisect_left(self._astral, offset)
