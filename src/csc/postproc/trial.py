"""What a flow does to labelled pairs, kept so that any threshold can be scored afterwards."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from csc.postproc.classifier import text_weights
from csc.postproc.flow import Analysed, Flow, findings, placed
from csc.postproc.judge import confidences, to_be_judged
from csc.postproc.labelling import Case, cases_of
from csc.types import Correction, Pair


class Trial:
    def __init__(self, flow: Flow, pairs: Sequence[Pair]) -> None:
        self.flow, self.pairs = flow, pairs
        self._analysed: list[list[Analysed]] = [[] for _ in pairs]
        self._guessed: list[list[Analysed]] = [[] for _ in pairs]
        # Of each proposal that was judged:
        self.confidences: list[float] = []
        self.right: list[bool] = []
        self._pair_numbers: list[int] = []

    @classmethod
    def run(cls, flow: Flow, pairs: Sequence[Pair]) -> Self:
        trial = cls(flow, pairs)
        for some in cases_of(flow, pairs):
            trial.add(some)
        return trial

    def weights(self, error_rate: float) -> np.ndarray:
        """Of each judged proposal, under which `error_rate` of the pairs are faulty."""
        faulty = np.array([source != target for source, target in self.pairs])
        return text_weights(faulty, error_rate)[self._pair_numbers]

    def add(self, cases: list[Case]) -> None:
        judged = [(case, each) for case in cases for each in to_be_judged(case.proposals)]
        proposals = [proposal for _, proposal in judged]
        known = dict(zip(proposals, confidences(proposals, self.flow.judging), strict=True))
        self.confidences += known.values()
        self.right += (case.is_right(proposal) for case, proposal in judged)
        self._pair_numbers += (case.pair for case, _ in judged)
        edits = self.flow.judged(
            [c.proposals for c in cases], lambda some: [known[p] for p in some]
        )
        for case, found in zip(cases, edits, strict=True):
            self._analysed[case.pair].append((case.sentence, found))
            self._guessed[case.pair].append((case.sentence, case.reading.best_guesses))

    def corrected(self, threshold: float | None = None) -> list[str]:
        """What users get."""
        return [
            Correction.from_findings(source, self.flow.finish(source, some, threshold)).target
            for (source, _), some in zip(self.pairs, self._analysed, strict=True)
        ]

    def best_guesses(self, threshold: float = 0) -> list[str]:
        """What the base alone gives, where its probability reaches `threshold`."""
        return [
            Correction.from_findings(source, findings(placed(some), threshold)).target
            for (source, _), some in zip(self.pairs, self._guessed, strict=True)
        ]
