"""The transformer of eq. 2, 4 and 10."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from csc.models.settings import StackSettings

_NORM_EPSILON = 1e-12  # BERT's, whose weights these layers can take.


class TransformerLayer(nn.Module):
    """BERT's layer, except that attention may be narrower than the layer's input.

    With `identity_start` it normalises each block's input instead of its output and starts with
    both blocks at zero, so that it first passes its input through unchanged.
    """

    def __init__(self, width: int, settings: StackSettings, identity_start: bool) -> None:
        super().__init__()
        self.heads, self.norm_first = settings.heads, identity_start
        self.query_key_value = nn.Linear(width, 3 * settings.width)
        self.attention_output = nn.Linear(settings.width, width)
        self.attention_norm = nn.LayerNorm(width, _NORM_EPSILON)
        self.expand = nn.Linear(width, settings.feedforward)
        self.contract = nn.Linear(settings.feedforward, width)
        self.feedforward_norm = nn.LayerNorm(width, _NORM_EPSILON)
        self.dropout = nn.Dropout(settings.dropout)
        if identity_start:
            for parameter in (*self.attention_output.parameters(), *self.contract.parameters()):
                nn.init.zeros_(parameter)

    def forward(self, states: Tensor, real: Tensor) -> Tensor:
        """states [batch, length, width]; real [batch, length], false on padding."""
        if self.norm_first:
            states = states + self._attend(self.attention_norm(states), real)
            return states + self._feed_forward(self.feedforward_norm(states))
        states = self.attention_norm(states + self._attend(states, real))
        return self.feedforward_norm(states + self._feed_forward(states))

    def _attend(self, states: Tensor, real: Tensor) -> Tensor:
        packed = self.query_key_value(states).unflatten(-1, (3, self.heads, -1))
        query, key, value = packed.permute(2, 0, 3, 1, 4).unbind()
        # Written out because the fused kernel's backward pass is several times slower on a CPU.
        scores = query @ key.transpose(-1, -2) * query.shape[-1] ** -0.5
        weights = scores.masked_fill(~real[:, None, None], -torch.inf).softmax(-1)
        return self.dropout(self.attention_output((weights @ value).transpose(1, 2).flatten(2)))

    def _feed_forward(self, states: Tensor) -> Tensor:
        return self.dropout(self.contract(functional.gelu(self.expand(states))))


class Transformer(nn.Module):
    def __init__(self, width: int, settings: StackSettings, identity_start: bool = False) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            TransformerLayer(width, settings, identity_start) for _ in range(settings.layers)
        )

    def forward(self, states: Tensor, real: Tensor) -> Tensor:
        for layer in self.layers:
            states = layer(states, real)
        return states

    @torch.no_grad()
    def copy_bert(self, bert_layers: nn.ModuleList) -> None:
        """Takes the weights of a Hugging Face BERT's lowest layers."""
        sources = {
            "query_key_value": [f"attention.self.{part}" for part in ("query", "key", "value")],
            "attention_output": ["attention.output.dense"],
            "attention_norm": ["attention.output.LayerNorm"],
            "expand": ["intermediate.dense"],
            "contract": ["output.dense"],
            "feedforward_norm": ["output.LayerNorm"],
        }
        for layer, bert_layer in zip(self.layers, bert_layers, strict=False):
            for name, parameter in layer.named_parameters():
                block, kind = name.split(".")
                parts = [bert_layer.get_parameter(f"{part}.{kind}") for part in sources[block]]
                parameter.copy_(torch.cat(tuple(parts)))
