"""The paper's features (section 4.2.1). Values in pairs are the original's and the candidate's."""

from collections.abc import Callable

import numpy as np

from csc.engines.distribution import Distribution
from csc.hanzi.similarity import shape_similarity, sound_similarity
from csc.postproc.features.feature import feature
from csc.postproc.proposals import Proposal

Measure = Callable[[Distribution, str], float]


def both(measure: Measure, distribution: Distribution, proposal: Proposal) -> list[float]:
    return [measure(distribution, char) for char in (proposal.original, proposal.candidate)]


def entropy(distribution: Distribution) -> float:
    likely = distribution.probabilities[distribution.probabilities > 0]
    return float(-(likely * np.log(likely)).sum())  # (4)


def _top_k(distribution: Distribution, char: str) -> float:
    return distribution.rank(char) + 1  # (2)


def _top_p(distribution: Distribution, char: str) -> float:
    probabilities = distribution.probabilities
    return float(probabilities[probabilities >= distribution.probability(char)].sum())  # (3)


@feature("first")
def pro(proposal: Proposal) -> list[float]:
    return both(Distribution.probability, proposal.first, proposal)


@feature("first")
def rank(proposal: Proposal) -> list[float]:
    return both(Distribution.rank, proposal.first, proposal)


@feature("first")
def top_k(proposal: Proposal) -> list[float]:
    return both(_top_k, proposal.first, proposal)


@feature("first")
def top_p(proposal: Proposal) -> list[float]:
    return both(_top_p, proposal.first, proposal)


@feature()
def sos(proposal: Proposal) -> list[float]:
    return [shape_similarity(proposal.original, proposal.candidate)]


@feature()
def sop(proposal: Proposal) -> list[float]:
    return [sound_similarity(proposal.original, proposal.candidate)]


@feature("first")
def uncertainty(proposal: Proposal) -> list[float]:
    return [entropy(proposal.first)]


@feature("embeddings")
def similarity(proposal: Proposal) -> list[float]:
    """Every other character is its own twin, with a cosine of 1."""
    original, candidate = proposal.embeddings
    cosine = original @ candidate / (np.linalg.norm(original) * np.linalg.norm(candidate) or 1)
    length = len(proposal.sentence)
    return [(length - 1 + float(cosine)) / length]  # (5)


@feature("again")
def re_estimate(proposal: Proposal) -> list[float]:
    measures = (Distribution.probability, Distribution.rank, _top_k, _top_p)
    return [value for measure in measures for value in both(measure, proposal.again, proposal)]
