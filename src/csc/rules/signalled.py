"""What the rules that follow the length head share."""

from typing import Any, ClassVar

import numpy as np

from csc.postproc.proposals import Proposal, Reading
from csc.rules.rule import Rule
from csc.types import SIGNALS, Change


class SignalledRule(Rule):
    signal: ClassVar[str]

    def signals(self, sentence: Reading) -> np.ndarray:
        """At each character, and at the end. A model without the head gives none."""
        if sentence.signals is None:
            return np.zeros(len(sentence.text) + 1)
        return sentence.signals[:, SIGNALS.index(self.signal)]

    def signalled(self, sentence: Reading, least: float) -> list[int]:
        return np.flatnonzero(self.signals(sentence) >= least).tolist()

    def proposal(self, sentence: Reading, change: Change, **more: Any) -> Proposal:
        signal = float(
            self.signals(sentence)[change.start : max(change.end, change.start + 1)].min()
        )
        # Without a filter, only the head's best guess counts.
        return super().proposal(sentence, change, probability=signal * (signal > 0.5), **more)
