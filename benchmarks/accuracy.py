"""Strict sentence correction scores, in percent. A set of several files scores their mean."""

import argparse
import math
from collections import Counter
from typing import Any

from sets import MEASURE, TUNE, headline, load, print_heading, print_row

from csc import Correction, Corrector
from csc.check.settings import Settings
from csc.data.statistics import typo_kind
from csc.inference.review import adjoining
from csc.metrics.counts import changes, count_changes, scores, total
from csc.types import Pair

Answers = list[tuple[Pair, Correction]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help=f"any of {', '.join(MEASURE)}; by default all")
    parser.add_argument("--tune", action="store_true", help="use the halves meant for tuning")
    parser.add_argument("--model")
    parser.add_argument("--no-filter", dest="filter", action="store_const", const=False)
    parser.add_argument("--threshold", type=float)
    parser.add_argument("--device", default="auto")
    parser.add_argument("--exact", action="store_true", help="float32, and skip no work")
    parser.add_argument("--every", type=int, default=1, help="use only every n-th sentence")
    args = parser.parse_args()
    device = "cpu-fp32" if args.exact else args.device
    corrector = Corrector(args.model, args.filter, args.threshold, device=device)
    if args.exact:
        corrector.scorer.network.suspicion = 0
    if args.exact and corrector.filter:
        corrector.filter.judge.doubt[:] = -math.inf, math.inf
    patterns = TUNE if args.tune else MEASURE
    print_heading("set")
    answers: dict[str, Answers] = {}
    for name in args.sets or patterns:
        files = {
            file: list(zip(pairs, corrector.correct_batch(p.source for p in pairs), strict=True))
            for file, pairs in load(patterns[name], args.every).items()
        }
        answers[name] = [answer for some in files.values() for answer in some]
        print_row(name, headline(map(scored, files.values())))
        for file, some in files.items() if len(files) > 1 else ():
            print_row(f"  {file}", headline([scored(some)]))
    print_official(answers)
    print_kinds(answers)
    print_unattended(answers)


def scored(answers: Answers, ignored: str = "") -> dict[str, Any]:
    """Wherever the label or the edit is one of `ignored`, the character counts as right."""
    counts = []
    for (source, target), result in answers:
        both = changes(source, target), changes(source, result.target)
        skipped = {at for some in both for at, char in some.items() if char in ignored}
        counts.append(
            count_changes(*({at: some[at] for at in some.keys() - skipped} for some in both))
        )
    return scores(total(counts))


def print_official(answers: dict[str, Answers]) -> None:
    print_heading("official definition")
    rows = [(name, "") for name in sorted(answers) if name.startswith("SIGHAN")]
    for name, ignored in rows + [("SIGHAN13", "地得")] * ("SIGHAN13" in answers):
        result = scored(answers[name], ignored)
        figures = [*result["official"]["correction"].values(), result["fpr"]]
        print_row(name + " without DE" * bool(ignored), figures)


def print_kinds(answers: dict[str, Answers]) -> None:
    """Over the native writers' sets together."""
    typos, fixed = Counter(), Counter()
    for name in answers.keys() & {"LEMON", "CSCD-NS", "CCTC"}:
        for (source, target), result in answers[name]:
            wanted = changes(source, target)
            for at, right in wanted.items():
                kind = (
                    "DE" if {source[at], right} <= set("的地得") else typo_kind(source[at], right)
                )
                for each in [kind] + ["beside another typo"] * bool(
                    {at - 1, at + 1} & wanted.keys()
                ):
                    typos[each] += 1
                    fixed[each] += result.target[at] == right
    print()
    print_row("kind of typo", ("typos", "fixed"))
    for kind, number in typos.most_common():
        print_row(kind, (str(number), fixed[kind] / number))


def print_unattended(answers: dict[str, Answers]) -> None:
    print()
    print_row("edits of `csc check --write`", ("edits", "right"))
    for name, some in answers.items():
        right = [
            pair.target[edit.start] == edit.replacement
            for pair, result in some
            for run in adjoining(result.edits)
            if min(edit.confidence for edit in run) >= Settings.write_threshold
            for edit in run
        ]
        print_row(name, (str(len(right)), sum(right) / (len(right) or 1)))


if __name__ == "__main__":
    main()
