"""What training MIATS and pretraining a tower have in common."""

import time
from dataclasses import dataclass, replace
from typing import Any

import torch
from lightning import LightningModule
from torch import Tensor

from csc.data.batches import Batch, collate, split_pair
from csc.data.datasets import ScoringBatch
from csc.models.backbone import Backbone, load_backbone
from csc.models.settings import BackboneSettings
from csc.text.vocabulary import Vocabulary
from csc.training import checkpoints


@dataclass
class OptimizerSettings:
    """AdamW, with a learning rate that rises, then falls linearly to zero.

    Args:
        learning_rate: The peak.
        warmup: Share of the steps over which it rises.
        weight_decay: On matrices only.
        minutes: Reach zero after this long, if the steps have not run out by then.
    """

    learning_rate: float = 8e-4
    warmup: float = 0.03
    weight_decay: float = 0.01
    minutes: float | None = None


class Task(LightningModule):
    """A network with its losses."""

    vocabulary: Vocabulary

    def __init__(self, optimizer: OptimizerSettings, arguments: dict[str, Any]) -> None:
        """`arguments` are the subclass's `locals()`, from which a checkpoint can rebuild it."""
        super().__init__()
        self.optimizer_settings = optimizer
        self.arguments = {k: v for k, v in arguments.items() if k not in ("self", "__class__")}

    def open_backbone(self, settings: BackboneSettings) -> Backbone:
        backbone = load_backbone(settings)
        self.vocabulary = backbone.vocabulary
        revision = backbone.origin.revision if backbone.origin else None
        self.arguments["backbone"] = replace(settings, revision=revision)
        return backbone

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """The figures to log. The one named `loss` is minimised."""
        raise NotImplementedError

    def training_step(self, batch: Batch, batch_index: int) -> Tensor:
        losses = self.losses(batch)
        for name, value in losses.items():
            self.log(f"train/{name}", value, prog_bar=name == "loss")
        return losses["loss"]

    def log_losses(self, stage: str, batch: ScoringBatch) -> None:
        pieces = [piece for pair in batch.pairs for piece in split_pair(pair)]
        tensors = Batch(*(tensor.to(self.device) for tensor in collate(pieces, self.vocabulary)))
        losses = {f"{stage}/{name}": value for name, value in self.losses(tensors).items()}
        self.log_dict(losses, batch_size=len(pieces), sync_dist=True)

    def transfer_batch_to_device(self, batch: Any, device: torch.device, index: int) -> Any:
        if isinstance(batch, ScoringBatch):
            return batch
        return super().transfer_batch_to_device(batch, device, index)

    def configure_optimizers(self) -> Any:
        settings = self.optimizer_settings
        trained = [parameter for parameter in self.parameters() if parameter.requires_grad]
        optimizer = torch.optim.AdamW(
            [
                {
                    "params": [p for p in trained if p.ndim > 1],
                    "weight_decay": settings.weight_decay,
                },
                {"params": [p for p in trained if p.ndim <= 1], "weight_decay": 0.0},
            ],
            lr=settings.learning_rate,
            betas=(0.9, 0.98),
        )
        steps = self.trainer.estimated_stepping_batches
        warmup = max(settings.warmup * steps, 1)
        last_step = time.monotonic()

        def minutes_spent() -> float:
            """By the first rank's clock. They are kept with the optimizer, and so resume."""
            nonlocal last_step
            before, last_step = last_step, time.monotonic()
            group = optimizer.param_groups[0]
            spent = group.get("minutes", 0.0) + (last_step - before) / 60
            group["minutes"] = self.trainer.strategy.broadcast(spent)
            return group["minutes"]

        def factor(step: int) -> float:
            time_left = 1 - minutes_spent() / settings.minutes if settings.minutes else 1
            steps_left = (steps - step) / max(steps - warmup, 1)
            return max(min((step + 1) / warmup, steps_left, time_left, 1), 0)

        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, factor)
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoints.stamp(checkpoint, type(self), self.arguments)
