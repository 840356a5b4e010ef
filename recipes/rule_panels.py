"""Fits the panels that judge the rules' proposals. See docs/filter.md."""

import argparse
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import log

import numpy as np
from filter_data import REAL_ERRORS

from csc import Corrector, Dictionary
from csc.data.locations import find_files
from csc.data.readers import read_pairs
from csc.hanzi.words import word_counts
from csc.postproc.classifier import Classifier
from csc.postproc.features import RULE_FEATURES
from csc.postproc.judge import WORD_PANEL
from csc.postproc.labelling import label
from csc.postproc.panel import Panel, by_cost
from csc.postproc.proposals import Proposal, Reading
from csc.postproc.saved import write_rule_panels
from csc.text.differences import differences, kind
from csc.types import Pair

WORTH_A_PASS = 0.15  # Under this confidence of the quick SVM, BERT is not asked.
MARGINS = np.linspace(-3, 3, 61)
_OF_A_SPAN = ["own_signal", "base_doubts", "span_words", "span_characters"]
FEATURES = {
    "missing": [*_OF_A_SPAN, "slot"],
    "extra": [*_OF_A_SPAN, "slot"],
    "repetition": _OF_A_SPAN,
    "swapped": _OF_A_SPAN,
    WORD_PANEL: ["slip"],
}


class WithListedWords(Corrector):
    """Proposes what a user's words attract as well, which that panel also judges."""

    def propose(self, readings: Sequence[Reading], rules: object = None) -> list[list[Proposal]]:
        return [
            proposals + [fix for _, fix in self.dictionary.claims(reading.text) if fix]
            for reading, proposals in zip(readings, super().propose(readings), strict=True)
        ]


def shares(pairs: Iterable[Pair]) -> dict[str, float]:
    kinds = Counter(kind(pair.source, fix) for pair in pairs for fix in differences(*pair))
    return {name: count / kinds.total() for name, count in kinds.items()}


def with_prior(classifier: Classifier | None, log_odds: float) -> Classifier | None:
    return classifier and replace(classifier, calibration=classifier.calibration + [0, 0, log_odds])  # noqa: RUF005


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="+", help="from filter_data.py")
    parser.add_argument("--model", help="by default the shipped one")
    args = parser.parse_args()
    pairs = list(dict.fromkeys(p for path in find_files(args.pairs) for p in read_pairs(path)))
    words = Dictionary(word for word in word_counts() if len(word) > 2)
    corrector = WithListedWords(args.model, dictionary=words)
    features = {name: [RULE_FEATURES[each] for each in some] for name, some in FEATURES.items()}
    real, made_up = shares(read_pairs(*find_files([REAL_ERRORS]))), shares(pairs)
    panels = {}
    for name, examples in label(corrector, corrector.examiner, pairs, features).items():
        print(f"{name}: {len(examples.right):,} proposals, {sum(examples.right):,} right")
        panel = Panel.fit(*by_cost(features[name]), examples.labelled)
        # The pairs have more errors of these kinds than writers make. Not so the missing ones: many
        # a sentence is still right without the character that was taken from it.
        prior = log(real[name] / made_up[name]) if name not in (WORD_PANEL, "missing") else 0
        full, quick = (with_prior(stage, prior) for stage in (panel.full, panel.quick))
        panels[name] = replace(panel, full=full, quick=quick)
        if quick:
            confidences = quick.probabilities(MARGINS, corrector.filter.error_rate)
            panels[name].doubt[:] = np.interp(WORTH_A_PASS, confidences, MARGINS), np.inf
    write_rule_panels(panels)


if __name__ == "__main__":
    main()
