"""A proposed replacement, and the evidence gathered about it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from csc.engines.distribution import Distribution
from csc.engines.scorer import NetworkScorer, Query, Scorer
from csc.postproc.needless import is_needless
from csc.text.han import is_han
from csc.text.prose import Sentence

Evidence = Literal["first", "again", "masked", "embeddings"]


@dataclass(frozen=True)
class Search:
    """Which proposals are judged, and on how much text."""

    floor: float = 0.03
    """The least probability that the base must give a candidate."""
    candidates: int = 3
    """The most candidates at one position."""
    best_only: bool = False
    """Judge only a candidate that ranks above the original, as the paper does."""
    window: int = 16
    """Characters on each side that the second passes read."""
    skip_clear_cases: bool = True
    """Run the second passes only for proposals that the other features leave in doubt."""


@dataclass
class Proposal:
    sentence: str
    position: int
    candidate: str
    context: str
    """The sentence with the base's best guesses applied everywhere else."""
    suspects: Mapping[int, float] = field(default_factory=dict)
    """At each of the sentence's positions with proposals, the base's probability of the first."""
    first: Distribution = field(init=False)
    """The base's estimate; for a text-only base, the reference model's."""
    again: Distribution = field(init=False)
    """The same with the candidate put in."""
    masked: Distribution = field(init=False)
    """The reference model's estimate with the position hidden."""
    embeddings: tuple[np.ndarray, np.ndarray] = field(init=False)
    """Of the original and the candidate."""

    @property
    def original(self) -> str:
        return self.sentence[self.position]

    def around(self, text: str, char: str, window: int) -> Query:
        """`text` near the position, with `char` there. Windows of one length share batches."""
        start = max(min(self.position - window, len(text) - 2 * window - 1), 0)
        changed = (
            text[start : self.position] + char + text[self.position + 1 : start + 2 * window + 1]
        )
        return Query(changed, self.position - start)


def search_base(
    scorer: Scorer, sentences: Sequence[Sentence], search: Search
) -> list[list[Proposal]]:
    texts = [sentence.text for sentence in sentences]
    found = []
    for text, suspects in zip(texts, scorer.suspects(texts, search.floor), strict=True):
        best = {at: char for at, first in suspects.items() if is_han(char := first.best())}
        guess = "".join(best.get(position, char) for position, char in enumerate(text))
        proposals: list[Proposal] = []
        doubts: dict[int, float] = {}
        for position, first in suspects.items():
            for char in first.alternatives(text[position], search.floor)[: search.candidates]:
                wanted = char == guess[position] or not search.best_only
                if wanted and not is_needless(text, position, char):
                    proposals.append(_proposal(text, guess, position, char))
                    proposals[-1].first, proposals[-1].suspects = first, doubts
                    doubts.setdefault(position, first.probability(char))
        found.append(proposals)
    return found


def suggested(sentence: Sentence) -> list[Proposal]:
    """A text-only corrector's changes. Any may be wrong, so only adjoining ones are context."""
    text, suggestion = sentence.text, sentence.suggestion
    return [
        _proposal(
            text,
            text[: max(at - 1, 0)] + suggestion[max(at - 1, 0) : at + 2] + text[at + 2 :],
            at,
            new,
        )
        for at, (old, new) in enumerate(zip(text, suggestion, strict=True))
        if old != new and is_han(old) and is_han(new) and not is_needless(text, at, new)
    ]


def _proposal(text: str, guess: str, position: int, candidate: str) -> Proposal:
    context = guess[:position] + text[position] + guess[position + 1 :]
    return Proposal(text, position, candidate, context)


def gather(
    proposals: Sequence[Proposal],
    needs: Collection[Evidence],
    base: Scorer | None,
    reference: Callable[[], NetworkScorer],
    window: int,
) -> None:
    """Runs the passes that the features need, each as one set of batches."""
    if not proposals:
        return
    passes: dict[Evidence, Callable[[], Sequence[object]]] = {
        "again": lambda: (base or reference()).at(
            [p.around(p.sentence, p.candidate, window) for p in proposals]
        ),
        "masked": lambda: reference().at(
            [p.around(p.context, p.original, window) for p in proposals], masked=True
        ),
        "embeddings": lambda: [
            (table.embedding(p.original), table.embedding(p.candidate))
            for table in [base if isinstance(base, NetworkScorer) else reference()]
            for p in proposals
        ],
    }
    if base is None:
        passes["first"] = lambda: reference().at(
            [p.around(p.sentence, p.original, window) for p in proposals]
        )
    for name in passes.keys() & needs:
        for proposal, evidence in zip(proposals, passes[name](), strict=True):
            setattr(proposal, name, evidence)
