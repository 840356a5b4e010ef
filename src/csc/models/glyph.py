"""The glyph tower (section 3.1.1)."""

import torch
from torch import Tensor, nn

from csc.hanzi.glyphs import PIXELS, GlyphTable
from csc.models.settings import StackSettings
from csc.models.tower import Tower
from csc.text.vocabulary import Vocabulary


class GlyphTower(Tower):
    """token ids [batch, length] -> H^g [batch, length, width]"""

    images: Tensor
    image_rows: Tensor

    def __init__(self, settings: StackSettings, vocabulary: Vocabulary) -> None:
        super().__init__(settings)
        # Row 0 stays blank, for [CLS], [MASK] and word pieces.
        self.chars = [token for token in vocabulary.tokens if len(token) == 1]
        rows = {char: row for row, char in enumerate(self.chars, 1)}
        image_rows = torch.tensor([rows.get(token, 0) for token in vocabulary.tokens])
        self.register_buffer("image_rows", image_rows, persistent=False)
        self.register_buffer("images", torch.zeros(len(rows) + 1, PIXELS, dtype=torch.uint8))
        self.narrow = nn.Identity() if self.width == PIXELS else nn.Linear(PIXELS, self.width)

    def set_images(self, table: GlyphTable) -> None:
        drawn = dict(zip(table.chars, torch.from_numpy(table.images), strict=True))
        for row, char in enumerate(self.chars, 1):
            self.images[row] = drawn.get(char, 0)

    def embed(self, inputs: Tensor, position: Tensor) -> Tensor:
        pixels = self.images[self.image_rows[inputs]].to(position.dtype) / 255
        return self.narrow(pixels) + position  # (1)
