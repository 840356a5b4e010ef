"""What the glyph and pinyin towers share."""

from torch import Tensor, nn

from csc.models.settings import POSITIONS, StackSettings
from csc.models.transformer import Transformer

EMBEDDING_STD = 0.02


def embedding(rows: int, width: int) -> nn.Embedding:
    table = nn.Embedding(rows, width)
    nn.init.normal_(table.weight, std=EMBEDDING_STD)
    return table


class Tower(nn.Module):
    """Embeds its input, then runs a transformer over it."""

    def __init__(self, settings: StackSettings) -> None:
        super().__init__()
        self.width = settings.width
        self.position = embedding(POSITIONS, settings.width)
        self.norm = nn.LayerNorm(settings.width)
        self.transformer = Transformer(settings.width, settings)

    def embed(self, inputs: Tensor, position: Tensor) -> Tensor:
        raise NotImplementedError

    def forward(self, inputs: Tensor, real: Tensor) -> Tensor:
        """inputs [batch, length, ...] -> [batch, length, width]"""
        embedded = self.embed(inputs, self.position.weight[: inputs.shape[1]])
        return self.transformer(self.norm(embedded), real)  # (2), (4)
