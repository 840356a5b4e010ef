"""A Traditional character in a simplified word, as in 於是. The model lets many of them pass."""

from math import log

from csc.hanzi.words import best_split_score, in_common_word
from csc.text.scripts import to_simplified, traditional_positions
from csc.types import Edit

_CONFIDENCE = 0.8  # As for rare characters: some are meant.
_GAIN = log(10)
_REACH = 4


def stray_traditional_fixes(sentence: str) -> list[Edit]:
    """For each one whose simplified form makes a common word, and a likelier string of words."""
    strays = traditional_positions(sentence)
    simplified = to_simplified(sentence) if strays else sentence
    fixed = {at: sentence[:at] + simplified[at] + sentence[at + 1 :] for at in strays}
    return [
        Edit(at, at + 1, sentence[at], text[at], _CONFIDENCE)
        for at, text in fixed.items()
        if in_common_word(text, at) and _score(text, at) > _score(sentence, at) + _GAIN
    ]


def _score(text: str, at: int) -> float:
    return best_split_score(text[max(at - _REACH, 0) : at + _REACH + 1])
