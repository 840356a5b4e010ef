"""Think Twice: drops a corrector's needless changes."""

from csc.postproc.bases import ProbabilityCorrector, Proposals
from csc.postproc.features import DEFAULT_FEATURES, PAPER_FEATURES, Feature
from csc.postproc.proposals import Proposal, Search
from csc.postproc.think_twice import ThinkTwice

__all__ = [
    "DEFAULT_FEATURES",
    "PAPER_FEATURES",
    "Feature",
    "ProbabilityCorrector",
    "Proposal",
    "Proposals",
    "Search",
    "ThinkTwice",
]
