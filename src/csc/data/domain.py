"""Divides a user's sentences among training, the filter and scoring."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from csc.data.habits import Habits
from csc.data.readers import Contents
from csc.data.typos import TypoMaker, TypoSettings
from csc.errors import CscError
from csc.text.reading import sentences
from csc.types import Pair

LEAST_SENTENCES = 100

# Each part's share of the distinct sentences, and the most that it takes.
_SCORING, _FILTER = (0.1, 600), (0.15, 1200)
_FILTER_PAIRS = 2000
_TYPOS_IN_A_SENTENCE = 1.2
_WORD_LENGTH = 1.7


@dataclass
class Domain:
    training: Contents
    filter: list[Pair]
    scoring: list[Pair]
    leaked: int
    """Rows that were dropped because the test pairs have their sentence."""


def divide(
    files: Iterable[Contents], test: Sequence[Pair], typos: TypoSettings, rng: random.Random
) -> Domain:
    """All rows with one correct sentence stay together, so no part knows another's answers."""
    sources: dict[str, list[str]] = {}
    for contents in files:
        for source, target in contents.pairs:
            sources.setdefault(target, []).append(source)
        for line in contents.clean:
            for sentence in sentences(line):
                sources.setdefault(sentence.written, [])
    tested = {key for pair in test for key in _keys(pair.target)}
    leaked = sum(
        len(sources.pop(target)) or 1
        for target in list(sources)
        if tested and _keys(target) & tested
    )
    if len(sources) < LEAST_SENTENCES:
        besides = " that the test pairs lack" if leaked else ""
        raise CscError(
            f"adapting needs {LEAST_SENTENCES} different sentences{besides}, not {len(sources)}"
        )
    targets: list[str] = []
    scoring: list[str] = []
    filtering: list[str] = []
    # Each kind by itself, so that a few pairs beside much clean text still reach every part.
    for has_pairs in (True, False):
        kind = [target for target, rows in sources.items() if bool(rows) == has_pairs]
        kind = rng.sample(kind, len(kind))
        sizes = [min(int(share * len(kind)), most) for share, most in (_SCORING, _FILTER)]
        scoring += [] if test else [kind.pop() for _ in range(sizes[0])]
        filtering += [kind.pop() for _ in range(sizes[1])]
        targets += kind

    def real(some: list[str]) -> list[Pair]:
        return [Pair(source, target) for target in some for source in sources[target]]

    training = Contents(real(targets), [target for target in targets if not sources[target]])
    words = sum(map(len, sources)) / len(sources) / _WORD_LENGTH
    rate = min(_TYPOS_IN_A_SENTENCE / words, 0.3)
    maker = TypoMaker(replace(typos, rate=rate, clean_share=0.3), Habits(training.pairs))

    def made_up(some: Iterable[str]) -> list[Pair]:
        return [Pair(maker.mistype(target, rng), target) for target in some]

    labelled = real(filtering)[:_FILTER_PAIRS]
    # A small set is gone through again with other typos, for the SVM to have enough proposals.
    filler = made_up(islice(cycle(filtering), max(_FILTER_PAIRS - len(labelled), 0)))
    return Domain(
        training, labelled + filler, list(test) or real(scoring) or made_up(scoring), leaked
    )


def _keys(text: str) -> set[str]:
    """Clean text is cut into sentences, so a row also leaks through one of its longer sentences."""
    return {text.strip(), *(each.written for each in sentences(text) if len(each.written) > 15)}
