"""Whether a stretch of text is a mistyped word, or only resembles one."""

from math import inf, isclose, log

from csc.hanzi.exact_words import Match
from csc.hanzi.pinyin import word_syllables
from csc.hanzi.shapes import Shape, shape_likeness
from csc.hanzi.sounds import Sound, sound_likeness
from csc.hanzi.words import best_split_score, word_counts, word_spans_over, words_over
from csc.text.han import is_han
from csc.text.scripts import to_simplified, traditional_lead

SLIP_SCORE = log(5e-3)  # Of a word being mistyped in one given way.
_REAL_WORD = 50  # The dictionary lists chance strings like 装好 too, with low counts.
_RARE_WORD = 4  # Most of its chance strings have a count of 3.
_CONTEXT = 3
_NUMERALS = frozenset("零〇一二三四五六七八九十百千万亿两甲乙丙丁")


def is_slip(text: str, match: Match) -> bool:
    """Whether the one differing character could be a typo, and not a word or script of its own."""
    written = text[match.start : match.end]
    at = match.fix(text).start - match.start
    typed, listed = written[at], match.word[at]
    return (
        is_han(typed)
        and is_han(listed)
        and not {typed, listed} <= _NUMERALS
        and (
            sound_likeness(*(word_syllables(word)[at] for word in (written, match.word)))
            >= Sound.FUZZY
            or shape_likeness(typed, listed) == Shape.TWIN
        )
        and to_simplified(written) != to_simplified(match.word)
        and (traditional_lead(written) > 0) == (traditional_lead(match.word) > 0)
    )


def is_real_word(text: str, match: Match) -> bool:
    """Whether the differing character is in a word as it stands, as 理 is in 项目经理."""
    before, written, after = _in_context(text, match)
    at = len(before) + match.fix(text).start - match.start
    found = words_over(before + written + after, at)
    return written in word_counts() or any(word_counts()[word] >= _RARE_WORD for word in found)


def slip_odds(text: str, match: Match, word_score: float) -> float:
    """The log odds of a slip in the listed word, against the text as a string of other words."""
    if is_in_two_words(text, match):
        return -inf
    before, written, after = _in_context(text, match)
    as_slip = best_split_score(before) + word_score + SLIP_SCORE + best_split_score(after)
    return as_slip - best_split_score(before + written + after)


def is_in_two_words(text: str, match: Match) -> bool:
    """Whether a real word overlaps only a part of the match, as 装订 does 按装 in 按装订顺序."""
    before, written, after = _in_context(text, match)
    window, start, end = before + written + after, len(before), len(before + written)
    overlapping = [(s, e) for s, e in word_spans_over(window, start) if s < start and e < end] + [
        (s, e) for s, e in word_spans_over(window, end - 1) if s > start and e > end
    ]
    if all(word_counts()[window[s:e]] < _REAL_WORD for s, e in overlapping):
        return False
    return not isclose(
        best_split_score(window), sum(map(best_split_score, (before, written, after)))
    )


def _in_context(text: str, match: Match) -> list[str]:
    start, end = match.start, match.end
    parts = (text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT])
    return list(map(to_simplified, parts))
