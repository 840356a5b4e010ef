"""The whole network of the paper's Figure 1."""

from typing import Any, NamedTuple

from torch import Tensor, nn

from csc.engines.masked_lm import split_masked_lm
from csc.errors import CscError
from csc.hanzi.glyphs import GlyphTable
from csc.models.decoder import Decoder
from csc.models.fusion import GatedFusion
from csc.models.glyph import GlyphTower
from csc.models.length_head import LengthHead
from csc.models.output import OutputLayer
from csc.models.pinyin import PinyinTower
from csc.models.semantic import SemanticTower, add_adapter
from csc.models.settings import MiatsSettings
from csc.models.tower import Tower
from csc.text.vocabulary import Vocabulary

# Not zero, where the cosine of the contrastive loss has no gradient.
_QUIET_STD = 1e-3


class Encoding(NamedTuple):
    states: Tensor
    """H of eq. 12, [batch, length, width], which `Miats.output` turns into logits."""
    error_logits: Tensor
    """[batch, length]"""
    semantic: Tensor
    """H^s"""
    sides: list[Tensor]
    """H^g and H^p"""
    signal_logits: Tensor | None
    """The length head's, [batch, length, signals]"""


class Miats(nn.Module):
    def __init__(self, settings: MiatsSettings, masked_lm: Any, vocabulary: Vocabulary) -> None:
        """Takes `masked_lm` apart. Call `fill_tables` or load saved weights before use."""
        super().__init__()
        self.vocabulary = vocabulary
        width = masked_lm.config.hidden_size
        encoder, head, last = split_masked_lm(masked_lm)
        self.semantic = SemanticTower(encoder)
        self.glyph = GlyphTower(settings.glyph, vocabulary) if settings.glyph else None
        self.pinyin = PinyinTower(settings.pinyin) if settings.pinyin else None
        towers = [tower for tower in (self.glyph, self.pinyin) if tower]
        self.widen = nn.ModuleList(
            _widening(tower, width, settings.start_as_backbone) for tower in towers
        )
        self.fusion = GatedFusion(width, 1 + len(towers))
        self.decoder = Decoder(width, settings.decoder, settings.start_as_backbone)
        self.output = OutputLayer(
            head if settings.start_as_backbone else nn.Identity(),
            last,
            vocabulary.han_ids if settings.han_only else list(range(len(vocabulary))),
            settings.typo_bias,
        )
        self.length_head = None
        if settings.length_head:
            if not {*settings.length_head.reads} <= {
                *range(masked_lm.config.num_hidden_layers + 1)
            }:
                raise CscError("length_head.reads names a layer that the backbone lacks")
            self.length_head = LengthHead(width, settings.length_head)
        if settings.start_as_backbone:
            self.fusion.open_first_gate()
        if settings.lora_rank:
            add_adapter(encoder, settings.lora_rank)
        if settings.lora_rank and settings.start_as_backbone:
            add_adapter(head, settings.lora_rank)
            self.output.linear.weight.requires_grad_(False)

    def fill_tables(self, glyphs: GlyphTable) -> None:
        if self.glyph:
            self.glyph.set_images(glyphs)
        if self.output.typo_bias:
            self.output.typo_bias.describe(
                [self.vocabulary.tokens[index] for index in self.output.token_ids]
            )

    def forward(self, token_ids: Tensor, pinyin_ids: Tensor) -> Encoding:
        """token_ids [batch, length], pinyin_ids [batch, length, 3]"""
        real = token_ids != self.vocabulary.pad
        *_, semantic = layers = self.semantic(token_ids, real)
        fed = ((self.glyph, token_ids), (self.pinyin, pinyin_ids))
        narrow = [tower(inputs, real) for tower, inputs in fed if tower]
        sides = [widen(states) for widen, states in zip(self.widen, narrow, strict=True)]
        states, error_logits = self.decoder(self.fusion([semantic, *sides]), real)
        head = self.length_head
        signals = head([layers[at] for at in head.reads], token_ids, real) if head else None
        return Encoding(states, error_logits, semantic, sides, signals)

    def own_state(self) -> dict[str, Tensor]:
        """The state that did not come frozen with the backbone."""
        frozen = {name for name, value in self.named_parameters() if not value.requires_grad}
        return {name: value for name, value in self.state_dict().items() if name not in frozen}


def _widening(tower: Tower, width: int, quiet: bool) -> nn.Module:
    if tower.width == width and not quiet:
        return nn.Identity()
    linear = nn.Linear(tower.width, width, bias=False)
    if quiet:
        nn.init.normal_(linear.weight, std=_QUIET_STD)
    return linear
