"""The pinyin tower (section 3.1.2)."""

from torch import Tensor

from csc.hanzi.pinyin import FINALS, INITIALS, TONES
from csc.models.settings import StackSettings
from csc.models.tower import Tower, embedding


class PinyinTower(Tower):
    """initial, final and tone ids [batch, length, 3] -> H^p [batch, length, width]"""

    def __init__(self, settings: StackSettings) -> None:
        super().__init__(settings)
        self.initial = embedding(len(INITIALS) + 1, settings.width)
        self.final = embedding(len(FINALS) + 1, settings.width)
        self.tone = embedding(TONES + 1, settings.width)

    def embed(self, inputs: Tensor, position: Tensor) -> Tensor:
        initial, final, tone = inputs.unbind(-1)
        return (self.initial(initial) + self.final(final) + self.tone(tone) + position) / 4  # (3)
