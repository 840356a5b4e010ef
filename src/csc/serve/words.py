"""The word that a user would add to their dictionary to silence an edit."""

from dataclasses import replace

from csc.hanzi.words import in_common_word, word_spans_over
from csc.text.han import is_han
from csc.text.scripts import to_simplified
from csc.text.sentences import Span
from csc.types import Edit, applied

_REACH = 4
_LONGEST_NAME = 3


def written_word(text: str, edit: Edit) -> Span:
    """The stretch that the edit turns into a word, or else the stray characters around it."""
    first = max(edit.start - _REACH, 0)
    near = to_simplified(text[first : edit.end + _REACH])
    own = replace(edit, start=edit.start - first, end=edit.end - first)
    start, end = _mended(near, own) or _strays(near, own)
    return first + start, first + end


def _mended(text: str, edit: Edit) -> Span | None:
    fixed, stop = to_simplified(applied(text, [edit])), edit.start + len(edit.replacement)
    growth = stop - edit.end
    # What a deletion mends has a character on each side of it.
    covering = [
        (start, end - growth)
        for start, end in word_spans_over(fixed, edit.start - (not edit.replacement))
        if end >= stop + (not edit.replacement)
        and end - growth - start > 1
        and not _is_a_phrase(fixed[start:end])
    ]
    return max(covering, key=lambda span: span[1] - span[0], default=None)


def _is_a_phrase(word: str) -> bool:
    """The dictionary also lists pairs of words, such as 锻炼身体."""
    return len(word) == 4 and in_common_word(word[:2], 0) and in_common_word(word[2:], 0)


def _strays(text: str, edit: Edit) -> Span:
    start, end = edit.start, edit.end

    def is_stray(at: int) -> bool:
        return at >= 0 and is_han(text[at : at + 1]) and not in_common_word(text, at)

    while end - start < _LONGEST_NAME and (is_stray(start - 1) or is_stray(end)):
        start, end = (start - 1, end) if is_stray(start - 1) else (start, end + 1)
    # One character alone would silence that character everywhere.
    if end - start < 2:
        start -= start > 0 and is_han(text[start - 1])
        end += is_han(text[end : end + 1])
    return start, end
