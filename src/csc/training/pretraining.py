"""Pretrains the glyph or the pinyin tower."""

from pathlib import Path
from typing import Any, Literal

from torch import Tensor
from torch.nn import functional

from csc.data.batches import Batch
from csc.data.datasets import ScoringBatch
from csc.errors import CscError, InputError
from csc.hanzi.glyphs import GlyphTable
from csc.models.glyph import GlyphTower
from csc.models.pinyin import PinyinTower
from csc.models.pretraining import CharacterPredictor, has_shape_of, start_from_bert
from csc.models.settings import BackboneSettings, StackSettings
from csc.models.tower import Tower
from csc.training import checkpoints
from csc.training.task import OptimizerSettings, Task


class TowerTask(Task):
    def __init__(
        self,
        tower: Literal["glyph", "pinyin"] = "glyph",
        stack: StackSettings = StackSettings(),
        backbone: BackboneSettings = BackboneSettings(),
        optimizer: OptimizerSettings = OptimizerSettings(),
        glyph_table: str | None = None,
    ) -> None:
        """Restores text from its glyphs, or from its pinyin.

        Args:
            tower: Which tower.
            stack: Its shape, which must be the same when it is loaded into MIATS.
            backbone: Gives the vocabulary, and the first weights of a glyph tower of its shape.
            optimizer: The optimizer.
            glyph_table: A table from `csc data glyphs`, in place of the shipped one.
        """
        super().__init__(optimizer, locals())
        loaded = self.open_backbone(backbone)
        self.reads_glyphs = tower == "glyph"
        network = GlyphTower(stack, self.vocabulary) if self.reads_glyphs else PinyinTower(stack)
        if isinstance(network, GlyphTower):
            network.set_images(GlyphTable.load(glyph_table))
            if has_shape_of(stack, loaded.masked_lm.config):
                start_from_bert(network, loaded.masked_lm.base_model)
        self.predictor = CharacterPredictor(network, len(self.vocabulary))

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        real, scored = (ids != self.vocabulary.pad for ids in (batch.token_ids, batch.target_ids))
        inputs = batch.token_ids if self.reads_glyphs else batch.pinyin_ids
        logits, labels = self.predictor(inputs, real, scored), batch.target_ids[scored]
        accuracy = (logits.argmax(-1) == labels).float().mean()
        return {"loss": functional.cross_entropy(logits, labels), "accuracy": accuracy}

    def validation_step(self, batch: ScoringBatch, batch_index: int) -> None:
        self.log_losses("val", batch)

    def test_step(self, batch: ScoringBatch, batch_index: int) -> None:
        self.log_losses("test", batch)

    def predict_step(self, *args: Any) -> None:
        raise CscError("a pretrained tower corrects nothing by itself: load it into MIATS")


def load_tower(tower: Tower | None, path: Path) -> None:
    """Gives `tower` the weights that pretraining left in the checkpoint at `path`."""
    state = checkpoints.part_of(checkpoints.load(path), "predictor.tower")
    shapes = {name: value.shape for name, value in state.items()}
    if tower is None or shapes != {name: v.shape for name, v in tower.state_dict().items()}:
        cause = (
            "does not hold a pretrained tower of the kind, shape and vocabulary of the network's"
        )
        raise InputError(path, None, cause)
    tower.load_state_dict(state)
