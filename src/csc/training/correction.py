"""Trains and scores MIATS."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from csc.bundle import Bundle, fingerprint
from csc.data.batches import Batch
from csc.data.datasets import ScoringBatch
from csc.engines.pytorch import TorchEngine
from csc.engines.scorer import ModelScorer
from csc.errors import CscError, check_share
from csc.hanzi.glyphs import GlyphTable
from csc.inference.corrector import Corrector
from csc.metrics.tracker import CorrectionScores
from csc.models.losses import LossSettings, miats_losses
from csc.models.miats import Miats
from csc.models.opening import MiatsHandle
from csc.models.parts import miats_parts
from csc.models.saved import (
    DESCRIBED,
    describe,
    dropouts,
    load_trainable,
    saved_weights,
    with_every_setting,
)
from csc.models.settings import BackboneSettings, MiatsSettings
from csc.training import checkpoints
from csc.training.pretraining import load_tower
from csc.training.task import OptimizerSettings, Task


class MiatsTask(Task):
    def __init__(
        self,
        backbone: BackboneSettings = BackboneSettings(),
        network: MiatsSettings = MiatsSettings(),
        loss: LossSettings = LossSettings(),
        optimizer: OptimizerSettings = OptimizerSettings(),
        threshold: float = 0.5,
        suspicion: float = 0.0,
        glyph_table: str | None = None,
        pretrained_glyph: str | None = None,
        pretrained_pinyin: str | None = None,
        start_from: str | None = None,
    ) -> None:
        """MIATS.

        Args:
            backbone: The pretrained model behind the semantic tower.
            network: The network's shape.
            loss: The loss.
            optimizer: The optimizer.
            threshold: The least probability of an edit, in scoring and in the exported model.
            suspicion: Correcting skips the output layer where the error probability is lower.
            glyph_table: A table from `csc data glyphs`, in place of the shipped one.
            pretrained_glyph: A checkpoint of glyph pretraining to start that tower from.
            pretrained_pinyin: The same for the pinyin tower.
            start_from: A model folder to go on training, in place of `backbone` and `network`.
        """
        super().__init__(optimizer, locals())
        if start_from:
            self._open_model(Bundle(Path(start_from), "model"))
        else:
            loaded = self.open_backbone(backbone)
            self.description = describe(network, loaded)
            self.network = Miats(network, loaded.masked_lm, loaded.vocabulary).train()
            self.network.fill_tables(GlyphTable.load(glyph_table))
        self.description |= {
            "threshold": check_share("threshold", threshold),
            "suspicion": check_share("suspicion", suspicion),
        }
        self.loss_settings = loss
        if pretrained_glyph:
            load_tower(self.network.glyph, Path(pretrained_glyph))
        if pretrained_pinyin:
            load_tower(self.network.pinyin, Path(pretrained_pinyin))
        self.scores = CorrectionScores()
        self.filter_folder: str | None = None

    def _open_model(self, bundle: Bundle) -> None:
        with bundle.reading() as saved:
            self.network = load_trainable(bundle).train()
            self.description = with_every_setting({name: saved[name] for name in DESCRIBED})
        self.vocabulary = self.network.vocabulary
        if base := saved["delta_of"]:
            # The hub has all that a checkpoint lacks, so it need not depend on the folder.
            backbone = base | {"config": dropouts(saved)}
            self.arguments |= {
                "start_from": None,
                "network": saved["network"],
                "backbone": backbone,
            }

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        return miats_losses(self.network, *batch, self.loss_settings)

    def on_fit_start(self) -> None:
        # Autocast would convert the frozen weights again at every step.
        if self.trainer.precision == "bf16-mixed" and self.description["delta_of"]:
            for parameter in self.network.semantic.parameters():
                if not parameter.requires_grad:
                    parameter.data = parameter.data.to(torch.bfloat16)

    def start_correcting(self) -> None:
        """Scores go through the same steps as users' text, on the weights as they are now."""
        handle = MiatsHandle("this checkpoint", self.description)
        engine = TorchEngine(miats_parts(self.network), self.device)
        device = "cpu" if self.device.type == "cpu" else str(self.device)
        if self.filter_folder:
            handle.fingerprint = fingerprint(saved_weights(self.description, self._saved_state()))
        self.corrector = Corrector(ModelScorer(handle, device, engine), self.filter_folder)

    on_validation_start = on_test_start = on_predict_start = start_correcting

    def predict_step(self, batch: ScoringBatch, batch_index: int) -> list[str]:
        results = self.corrector.correct_batch(pair.source for pair in batch.pairs)
        return [result.target for result in results]

    def test_step(self, batch: ScoringBatch, batch_index: int) -> None:
        self.scores.update(batch.ids, batch.pairs, self.predict_step(batch, batch_index))

    def validation_step(self, batch: ScoringBatch, batch_index: int) -> None:
        self.log_losses("val", batch)
        self.test_step(batch, batch_index)

    def on_validation_epoch_end(self) -> None:
        self._log_scores("val")

    def on_test_epoch_end(self) -> None:
        self._log_scores("test")

    def _log_scores(self, stage: str) -> None:
        for name, value in self.scores.compute().items():
            # Every rank has the whole score already; the maximum leaves it exactly as it is.
            shown = name == "sentence/correction/f1"
            self.log(f"{stage}/{name}", value, prog_bar=shown, sync_dist=True, reduce_fx="max")
        self.scores.reset()

    def _saved_state(self) -> dict[str, Tensor]:
        return (
            self.network.own_state() if self.description["delta_of"] else self.network.state_dict()
        )

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        super().on_save_checkpoint(checkpoint)
        checkpoint[checkpoints.KEY]["model"] = self.description
        checkpoint["state_dict"] = {f"network.{name}": v for name, v in self._saved_state().items()}

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        saved = checkpoint[checkpoints.KEY].get("model", {})
        saved = saved and with_every_setting(saved)
        for name in ("network", "delta_of", "vocabulary"):
            if saved.get(name) != self.description[name]:
                raise CscError(
                    f"the checkpoint was saved with another {name.replace('delta_of', 'backbone')} "
                    "than these settings give; leave --config out to use the checkpoint's own"
                )
        checkpoint["state_dict"] = self.state_dict() | checkpoint["state_dict"]
