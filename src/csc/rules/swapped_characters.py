"""Two characters or short words in the wrong order."""

from collections.abc import Iterator
from typing import ClassVar

from csc.postproc.proposals import Reading
from csc.rules.signalled import SignalledRule
from csc.text.han import is_han
from csc.types import Change

_LEAST_SIGNAL = 0.02
_SHAPES = ((1, 1), (1, 2), (2, 1), (2, 2))  # The lengths of the two parts.


class SwappedCharacters(SignalledRule):
    id = "swapped-characters"
    message: ClassVar = {"en": "Characters in the wrong order", "zh": "字序颠倒"}
    wrong, right = "被告应当承担法律任责。", "被告应当承担法律责任。"
    signal = "swapped"

    def changes(self, sentence: Reading) -> Iterator[Change]:
        text = sentence.text
        doubted = {
            at for at in self.signalled(sentence, _LEAST_SIGNAL) if is_han(text[at : at + 1])
        }
        for start in sorted(doubted):
            for first, second in _SHAPES:
                middle, end = start + first, start + first + second
                swapped = text[middle:end] + text[start:middle]
                if doubted.issuperset(range(start, end)) and swapped != text[start:end]:
                    yield Change(start, end, swapped)
