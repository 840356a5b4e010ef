"""Makes the masked LM that a network starts from."""

from dataclasses import dataclass
from typing import Any

from transformers import AutoConfig, AutoModelForMaskedLM

from csc.engines.hub import Checkout, checkout
from csc.engines.masked_lm import ATTENTION, load_masked_lm
from csc.hanzi.glyphs import GlyphTable
from csc.models.settings import BackboneSettings
from csc.text.vocabulary import SPECIAL_TOKENS, Vocabulary


@dataclass
class Backbone:
    masked_lm: Any
    vocabulary: Vocabulary
    origin: Checkout | None


def load_backbone(settings: BackboneSettings) -> Backbone:
    if settings.name is None:
        vocabulary = Vocabulary([*SPECIAL_TOKENS, *GlyphTable.load().chars])
        config = {"model_type": "bert", "vocab_size": len(vocabulary)} | settings.config
        return Backbone(blank_masked_lm(config), vocabulary, None)
    origin = checkout(settings.name, settings.revision)
    return Backbone(load_masked_lm(origin, **settings.config), origin.vocabulary(), origin)


def blank_masked_lm(config: dict[str, Any]) -> Any:
    return AutoModelForMaskedLM.from_config(AutoConfig.for_model(**config), **ATTENTION)
