"""What Think Twice adds to each kind of base, on LEMON."""

import argparse
import random
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from sets import MEASURE, TUNE, headline, load, print_heading, print_row

from csc import Corrector
from csc.bundle import DEFAULT_MODEL
from csc.hanzi.pinyin import readings
from csc.hanzi.words import char_counts
from csc.metrics.counts import changes, score
from csc.postproc import KnownAnswers, ThinkTwice
from csc.postproc.report.figures import (
    calibration_bins,
    calibration_error,
    classification,
    scores_at,
)
from csc.postproc.trial import Trial
from csc.text.han import is_common
from csc.types import Pair

Domains = dict[str, list[Pair]]
COMMONEST_CHARACTERS = 2500


def mean_of_domains(
    domains: Domains, predictions: Sequence[str], scorer: Callable[..., dict[str, Any]] = score
) -> list[float]:
    bounds = pairwise([0, *accumulate(map(len, domains.values()))])
    parts = zip(domains.values(), bounds, strict=True)
    return headline(scorer(pairs, predictions[start:end]) for pairs, (start, end) in parts)


def model_gain(folder: str, domains: Domains) -> None:
    think_twice = ThinkTwice.load(folder)
    corrector = Corrector(think_twice.base, think_twice, select="wrong-character,particle")
    trial = Trial.run(corrector, [pair for pairs in domains.values() for pair in pairs])
    plain = {step / 20: trial.best_guesses(step / 20) for step in range(20)}
    best = max(plain, key=lambda threshold: mean_of_domains(domains, plain[threshold])[2])
    rows = {
        "best guess": plain[0],
        f"best plain threshold in hindsight ({best})": plain[best],
        "filter": trial.corrected(),
    }
    for title, scorer in (
        ("as labelled", score),
        ("10% faulty", partial(scores_at, error_rate=0.1)),
    ):
        print_heading(f"{think_twice.base.name}, {title}")
        for name, predictions in rows.items():
            print_row(name, mean_of_domains(domains, predictions, scorer))
    weights = trial.weights(think_twice.error_rate)
    confidences, right = np.array(trial.confidences), np.array(trial.right)
    for name, least in (("all proposals", 0), ("edits made", think_twice.threshold)):
        chosen = confidences >= least
        bins = calibration_bins(confidences[chosen], right[chosen], weights[chosen])
        print(f"calibration error, {name}: {calibration_error(bins):.3f}")


def text_only_gain(pairs: list[Pair]) -> None:
    """The corrector fixes every typo, and swaps one right character for a common homophone."""
    rng, homophones = random.Random(0), {}
    for char, _ in char_counts().most_common(COMMONEST_CHARACTERS):
        if is_common(char):
            homophones.setdefault(readings(char)[0].syllable, []).append(char)
    answers = []
    for source, target in pairs:
        swaps = [
            target[:place] + other + target[place + 1 :]
            for place, char in enumerate(target)
            if is_common(char) and char == source[place]
            for other in rng.sample(homophones.get(readings(char)[0].syllable, [char]), 1)
            if other != char
        ]
        answers.append((source, rng.choice(swaps or [target])))
    think_twice = ThinkTwice.load(base=KnownAnswers(answers))
    results = think_twice.correct_batch(pair.source for pair in pairs)
    made = [
        (changes(source, result.target).get(place) == new, target[place] == new)
        for (source, target), (_, answer), result in zip(pairs, answers, results, strict=True)
        for place, new in changes(source, answer).items()
    ]
    figures = classification(*np.array(made).T)
    print(f"\ntext-only corrector, shipped filter, {len(made):,} edits")
    for name in ("wrong dropped", "right kept"):
        print_row(name, [figures[name]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--filter", default=DEFAULT_MODEL, help="by default the shipped model's")
    parser.add_argument("--text-only", action="store_true", help="the shipped text-only filter")
    parser.add_argument("--every", type=int, default=1, help="use only every n-th sentence")
    parser.add_argument("--tune", action="store_true", help="use the half meant for tuning")
    args = parser.parse_args()
    domains = load((TUNE if args.tune else MEASURE)["LEMON"], args.every)
    if args.text_only:
        text_only_gain([pair for pairs in domains.values() for pair in pairs])
    else:
        model_gain(args.filter, domains)


if __name__ == "__main__":
    main()
