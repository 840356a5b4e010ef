"""The shipped table of shapes and readings, which `tools/build_characters.py` writes."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from csc.text.files import read_bytes, split_lines

SHIPPED_TABLE = Path(__file__).parent / "resources" / "characters.tsv.xz"
LOOKALIKES = 32


class Character(NamedTuple):
    strokes: str = ""
    """Its decomposition down to strokes, layout operators first."""
    core: str = ""
    """Its largest part, which is usually the phonetic: 青 for 请, 清 and 青 itself."""
    lookalikes: str = ""
    """The characters that look most like it, closest first."""
    readings: str = ""
    """Mandarin, Cantonese, Korean, Japanese and Vietnamese, parted by `;`, each a list."""


def character(char: str) -> Character:
    return _table().get(char, Character())


@cache
def _table() -> dict[str, Character]:
    rows = (line.split("\t") for line in split_lines(read_bytes(SHIPPED_TABLE).decode()))
    return {char: Character(*facts) for char, *facts in rows}
