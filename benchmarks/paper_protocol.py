"""Think Twice's Table 3: a throwaway filter is fitted on 500 sentences of each SIGHAN test set,
and the rest are scored."""

import argparse
import random

from sets import headline, load, print_heading, print_row

from csc.metrics.counts import score
from csc.postproc import ThinkTwice
from csc.postproc.trial import Trial

FITTED_ON = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base", help="by default the shipped model")
    think_twice = ThinkTwice(parser.parse_args().base, features="paper")
    sets = load("sighan/test1?.tsv")
    for pairs in sets.values():
        random.Random(0).shuffle(pairs)
    think_twice.fit(pair for pairs in sets.values() for pair in pairs[:FITTED_ON])
    for name, pairs in sets.items():
        trial = Trial.run(think_twice, pairs[FITTED_ON:])
        rows = {
            "base": trial.best_guesses(),
            "probability ≥ 0.5": trial.best_guesses(0.5),
            "filter": trial.corrected(),
        }
        print_heading(name)
        for decision, predictions in rows.items():
            print_row(decision, headline([score(trial.pairs, predictions)]))


if __name__ == "__main__":
    main()
