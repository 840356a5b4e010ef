"""Strict sentence correction scores, in percent. A set of several files scores their mean."""

import argparse
import math
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from sets import MEASURE, OF_EVERY_KIND, TUNE, headline, load, print_heading, print_row

from csc import Correction, Corrector
from csc.check.settings import WRITE_THRESHOLD
from csc.data.statistics import typo_kind
from csc.metrics.counts import changes, count_changes, score, scores, total
from csc.postproc.classifier import text_weights
from csc.postproc.saved import rule_panels
from csc.text.differences import differences, kind
from csc.types import Pair

ONE_FOR_ONE = frozenset({"wrong-character", "particle"})
FAULTY_IN_DOCUMENTS = 0.1


class Answer(NamedTuple):
    pair: Pair
    default: str
    one_for_one: str
    """With `--select wrong-character,particle`."""
    written: str
    """By `csc check --write`."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help=f"any of {', '.join(MEASURE)}; by default all")
    parser.add_argument("--tune", action="store_true", help="use the halves meant for tuning")
    parser.add_argument("--model")
    parser.add_argument("--filter")
    parser.add_argument("--no-filter", dest="filter", action="store_const", const=False)
    parser.add_argument("--threshold", type=float)
    parser.add_argument("--write-threshold", type=float, default=WRITE_THRESHOLD)
    parser.add_argument("--device", default="auto")
    parser.add_argument("--exact", action="store_true", help="float32, and skip no work")
    parser.add_argument("--every", type=int, default=1, help="use only every n-th sentence")
    args = parser.parse_args()
    device = "cpu-fp32" if args.exact else args.device
    corrector = Corrector(args.model, args.filter, args.threshold, device=device)
    if args.exact:
        corrector.base.handle.suspicion = 0
    if args.exact and corrector.filter:
        for panel in (corrector.filter.panel, *rule_panels().values()):
            panel.doubt[:] = -math.inf, math.inf
    patterns = TUNE if args.tune else MEASURE
    sets = {
        name: {
            file: answered(corrector, pairs, args.write_threshold)
            for file, pairs in load(patterns[name], args.every).items()
        }
        for name in args.sets or patterns
    }
    answers = {name: [a for some in files.values() for a in some] for name, files in sets.items()}
    print_sets("every default rule", sets, "default")
    print_sets("wrong-character,particle", sets, "one_for_one")
    print_official(answers)
    print_kinds_of_error(answers)
    print_kinds_of_typo(answers)
    print_unattended(answers)


def answered(corrector: Corrector, pairs: list[Pair], write_threshold: float) -> list[Answer]:
    """A document is checked as one text, and scored by its lines."""
    answers = []
    for pair, analysed in zip(
        pairs, corrector.analyse_texts([p.source for p in pairs]), strict=True
    ):
        found = corrector.finish(pair.source, analysed)
        versions = (
            found,
            corrector.finish(pair.source, analysed, rules=ONE_FOR_ONE),
            [each for each in found if each.options[0].confidence >= write_threshold],
        )
        texts = (*pair, *(Correction.from_findings(pair.source, v).target for v in versions))
        for source, target, *rest in zip(*(text.split("\n") for text in texts), strict=True):
            answers.append(Answer(Pair(source, target), *rest))
    return answers


def scored(answers: Iterable[Answer], version: str) -> dict[str, Any]:
    return score(*zip(*((each.pair, getattr(each, version)) for each in answers), strict=True))


def print_sets(title: str, sets: dict[str, dict[str, list[Answer]]], version: str) -> None:
    print_heading(title)
    for name, files in sets.items():
        results = {file: scored(some, version) for file, some in files.items()}
        print_row(name, headline(results.values()))
        for file, result in results.items() if len(files) > 1 else ():
            print_row(f"  {file}", headline([result]))


def print_official(answers: dict[str, list[Answer]]) -> None:
    """Wherever the label or the edit is one of `ignored`, the character counts as right."""
    print_heading("official definition, one for one")
    rows = [(name, "") for name in sorted(answers) if name.startswith("SIGHAN")]
    for name, ignored in rows + [("SIGHAN13", "地得")] * ("SIGHAN13" in answers):
        counts = []
        for (source, target), _, result, _ in answers[name]:
            both = changes(source, target), changes(source, result)
            skipped = {at for some in both for at, char in some.items() if char in ignored}
            kept = ({at: some[at] for at in some.keys() - skipped} for some in both)
            counts.append(count_changes(*kept))
        result = scores(total(counts))
        figures = [*result["official"]["correction"].values(), result["fpr"]]
        print_row(name + " without DE" * bool(ignored), figures)


def print_kinds_of_error(answers: dict[str, list[Answer]]) -> None:
    for name in (name for name in OF_EVERY_KIND if name in answers):
        faulty, fixed = Counter(), Counter()
        for pair, result, *_ in answers[name]:
            kinds = {kind(pair.source, fix) for fix in differences(*pair)}
            kinds |= {"extra or repetition"} if kinds & {"extra", "repetition"} else set()
            faulty.update(kinds)
            fixed.update(kinds if result == pair.target else ())
        print_shares(f"{name}: sentences with", faulty, fixed)


def print_kinds_of_typo(answers: dict[str, list[Answer]]) -> None:
    """Over the native writers' sets together."""
    typos, fixed = Counter(), Counter()
    for name in answers.keys() & {"LEMON", "CSCD-NS", "CCTC"}:
        for (source, target), _, result, _ in answers[name]:
            wanted = changes(source, target)
            for at, right in wanted.items():
                is_particle = {source[at], right} <= set("的地得")
                kinds = ["DE" if is_particle else typo_kind(source[at], right)]
                kinds += ["beside another typo"] * bool({at - 1, at + 1} & wanted.keys())
                typos.update(kinds)
                fixed.update(kinds if result[at] == right else ())
    print_shares("kind of typo, one for one", typos, fixed)


def print_shares(title: str, found: Counter, fixed: Counter) -> None:
    print()
    print_row(title, ("number", "fixed"))
    for name, number in found.most_common():
        print_row(name, (str(number), fixed[name] / number))


def print_unattended(answers: dict[str, list[Answer]]) -> None:
    """Of the sentences that it changes, those that come closer; of the faulty ones, the same."""
    print()
    print_row("`csc check --write`, one faulty in ten", ("changed", "closer", "helped"))
    for name, some in answers.items():
        faulty, changed, closer = np.array(
            [
                (s != t, written != s, OSA.distance(written, t) < OSA.distance(s, t))
                for (s, t), _, _, written in some
            ]
        ).T
        if 0.05 < faulty.mean() < 0.9 and changed.any():
            weights = text_weights(faulty, FAULTY_IN_DOCUMENTS)
            shares = weights @ closer / (weights @ changed), closer.sum() / faulty.sum()
            print_row(name, (str(changed.sum()), *shares))


if __name__ == "__main__":
    main()
