"""The sentences of a run, served a batch at a time."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from torch.utils.data import Dataset

from csc.data.batches import Batch, collate, split_pair
from csc.data.sampler import Draw
from csc.data.typos import TypoMaker
from csc.text.differences import differences
from csc.text.vocabulary import Vocabulary
from csc.types import Pair, applied, overlap


class Example(NamedTuple):
    source: str | None
    """None for clean text, whose typos are made when it is drawn."""
    target: str


@dataclass
class TrainingSet(Dataset[Batch]):
    examples: list[Example]
    vocabulary: Vocabulary
    typos: TypoMaker
    mask_rate: float
    pair_noise: float

    def __getitem__(self, draw: Draw) -> Batch:
        rng = random.Random(draw.seed)
        pairs = [self._pair(self.examples[index], rng) for index in draw.indices]
        return collate(pairs, self.vocabulary, self.mask_rate, rng)

    def _pair(self, example: Example, rng: random.Random) -> Pair:
        source, target = example
        if source is None:
            source = self.typos.mistype(target, rng)
        elif rng.random() < self.pair_noise:
            real = differences(target, source)
            made = differences(target, self.typos.mistype(target, rng))
            apart = (change for change in made if not any(overlap(change, r) for r in real))
            source = applied(target, [*real, *apart])
        return split_pair(Pair(source, target))[0]  # Extra characters may have made it too long.


@dataclass
class ScoringBatch:
    """Whole pairs as text, since they are scored through the same steps as users' text."""

    ids: list[int]
    pairs: list[Pair]


@dataclass
class ScoringSet(Dataset[ScoringBatch]):
    pairs: list[Pair]
    batches: list[list[int]]

    def __len__(self) -> int:
        return len(self.batches)

    def __getitem__(self, number: int) -> ScoringBatch:
        ids = self.batches[number]
        return ScoringBatch(ids, [self.pairs[index] for index in ids])
