"""Says where a character is missing, extra or out of order. It is not in the paper."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from csc.models.settings import LengthHeadSettings
from csc.types import SIGNALS

_ECHO_REACH = 4


class LengthHead(nn.Module):
    """some layers' states, each [batch, length, width] -> logits [batch, length, signals]"""

    def __init__(self, width: int, settings: LengthHeadSettings) -> None:
        super().__init__()
        inner = settings.width
        self.reads = settings.reads
        self.narrow = nn.Linear(len(settings.reads) * width, inner)
        self.echoes = nn.Linear(2 * _ECHO_REACH, inner, bias=False)
        self.blocks = nn.ModuleList(_Block(inner, settings.dropout) for _ in range(settings.layers))
        self.dropout = nn.Dropout(settings.dropout)
        self.signals = nn.Sequential(nn.LayerNorm(inner), nn.Linear(inner, len(SIGNALS)))

    def forward(self, layers: Sequence[Tensor], token_ids: Tensor, real: Tensor) -> Tensor:
        """token_ids and real [batch, length]"""
        offsets = [offset for offset in range(-_ECHO_REACH, _ECHO_REACH + 1) if offset]
        # Whether a character recurs nearby is plain in the ids, but hard to read from states.
        echoes = torch.stack([token_ids == _shifted(token_ids, offset) for offset in offsets], -1)
        states = self.dropout(self.narrow(torch.cat(tuple(layers), -1)))
        states = states + self.echoes(echoes.to(states.dtype))
        for block in self.blocks:
            states = states + block(states, real)
        return self.signals(states).float()


class _Block(nn.Module):
    """A gated layer over each state and its two neighbours."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.expand = nn.Linear(3 * width, 2 * width)
        self.contract = nn.Linear(width, width)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, real: Tensor) -> Tensor:
        own = self.norm(states) * real[..., None]
        gate, value = self.expand(torch.cat([_shifted(own, -1), own, _shifted(own, 1)], -1)).chunk(
            2, -1
        )
        return self.dropout(self.contract(functional.gelu(gate) * value))


def _shifted(values: Tensor, offset: int) -> Tensor:
    """At each position of axis 1, the value `offset` further on; zero past either end."""
    reach, length = abs(offset), values.shape[1]
    padded = functional.pad(values, (0, 0) * (values.ndim - 2) + (reach, reach))
    return padded.narrow(1, reach + offset, length)
