"""The prediction layer (section 3.2.4)."""

import torch
from torch import Tensor, nn

from csc.models.typo_bias import TypoBias


class OutputLayer(nn.Module):
    """H [n, width], typed token ids [n] -> logits [n, candidates]"""

    candidate_of_token: Tensor

    def __init__(
        self, transform: nn.Module, pretrained: nn.Linear, token_ids: list[int], typo_bias: bool
    ) -> None:
        """`token_ids` are the candidates; `pretrained` scores the whole vocabulary."""
        super().__init__()
        self.token_ids = token_ids
        self.transform = transform
        self.linear = nn.Linear(pretrained.in_features, len(token_ids))
        self.linear.load_state_dict(
            {name: value[token_ids] for name, value in pretrained.state_dict().items()}
        )
        self.typo_bias = TypoBias(pretrained.in_features, len(token_ids)) if typo_bias else None
        # Other tokens get the id just past the last candidate.
        candidate_of_token = torch.full((pretrained.out_features,), len(token_ids))
        candidate_of_token[token_ids] = torch.arange(len(token_ids))
        self.register_buffer("candidate_of_token", candidate_of_token, persistent=False)

    def forward(self, states: Tensor, typed: Tensor) -> Tensor:
        logits = self.linear(self.transform(states)).float()  # (13)
        if self.typo_bias is None:
            return logits
        return logits + self.typo_bias(states, self.candidate_of_token[typed])
