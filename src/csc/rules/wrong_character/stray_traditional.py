"""A Traditional character in a simplified word, as in 於是. The model lets many of them pass."""

from collections.abc import Iterator
from math import log

from csc.hanzi.words import best_split_score, in_common_word
from csc.text.scripts import to_simplified, traditional_positions
from csc.types import Change, applied

_LEAST_GAIN = log(10)
_REACH = 4


def stray_traditional(sentence: str) -> Iterator[tuple[Change, float]]:
    """For each one whose simplified form makes a common word, and a likelier string of words."""
    for at in traditional_positions(sentence):
        change = Change(at, at + 1, to_simplified(sentence)[at])
        fixed = applied(sentence, [change])
        gain = _score(fixed, at) - _score(sentence, at)
        if in_common_word(fixed, at) and gain > _LEAST_GAIN:
            yield change, gain


def _score(text: str, at: int) -> float:
    return best_split_score(text[max(at - _REACH, 0) : at + _REACH + 1])
