"""Decides which sentences share a batch, and in what order batches come."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from torch.utils.data import DataLoader, DistributedSampler


class Draw(NamedTuple):
    seed: str
    """Of this batch's typos and masks, which therefore do not depend on workers or resuming."""
    indices: list[int]


class EpochSampler(DistributedSampler[Draw]):
    """Batches of about `batch_tokens` tokens from sentences of like length, dealt out to ranks.

    A sentence shows `repeats` times an epoch; a fraction is a chance. Every epoch and rank has the
    same number of batches. Lightning calls `set_epoch`, and leaves a `DistributedSampler` alone.
    """

    def __init__(
        self,
        lengths: np.ndarray,
        repeats: np.ndarray,
        batch_tokens: int,
        seed: int,
        rank: int = 0,
        ranks: int = 1,
    ) -> None:
        super().__init__(lengths, ranks, rank, seed=seed)  # type: ignore[arg-type]
        self.lengths, self.repeats = lengths, repeats
        batches = min(lengths @ repeats / batch_tokens, repeats.sum())
        self.num_samples = int(np.ceil(batches / ranks))
        self.skip = 0

    def __iter__(self) -> Iterator[Draw]:
        rng = np.random.default_rng([self.seed, self.epoch])
        batches = self.num_samples * self.num_replicas
        shown = np.floor(self.repeats + rng.random(len(self.repeats))).astype(int)
        indices = rng.permutation(np.repeat(np.arange(len(shown)), shown))
        if (lacking := batches - len(indices)) > 0:
            extra = rng.choice(len(shown), lacking, p=self.repeats / self.repeats.sum())
            indices = np.concatenate([indices, extra])
        indices = indices[np.argsort(self.lengths[indices], kind="stable")]
        groups = np.split(indices, _even_cuts(self.lengths[indices], batches))
        for number in rng.permutation(batches)[self.rank :: self.num_replicas][self.skip :]:
            yield Draw(f"{self.seed}/{self.epoch}/{number}", groups[number].tolist())


def _even_cuts(lengths: np.ndarray, parts: int) -> np.ndarray:
    """Where to cut `lengths` into `parts` runs of about equal sum, none of them empty."""
    ends, steps = np.cumsum(lengths), np.arange(1, parts)
    cuts = np.searchsorted(ends, ends[-1] * steps / parts, side="right")
    return np.maximum.accumulate(np.clip(cuts - steps, 0, len(lengths) - parts)) + steps


class ResumableLoader(DataLoader[Any]):
    """Counts the batches it has served, so that a resumed epoch goes on where it was."""

    sampler: EpochSampler
    _epoch = 0
    _served = 0
    _resuming = False

    def __iter__(self) -> Iterator[Any]:  # type: ignore[override]
        # A generator, so that this runs only once Lightning has set the epoch.
        if not (self._resuming and self._epoch == self.sampler.epoch):
            self._epoch, self._served = self.sampler.epoch, 0
        self._resuming, self.sampler.skip = False, self._served
        for batch in super().__iter__():
            self._served += 1
            yield batch

    def state_dict(self) -> dict[str, int]:
        return {"epoch": self._epoch, "served": self._served}

    def load_state_dict(self, state: dict[str, int]) -> None:
        self._epoch, self._served, self._resuming = state["epoch"], state["served"], True
