"""A Traditional character in a simplified word, as in 於是. The model lets many of them pass."""

from collections.abc import Iterator
from math import log

from csc.hanzi.words import in_common_word, split_gain
from csc.text.scripts import to_simplified, traditional_positions
from csc.types import Change, applied

_LEAST_GAIN = log(10)


def stray_traditional(sentence: str) -> Iterator[tuple[Change, float]]:
    """For each one whose simplified form makes a common word, and a likelier string of words."""
    for at in traditional_positions(sentence):
        change = Change(at, at + 1, to_simplified(sentence)[at])
        gain = split_gain(sentence, change)
        if in_common_word(applied(sentence, [change]), at) and gain > _LEAST_GAIN:
            yield change, gain
