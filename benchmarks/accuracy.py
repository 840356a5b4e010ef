"""Strict sentence correction scores, in percent. A set of several files scores their mean."""

import argparse
import math

from sets import MEASURE, TUNE, headline, load, print_heading, print_row

from csc import Corrector
from csc.metrics.counts import score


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
    for name in args.sets or patterns:
        results = {
            file: score(pairs, (c.target for c in corrector.correct_batch(p.source for p in pairs)))
            for file, pairs in load(patterns[name], args.every).items()
        }
        print_row(name, headline(results.values()))
        for file, result in results.items() if len(results) > 1 else ():
            print_row(f"  {file}", headline([result]))


if __name__ == "__main__":
    main()
