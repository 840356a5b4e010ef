"""Filters and the rules' panels, as folders."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from csc.bundle import Bundle
from csc.postproc.examiner import HubModel
from csc.postproc.features import RULE_FEATURES, Feature, resolve_features
from csc.postproc.panel import Panel, by_cost
from csc.postproc.search import Search

TEXT_ONLY_FILTER = Path(__file__).parent / "text_only_filter"
RULE_PANELS = Bundle(Path(__file__).parent / "rule_panels", "panels")


class FittedFor(NamedTuple):
    name: str
    fingerprint: str

    @property
    def is_text_only(self) -> bool:
        return self.fingerprint == "text-only"


@dataclass(frozen=True)
class SavedFilter:
    base: FittedFor
    reference: HubModel
    features: list[Feature]
    search: Search
    threshold: float
    error_rate: float
    panel: Panel

    def write(self, folder: Path) -> None:
        description = {
            "base": self.base._asdict(),
            "reference": self.reference._asdict(),
            "features": [feature.name for feature in self.features],
            "search": asdict(self.search),
            "threshold": self.threshold,
            "error_rate": self.error_rate,
        }
        Bundle(folder, "filter").write(description, self.panel.arrays())

    @classmethod
    def read(cls, folder: Path, own_features: Iterable[Feature]) -> Self:
        bundle, own = Bundle(folder, "filter"), {each.name: each for each in own_features}
        with bundle.reading() as saved:
            base, search = FittedFor(**saved["base"]), Search(**saved["search"])
            features = resolve_features(own.get(name, name) for name in saved["features"])
            groups = by_cost(features, search.skip_clear_cases and not base.is_text_only)
            panel = Panel.from_arrays(*groups, bundle.weights())
            decision = saved["threshold"], saved["error_rate"]
            return cls(base, HubModel(**saved["reference"]), features, search, *decision, panel)


def write_rule_panels(panels: Mapping[str, Panel], bundle: Bundle = RULE_PANELS) -> None:
    names = {name: [f.name for f in (*each.free, *each.costly)] for name, each in panels.items()}
    arrays = {f"{name}/{k}": v for name, each in panels.items() for k, v in each.arrays().items()}
    bundle.write({"panels": names}, arrays)


@cache
def rule_panels() -> dict[str, Panel]:
    """They judge all that is not one of the base's characters, and so serve every filter."""
    arrays = RULE_PANELS.weights()
    return {
        name: Panel.from_arrays(
            *by_cost([RULE_FEATURES[feature] for feature in features]),
            {k.partition("/")[2]: v for k, v in arrays.items() if k.startswith(f"{name}/")},
        )
        for name, features in RULE_PANELS.description()["panels"].items()
    }
