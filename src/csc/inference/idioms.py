"""Misspelt idioms. The commonest are in the text that BERT learnt from, so it lets them pass."""

from functools import cache

from csc.hanzi.words import best_split_score, idioms, word_counts
from csc.inference.dictionary.index import WordIndex
from csc.inference.dictionary.slips import is_slip, reads_better
from csc.types import Edit

_CONFIDENCE = 0.8  # The share of these edits that the tuning sets' labels agree with.
_RARER = 10


def with_idioms(sentence: str, candidates: list[Edit]) -> list[Edit]:
    """A sentence's ranked candidates, led by the fixes of idioms with one wrong character."""
    fixes = []
    for match in _index().near(sentence):
        if not is_slip(sentence, match):
            continue
        written = word_counts().get(sentence[match.start : match.positions.stop], 0)
        if written * _RARER >= word_counts()[match.word]:
            continue
        if written or reads_better(sentence, match, best_split_score(match.word)):
            wanted = enumerate(match.word, match.start)
            at, right = next((at, char) for at, char in wanted if char != sentence[at])
            if all(edit.confidence < _CONFIDENCE for edit in candidates if edit.start == at):
                fixes.append(Edit(at, at + 1, sentence[at], right, _CONFIDENCE))
    return fixes + candidates


@cache
def _index() -> WordIndex:
    return WordIndex(idioms())
