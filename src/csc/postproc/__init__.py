"""Think Twice: drops a corrector's needless changes."""

from csc.postproc.bases import KnownAnswers, ProbabilityCorrector
from csc.postproc.features import DEFAULT_FEATURES, PAPER_FEATURES, Feature
from csc.postproc.proposals import Proposal
from csc.postproc.search import Search
from csc.postproc.think_twice import ThinkTwice

__all__ = [
    "DEFAULT_FEATURES",
    "PAPER_FEATURES",
    "Feature",
    "KnownAnswers",
    "ProbabilityCorrector",
    "Proposal",
    "Search",
    "ThinkTwice",
]
