"""What shape a network has. The defaults are those of the shipped model's first stage."""

from dataclasses import dataclass, field
from typing import Any, Self

from csc.errors import CscError
from csc.text.sentences import MAX_LENGTH

POSITIONS = MAX_LENGTH + 2


@dataclass
class StackSettings:
    """A stack of transformer layers.

    Args:
        layers: How many layers.
        width: A tower's hidden size; for the decoder, the size of its attention.
        heads: Attention heads.
        feedforward: Inner size of the feed-forward block.
        dropout: Dropout after attention and feed-forward.
    """

    layers: int = 1
    width: int = 128
    heads: int = 2
    feedforward: int = 256
    dropout: float = 0.0

    def __post_init__(self) -> None:
        if self.heads < 1 or self.width % self.heads:
            raise CscError(f"a width of {self.width} does not divide into {self.heads} heads")


@dataclass
class LengthHeadSettings:
    """The head that says where a character is missing, extra or out of order.

    Args:
        reads: The backbone's layers whose states it reads, from 1.
        layers: How many layers it has.
        width: Their size.
        dropout: Dropout after each.
    """

    reads: list[int] = field(default_factory=lambda: [6, 8])
    layers: int = 2
    width: int = 256
    dropout: float = 0.1


@dataclass
class BackboneSettings:
    """The pretrained model behind the semantic tower.

    Args:
        name: A BERT-shaped masked LM on the Hugging Face hub or in a folder. With null, a BERT
            with random weights and the shipped vocabulary.
        revision: Its commit on the hub. A checkpoint records the one that it was trained on.
        config: Overrides for its Hugging Face configuration.
    """

    name: str | None = "google-bert/bert-base-chinese"
    config: dict[str, Any] = field(default_factory=dict)
    revision: str | None = None


@dataclass
class MiatsSettings:
    """The network.

    Args:
        glyph: The glyph tower, or null for none.
        pinyin: The pinyin tower, or null for none.
        decoder: The decoder's transformer.
        lora_rank: Rank of a LoRA adapter on a frozen backbone; 0 trains the whole backbone.
        start_as_backbone: Keep the backbone's output layer, and start from its predictions.
        han_only: Predict only the Han characters of the vocabulary.
        typo_bias: Bias each candidate by how it sounds and looks beside the typed character.
        length_head: A head for missing, extra and swapped characters, or null for none.
    """

    glyph: StackSettings | None = field(default_factory=StackSettings)
    pinyin: StackSettings | None = field(default_factory=StackSettings)
    decoder: StackSettings = field(default_factory=lambda: StackSettings(1, 256, 4, 768))
    lora_rank: int = 32
    start_as_backbone: bool = True
    han_only: bool = True
    typo_bias: bool = True
    length_head: LengthHeadSettings | None = None

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> Self:
        stacks: dict[str, Any] = {
            name: saved[name] and StackSettings(**saved[name])
            for name in ("glyph", "pinyin", "decoder")
        }
        if head := saved.get("length_head"):
            stacks["length_head"] = LengthHeadSettings(**head)
        return cls(**saved | stacks)
