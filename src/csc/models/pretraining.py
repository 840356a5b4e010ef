"""The towers' pretraining (section 4.2): name the character from its glyphs, or from its pinyin."""

from typing import Any

import torch
from torch import Tensor, nn

from csc.errors import CscError
from csc.models.settings import POSITIONS, StackSettings
from csc.models.tower import Tower


class CharacterPredictor(nn.Module):
    """a tower's inputs [batch, length, ...] -> logits of the scored positions [n, vocabulary]"""

    def __init__(self, tower: Tower, vocabulary_size: int) -> None:
        super().__init__()
        self.tower = tower
        self.classifier = nn.Linear(tower.width, vocabulary_size)

    def forward(self, inputs: Tensor, real: Tensor, scored: Tensor) -> Tensor:
        return self.classifier(self.tower(inputs, real)[scored])


def has_shape_of(settings: StackSettings, config: Any) -> bool:
    ours = (settings.width, settings.heads, settings.feedforward)
    return ours == (config.hidden_size, config.num_attention_heads, config.intermediate_size)


@torch.no_grad()
def start_from_bert(tower: Tower, bert: Any) -> None:
    try:
        tower.transformer.copy_bert(bert.encoder.layer)
        tower.position.weight.copy_(bert.embeddings.position_embeddings.weight[:POSITIONS])
        tower.norm.load_state_dict(bert.embeddings.LayerNorm.state_dict())
    except AttributeError as error:
        raise CscError(f"the glyph tower cannot start from a {type(bert).__name__}") from error
