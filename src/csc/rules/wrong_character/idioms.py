"""Misspelt idioms. The commonest are in the text that BERT learnt from, so it lets them pass."""

from collections.abc import Iterator
from functools import cache

from csc.hanzi.near_words import NearWords
from csc.hanzi.slips import SLIP_SCORE, is_slip, slip_odds
from csc.hanzi.words import best_split_score, idioms, word_counts
from csc.postproc.proposals import Reading
from csc.types import Change

_RARER = 10


def misspelt_idioms(sentence: Reading) -> Iterator[tuple[Change, float]]:
    """For one wrong character, if the right one is like it or is among the model's candidates."""
    text = sentence.text
    for match in _idioms().near(text):
        change = match.fix(text)
        proposed = (each.change for whole in sentence.proposals for each in (whole, *whole.parts))
        if not (is_slip(text, match) or change in proposed):
            continue
        written, score = text[match.start : match.end], best_split_score(match.word)
        if written not in word_counts():
            if (odds := slip_odds(text, match, score)) > 0:
                yield change, odds
        elif word_counts()[written] * _RARER < word_counts()[match.word]:
            # The dictionary lists the commonest misspellings too, which makes them no words.
            yield (
                change,
                score + SLIP_SCORE - sum(map(best_split_score, (written[:2], written[2:]))),
            )


@cache
def _idioms() -> NearWords:
    return NearWords(idioms())
