"""The features of a proposal, by name."""

from collections.abc import Iterable
from types import ModuleType

from csc.errors import CscError
from csc.postproc.features import estimates, lexical, paper, spans
from csc.postproc.features.feature import Feature


def _defined_in(*modules: ModuleType) -> dict[str, Feature]:
    values = (value for module in modules for value in vars(module).values())
    return {value.name: value for value in values if isinstance(value, Feature)}


BUILT_IN = _defined_in(paper, estimates, lexical)
"""Those of one character that the base proposes."""
RULE_FEATURES = _defined_in(spans)
PAPER_FEATURES = tuple(_defined_in(paper))
DEFAULT_FEATURES = (
    "sos",
    "sop",
    "uncertainty",
    "log_pro",
    "masked",
    "words",
    "word_gain",
    "neighbours",
    "likeness",
    "frequency",
    "other_suspects",
    "particles",
    "particle_direction",
    "script",
    "surroundings",
)
PRESETS = {"paper": PAPER_FEATURES, "default": DEFAULT_FEATURES}


def resolve_features(wanted: str | Iterable[str | Feature]) -> list[Feature]:
    """`wanted` holds features, their names, or the names of presets."""
    found: dict[str, Feature] = {}
    for item in [wanted] if isinstance(wanted, str) else wanted:
        if isinstance(item, Feature):
            found[item.name] = item
        elif item in PRESETS or item in BUILT_IN:
            found |= {name: BUILT_IN[name] for name in PRESETS.get(item, [item])}
        else:
            raise CscError(
                f"unknown feature {item!r}: the built-in ones are {', '.join(BUILT_IN)}, and a "
                "filter with one of your own loads with ThinkTwice.load(..., features=[yours])"
            )
    if not found:
        raise CscError("a filter needs at least one feature")
    return list(found.values())
