"""The unit that features are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from csc.postproc.proposals import Evidence, Proposal

Compute = Callable[[Proposal], Sequence[float]]


@dataclass(frozen=True)
class Feature:
    """A fixed number of values about a proposal. `needs` names the evidence that it reads."""

    name: str
    compute: Compute
    needs: tuple[Evidence, ...] = ()


def feature(*needs: Evidence) -> Callable[[Compute], Feature]:
    return lambda compute: Feature(compute.__name__, compute, needs)
