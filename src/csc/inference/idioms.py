"""Misspelt idioms. The commonest are in the text that BERT learnt from, so it lets them pass."""

from collections.abc import Iterable
from functools import cache

from csc.hanzi.words import best_split_score, idioms, word_counts
from csc.inference.dictionary.index import WordIndex
from csc.inference.dictionary.slips import is_slip, reads_better
from csc.types import Edit

_CONFIDENCE = 0.8  # The share of these edits that the tuning sets' labels agree with.
_RARER = 10


def idiom_fixes(sentence: str, candidates: Iterable[Edit]) -> list[Edit]:
    """For one wrong character, if the right one is like it or is among the model's candidates."""
    proposed = {(edit.start, edit.replacement) for edit in candidates}
    fixes = []
    for match in _index().near(sentence):
        wrong = match.wrong_index(sentence)
        at, right = match.start + wrong, match.word[wrong]
        if (at, right) not in proposed and not is_slip(sentence, match):
            continue
        written = word_counts().get(sentence[match.start : match.positions.stop], 0)
        if written * _RARER >= word_counts()[match.word]:
            continue
        if written or reads_better(sentence, match, best_split_score(match.word)):
            fixes.append(Edit(at, at + 1, sentence[at], right, _CONFIDENCE))
    return fixes


@cache
def _index() -> WordIndex:
    return WordIndex(idioms())
