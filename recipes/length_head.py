"""Gives a model a length head, and leaves the rest of it as it is. See docs/training.md.

The backbone is frozen, so its states are computed once and kept on disk, 3 KB a token. Run it
again to go on after an interruption.
"""

import argparse
from dataclasses import asdict
from itertools import islice
from math import log
from pathlib import Path

import numpy as np
import torch
import yaml
from lightning import LightningModule, Trainer, seed_everything
from torch.utils.data import DataLoader
from tqdm import tqdm

from csc.bundle import Bundle
from csc.data.datasets import TrainingSet
from csc.data.module import CorrectionData
from csc.data.sampler import EpochSampler
from csc.data.typos import PROFILES, TypoMaker, TypoSettings
from csc.models.length_head import LengthHead
from csc.models.losses import detection_loss
from csc.models.saved import load_miats, saved_weights, with_every_setting
from csc.models.settings import LengthHeadSettings

DATA = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
SETTINGS = LengthHeadSettings()
LEARNING_RATE = 1.5e-3


def store_states(model: Bundle, folder: Path, batches: int) -> list[Path]:
    files = [folder / f"{number}.pt" for number in range(batches)]
    if all(file.exists() for file in files):
        return files
    network = load_miats(model)
    stack = network.semantic.encoder.encoder
    stack.layer = stack.layer[: max(SETTINGS.reads)]
    data = CorrectionData(**DATA | {"typos": TypoSettings(**DATA["typos"])})
    data.setup("fit")
    typos = TypoMaker(data.typos, data.habits)
    examples = TrainingSet(data.examples, network.vocabulary, typos, 0, data.pair_noise)
    lengths = np.array([len(example.target) + 2 for example in data.examples])
    draws = EpochSampler(lengths, np.array(data.example_repeats), data.batch_tokens, data.seed)
    folder.mkdir(parents=True, exist_ok=True)
    for file, draw in zip(tqdm(files), islice(draws, batches), strict=True):
        if not file.exists():
            token_ids, _, _, signals = examples[draw]
            states = network.semantic(token_ids, token_ids != network.vocabulary.pad)
            layers = {number: states[number].half() for number in SETTINGS.reads}
            scratch = file.with_suffix(".tmp")
            torch.save({"token_ids": token_ids, "signals": signals, "layers": layers}, scratch)
            scratch.rename(file)
    return files


class HeadTask(LightningModule):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.head = LengthHead(width, SETTINGS)

    def training_step(self, batch: dict) -> torch.Tensor:
        token_ids, real = batch["token_ids"], batch["token_ids"] != 0
        logits = self.head([batch["layers"][at].float() for at in SETTINGS.reads], token_ids, real)
        return detection_loss(logits, batch["signals"], real) * len(real) / real.sum()

    def configure_optimizers(self) -> tuple:
        optimizer = torch.optim.AdamW(self.parameters(), weight_decay=0.1, fused=True)
        steps = self.trainer.estimated_stepping_batches
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer, LEARNING_RATE, steps, pct_start=0.05, anneal_strategy="linear"
        )
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a model folder")
    parser.add_argument("out", type=Path, help="the new model's folder")
    parser.add_argument("--states", type=Path, default=Path("runs/length-head/states"))
    parser.add_argument("--batches", type=int, default=3000)
    parser.add_argument("--epochs", type=int, default=3)
    args = parser.parse_args()
    model = Bundle(args.model, "model")
    files, description = store_states(model, args.states, args.batches), model.description()
    seed_everything(0)
    task = HeadTask(description["backbone_config"].get("hidden_size", 768))
    trainer = Trainer(
        max_epochs=args.epochs,
        accumulate_grad_batches=2,
        logger=False,
        enable_checkpointing=False,
    )
    trainer.fit(task, DataLoader(files, batch_size=None, shuffle=True, collate_fn=torch.load))
    # It has seen these errors far more often than writers make them.
    rarer = log(PROFILES["keyboard"].length_rate / DATA["typos"]["length_rate"])
    task.head.signals[-1].bias.data += rarer
    head = {f"length_head.{name}": value for name, value in task.head.state_dict().items()}
    description = with_every_setting(description)
    description["network"]["length_head"] = asdict(SETTINGS)
    # Its replacements are the same, so the filters of the model without the head serve it too.
    description["predecessors"] = [*description.get("predecessors", ()), description.pop("sha256")]
    del description["format_version"]
    Bundle(args.out, "model").write(description, model.weights() | saved_weights(description, head))


if __name__ == "__main__":
    main()
