"""What a corrector believes about one position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from csc.text.han import is_han


class OutputTokens:
    """The tokens that a network scores, in its order."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self.texts = tokens
        self.index = {token: index for index, token in enumerate(tokens)}
        self.han = np.array([is_han(token) for token in tokens], bool)


@dataclass(frozen=True, slots=True)
class Distribution:
    tokens: OutputTokens
    probabilities: np.ndarray

    @classmethod
    def from_mapping(cls, probabilities: Mapping[str, float]) -> Self:
        return cls(OutputTokens(list(probabilities)), np.array(list(probabilities.values()), float))

    def probability(self, char: str) -> float:
        index = self.tokens.index.get(char)
        return 0.0 if index is None else float(self.probabilities[index])

    def rank(self, char: str) -> int:
        """1 for the likeliest."""
        return 1 + int(np.count_nonzero(self.probabilities > self.probability(char)))

    def alternatives(self, original: str, floor: float) -> list[str]:
        """The other Han characters with a probability of `floor` or more, likeliest first."""
        likely = np.flatnonzero((self.probabilities >= floor) & self.tokens.han)
        ordered = likely[np.argsort(-self.probabilities[likely], kind="stable")]
        return [char for index in ordered if (char := self.tokens.texts[index]) != original]

    def best(self) -> str:
        return self.tokens.texts[int(self.probabilities.argmax())]
