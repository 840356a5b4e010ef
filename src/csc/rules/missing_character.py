"""A character that was never typed. The head finds the gap, and a masked LM fills it."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from csc.hanzi.words import completes_a_word
from csc.postproc.proposals import Proposal, Reading
from csc.rules.signalled import SignalledRule
from csc.text.han import is_han
from csc.types import Change

# Each gap costs a pass of the masked LM. The dictionary vouches for some that the head hardly sees.
_LEAST_SIGNAL, _LEAST_IN_A_BROKEN_WORD = 0.06, 0.005
_LEAST_PROBABILITY, _MOST_FILLINGS = 0.15, 2
_ANY = "□"


class MissingCharacter(SignalledRule):
    id = "missing-character"
    message: ClassVar = {"en": "A missing character", "zh": "少字"}
    wrong, right = "学校图馆每天上午九点开放。", "学校图书馆每天上午九点开放。"
    signal = "missing"

    def propose(self, sentences: Sequence[Reading]) -> list[list[Proposal]]:
        gaps = [(index, at) for index, each in enumerate(sentences) for at in self._gaps(each)]
        blanks = [Proposal(sentences[index].text, at, at, _ANY) for index, at in gaps]
        found: list[list[Proposal]] = [[] for _ in sentences]
        for (index, at), slot in zip(gaps, self.slots(blanks), strict=True):
            found[index] += (
                self.proposal(sentences[index], Change(at, at, char), evidence={"slot": slot})
                for char in slot.alternatives(_ANY, _LEAST_PROBABILITY)[:_MOST_FILLINGS]
            )
        return found

    def _gaps(self, sentence: Reading) -> Iterator[int]:
        text, signals = sentence.text, self.signals(sentence)
        for at in self.signalled(sentence, _LEAST_IN_A_BROKEN_WORD):
            beside_han = any(map(is_han, text[max(at - 1, 0) : at + 1]))
            if beside_han and (signals[at] >= _LEAST_SIGNAL or completes_a_word(text, at)):
                yield at
