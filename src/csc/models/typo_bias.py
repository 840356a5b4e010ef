"""A learned bias on each candidate, by how it sounds and looks beside the typed character.

It is not in the paper. It tells the model from the first step what a typo looks like.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from csc.hanzi.characters import LOOKALIKES, character
from csc.hanzi.pinyin import readings
from csc.hanzi.shapes import TWINS, Shape
from csc.hanzi.sounds import Sound, sound_likeness

_READINGS = 3
_SYLLABLES = 512  # Mandarin has about 420. A fixed size keeps saved models loadable.

# Above `Sound.SAME`: the two usual readings agree, and then so do their tones.
_SOUND_STARTS = (0.0, 1.5, 2.0, 3.0, 2.5, 4.0, 4.5)
_SHAPE_STARTS = (0.0, 1.5, 1.5, 2.5)
_UNCHANGED_START = 6.0
UNCHANGED = len(_SOUND_STARTS) * len(Shape)


class TypoBias(nn.Module):
    """states [n, width], typed candidate ids [n] -> bias [n, candidates]

    A typed id equal to the number of candidates stands for a token that is not one of them.
    """

    syllables: Tensor
    tones: Tensor
    sounds: Tensor
    cores: Tensor
    lookalikes: Tensor

    def __init__(self, width: int, candidates: int) -> None:
        super().__init__()
        rows = candidates + 1
        self.register_buffer("syllables", torch.zeros(rows, _READINGS, dtype=torch.int32))
        self.register_buffer("tones", torch.zeros(rows, dtype=torch.uint8))
        self.register_buffer("sounds", torch.zeros(_SYLLABLES, _SYLLABLES, dtype=torch.uint8))
        self.register_buffer("cores", torch.zeros(rows, dtype=torch.int32))
        self.register_buffer("lookalikes", torch.zeros(rows, LOOKALIKES, dtype=torch.int32))
        # The bias of a class depends on the context, so "unchanged" works as a copy gate.
        self.by_class = nn.Linear(width, UNCHANGED + 1)
        starts = [sound + shape for sound in _SOUND_STARTS for shape in _SHAPE_STARTS]
        with torch.no_grad():
            self.by_class.weight.zero_()
            self.by_class.bias.copy_(torch.tensor([*starts, _UNCHANGED_START]))

    def describe(self, candidates: Sequence[str]) -> None:
        """Fills the tables. They are saved, so a model outlives changes to their sources."""
        ids = {char: index for index, char in enumerate(candidates)}
        syllable_ids: dict[str, int] = {}
        core_ids: dict[str, int] = {}
        syllables, tones, cores, lookalikes = (
            table.numpy() for table in (self.syllables, self.tones, self.cores, self.lookalikes)
        )
        lookalikes[:] = len(candidates)
        for row, char in enumerate(candidates):
            spoken = readings(char) if len(char) == 1 else ()
            distinct = list(dict.fromkeys(reading.syllable for reading in spoken))
            for column, syllable in enumerate(distinct[:_READINGS]):
                syllables[row, column] = syllable_ids.setdefault(syllable, len(syllable_ids) + 1)
            tones[row] = spoken[0].tone if spoken else 0
            if (facts := character(char)).core:
                cores[row] = core_ids.setdefault(facts.core, len(core_ids) + 1)
                lookalikes[row] = [ids.get(other, len(candidates)) for other in facts.lookalikes]
        known = slice(1, len(syllable_ids) + 1)
        likeness = [[sound_likeness(one, other) for other in syllable_ids] for one in syllable_ids]
        self.sounds[known, known] = torch.from_numpy(np.array(likeness, np.uint8))

    def forward(self, states: Tensor, typed: Tensor) -> Tensor:
        return self.by_class(states).float().gather(1, self.classes(typed))

    def classes(self, typed: Tensor) -> Tensor:
        """[n] -> [n, candidates]"""
        classes = self._sound_levels(typed) * len(Shape) + self._shape_levels(typed)
        return classes.scatter(1, typed[:, None], UNCHANGED)[:, :-1].long()

    def _sound_levels(self, typed: Tensor) -> Tensor:
        syllables = self.syllables.long()
        to_syllable = self.sounds[syllables[typed]].amax(1)
        levels = to_syllable.T[syllables].amax(1).T
        same_usual = (self.syllables[typed, :1] == self.syllables[:, 0]) & (levels == Sound.SAME)
        same_tone = same_usual & (self.tones[typed, None] == self.tones)
        return levels + same_usual + same_tone

    def _shape_levels(self, typed: Tensor) -> Tensor:
        levels = ((self.cores[typed, None] == self.cores) & (self.cores > 0)).to(torch.uint8)
        lookalikes = self.lookalikes[typed].long()
        levels = levels.scatter(1, lookalikes[:, TWINS:], int(Shape.LOOKALIKE))
        return levels.scatter(1, lookalikes[:, :TWINS], int(Shape.TWIN))
