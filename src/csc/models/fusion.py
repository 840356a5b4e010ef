"""Gated fusion of the towers (section 3.1.4)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

_OPEN = 6.0  # σ(6) = 0.998


class GatedFusion(nn.Module):
    """towers' outputs, each [batch, length, width] -> H [batch, length, width]"""

    def __init__(self, width: int, towers: int) -> None:
        super().__init__()
        self.gates = nn.Linear(width, towers)

    @torch.no_grad()
    def open_first_gate(self) -> None:
        self.gates.weight.zero_()
        self.gates.bias.zero_()
        self.gates.bias[0] = _OPEN

    def forward(self, towers: Sequence[Tensor]) -> Tensor:
        gates = self.gates(sum(towers)).sigmoid().split(1, -1)  # (6)-(8)
        first, *others = (gate * tower for gate, tower in zip(gates, towers, strict=True))
        return sum(others, first)  # (9)
