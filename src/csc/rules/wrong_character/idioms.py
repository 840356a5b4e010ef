"""Misspelt idioms. The commonest are in the text that BERT learnt from, so it lets them pass."""

from collections.abc import Iterator
from functools import cache
from math import log

from csc.hanzi.near_words import NearWords
from csc.hanzi.slips import is_slip, slip_odds
from csc.hanzi.words import best_split_score, idioms, word_counts
from csc.postproc.proposals import Reading
from csc.types import Change

_RARER = 10


def misspelt_idioms(sentence: Reading) -> Iterator[tuple[Change, float]]:
    """For one wrong character, if the right one is like it or is among the model's candidates."""
    text = sentence.text
    for match in _idioms().near(text):
        change, count = match.fix(text), word_counts()[match.word]
        proposed = (each.change for whole in sentence.proposals for each in (whole, *whole.parts))
        if not (is_slip(text, match) or change in proposed):
            continue
        if written := word_counts().get(text[match.start : match.end], 0):
            if written * _RARER < count:
                yield change, log(count / written)
        elif (odds := slip_odds(text, match, best_split_score(match.word))) > 0:
            yield change, odds


@cache
def _idioms() -> NearWords:
    return NearWords(idioms())
