"""Tunes a model to a user's domain, and fits it a new filter."""

import logging
import random
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from lightning import Trainer, seed_everything

from csc.bundle import Bundle
from csc.data.domain import divide
from csc.data.locations import find_files
from csc.data.module import CorrectionData
from csc.data.readers import Contents, read, read_pairs
from csc.data.typos import PROFILES, TypoSettings
from csc.engines.devices import limit_torch_threads, resolve_device
from csc.errors import InputError
from csc.inference.corrector import Corrector
from csc.metrics.counts import score
from csc.models.opening import model_path
from csc.postproc import ThinkTwice
from csc.training.command import quieten
from csc.training.correction import MiatsTask
from csc.training.export import export
from csc.training.task import OptimizerSettings
from csc.types import Pair

_TOKENS = 500_000
_MOST_REPEATS = 5
_LEAST_LABELLED_SHARE = 0.15
_BATCH_TOKENS = 800
_LEARNING_RATE = 4e-4


def adapt(
    data: list[str],
    out: Path,
    test: list[str],
    profile: str,
    model: str | None,
    minutes: float,
    device: str,
    seed: int,
) -> dict[str, dict[str, Any]]:
    """Writes the model folder `out`, and gives the held-out scores `before` and `after`."""
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise InputError(out, None, "is not an empty folder; choose another")
    start = model_path(model)
    saved = Bundle(start, "model").description()
    device, typos = resolve_device(device), PROFILES[profile]
    test_pairs = [pair for path in find_files(test) for pair in read_pairs(path, "test")]
    domain = divide(map(read, find_files(data)), test_pairs, typos, random.Random(seed))
    out.mkdir(parents=True, exist_ok=True)  # A bad place should fail before the long part.
    if domain.leaked:
        _say(f"Dropped {domain.leaked:,} rows whose sentences are among the test pairs.")
    _say(f"Scoring on {len(domain.scoring):,} held-out sentences.")
    before = _scores(Corrector(start, device=device), domain.scoring)
    optimizer = OptimizerSettings(_LEARNING_RATE, minutes=minutes)
    seed_everything(seed, verbose=False)
    task = MiatsTask(start_from=str(start), optimizer=optimizer, suspicion=saved["suspicion"])
    _train(task, _DomainData(domain.training, typos, seed), device, minutes, out)
    _say("Fitting the filter.")
    ThinkTwice(out, device=device).fit(domain.filter).save(out)
    return {"before": before, "after": _scores(Corrector(out, device=device), domain.scoring)}


class _DomainData(CorrectionData):
    def __init__(self, contents: Contents, typos: TypoSettings, seed: int) -> None:
        super().__init__(
            typos=typos, pair_noise=0.5, mask_rate=0.1, batch_tokens=_BATCH_TOKENS, seed=seed
        )
        # With fresh typos, the pairs' sentences teach the domain and not just their own mistakes.
        targets = dict.fromkeys(pair.target for pair in contents.pairs)
        self.labelled = Contents(contents.pairs, list(targets))
        self.clean = Contents(clean=contents.clean)

    def setup(self, stage: str) -> None:
        labelled, clean = (
            sum(len(text) + 2 for text in (*part.clean, *(pair.target for pair in part.pairs)))
            for part in (self.labelled, self.clean)
        )
        share = max(labelled / (labelled + clean), _LEAST_LABELLED_SHARE * bool(labelled))
        self.take_training(
            (part, min(tokens / size, _MOST_REPEATS))
            for part, tokens, size in (
                (self.labelled, share * _TOKENS, labelled),
                (self.clean, (1 - share) * _TOKENS, clean),
            )
            if size
        )
        self.scored["val"] = []


def _train(task: MiatsTask, data: CorrectionData, device: str, minutes: float, out: Path) -> None:
    quieten()
    limit_torch_threads()
    logging.getLogger("lightning.pytorch").setLevel(logging.ERROR)
    kind, _, number = device.removesuffix("-fp32").partition(":")
    trainer = Trainer(
        accelerator=kind,
        devices=[int(number)] if number else 1,
        precision="bf16-mixed" if _has_bf16(kind) else 32,
        max_epochs=1,
        max_time=timedelta(minutes=minutes),
        gradient_clip_val=1.0,
        logger=False,
        enable_checkpointing=False,
        enable_model_summary=False,
        enable_progress_bar=sys.stderr.isatty(),
    )
    _say(f"Training, for at most {minutes:g} minutes.")
    with redirect_stdout(sys.stderr), TemporaryDirectory() as scratch:
        trainer.fit(task, data)
        trainer.save_checkpoint(checkpoint := Path(scratch, "last.ckpt"), weights_only=True)
        export(checkpoint, out)


def _has_bf16(kind: str) -> bool:
    """Without instructions for it, bf16 is slower than float32."""
    if kind == "cpu":
        return any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)
    return kind == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def _scores(corrector: Corrector, pairs: Sequence[Pair]) -> dict[str, Any]:
    results = corrector.correct_batch(pair.source for pair in pairs)
    return score(pairs, (result.target for result in results))


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
