"""What a run leaves behind: its checkpoint, or its predictions."""

from datetime import timedelta
from itertools import count
from pathlib import Path
from typing import Any

from lightning import LightningModule, Trainer
from lightning.pytorch.callbacks import Callback, ModelCheckpoint
from lightning.pytorch.utilities import rank_zero_info
from tqdm import tqdm


def last_checkpoint(trainer: Trainer) -> Path:
    return Path(trainer.default_root_dir).resolve() / "last.ckpt"


class LastCheckpoint(ModelCheckpoint):
    def __init__(self, minutes: float = 5) -> None:
        """Keeps `last.ckpt` in the trainer's `default_root_dir`.

        Args:
            minutes: Time between saves. It is also saved when training ends, and on SIGTERM.
        """
        super().__init__(
            train_time_interval=timedelta(minutes=minutes),
            save_top_k=0,
            save_last=True,
            enable_version_counter=False,
        )

    def setup(self, trainer: Trainer, pl_module: LightningModule, stage: str) -> None:
        self.last = last_checkpoint(trainer)
        self.dirpath = str(self.last.parent)

    def state_dict(self) -> dict[str, Any]:
        """Nothing: there is no best checkpoint to remember, and a run's folder may move."""
        return {}

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        super().on_train_start(trainer, pl_module)
        resumed = trainer.ckpt_path and Path(trainer.ckpt_path).resolve() == self.last
        if trainer.is_global_zero and self.last.exists() and not resumed:
            names = (self.last.with_name(f"earlier-{number}.ckpt") for number in count(1))
            kept = self.last.rename(next(name for name in names if not name.exists()))
            rank_zero_info(f"Moved the checkpoint of an earlier run to {kept}")

    def on_train_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        trainer.save_checkpoint(self.last, weights_only=False)


class PredictionWriter(Callback):
    """Prints the corrected sentences in the order of the input, as `csc score` reads them."""

    def on_predict_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self.lines: dict[int, str] = {}
        batches = int(sum(trainer.num_predict_batches))
        self.progress = tqdm(total=batches, disable=None if trainer.is_global_zero else True)

    def on_predict_batch_end(
        self,
        trainer: Trainer,
        pl_module: LightningModule,
        outputs: Any,
        batch: Any,
        *_: Any,
        **__: Any,
    ) -> None:
        self.lines |= zip(batch.ids, outputs, strict=True)
        self.progress.update()

    def on_predict_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self.progress.close()
        for rank in range(trainer.world_size):
            self.lines |= trainer.strategy.broadcast(self.lines, rank)
        if trainer.is_global_zero:
            print(*(line for _, line in sorted(self.lines.items())), sep="\n")
