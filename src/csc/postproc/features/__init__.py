"""The features of a proposal, by name."""

from collections.abc import Iterable

from csc.errors import CscError
from csc.postproc.features import estimates, lexical, paper
from csc.postproc.features.feature import Feature

BUILT_IN = {
    value.name: value
    for module in (paper, estimates, lexical)
    for value in vars(module).values()
    if isinstance(value, Feature)
}
PAPER_FEATURES = tuple(name for name, value in vars(paper).items() if isinstance(value, Feature))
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
