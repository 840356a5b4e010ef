"""How alike two characters look."""

from enum import IntEnum

from csc.hanzi.characters import character

TWINS = 5


class Shape(IntEnum):
    UNLIKE = 0
    SAME_CORE = 1
    LOOKALIKE = 2
    TWIN = 3
    """Among the five closest lookalikes."""


def shape_likeness(char: str, other: str) -> Shape:
    facts = character(char)
    place = facts.lookalikes.find(other)
    if place >= 0:
        return Shape.TWIN if place < TWINS else Shape.LOOKALIKE
    return Shape.SAME_CORE if facts.core and facts.core == character(other).core else Shape.UNLIKE
