"""What the dictionary and the characters themselves say."""

from math import log, log1p

from csc.hanzi.shapes import shape_likeness
from csc.hanzi.sounds import character_sound_likeness
from csc.hanzi.words import best_split_score, word_counts, words_over
from csc.postproc.features.feature import feature
from csc.postproc.proposals import Proposal
from csc.text.han import PRONOUNS
from csc.text.scripts import to_simplified

_REACH = 4


def _versions(proposal: Proposal, text: str) -> list[tuple[str, int]]:
    return [proposal.around(text, char, _REACH) for char in (proposal.original, proposal.candidate)]


@feature()
def words(proposal: Proposal) -> list[float]:
    """Whether the change makes or breaks a word: the commonest and longest, before and after."""
    values = []
    for text, position in _versions(proposal, proposal.context):
        found = words_over(text, position)
        values.append(log1p(max((word_counts()[word] for word in found), default=0)))
        values.append(max(map(len, found), default=1))
    return values


@feature()
def word_gain(proposal: Proposal) -> list[float]:
    """How much likelier the text gets as a string of words: alone, and with adjoining changes."""
    gains = []
    for context in (proposal.sentence, proposal.context):
        before, after = (best_split_score(text) for text, _ in _versions(proposal, context))
        gains.append(after - before)
    return gains


@feature()
def neighbours(proposal: Proposal) -> list[float]:
    """Whether the base also changes an adjoining character, and how many others."""
    changed = [a != b for a, b in zip(proposal.sentence, proposal.context, strict=True)]
    return [
        any(changed[max(proposal.position - 1, 0) : proposal.position + 2]),
        log1p(sum(changed)),
    ]


@feature()
def likeness(proposal: Proposal) -> list[float]:
    """As a pinyin keyboard and the eye see the two characters."""
    original, candidate = proposal.original, proposal.candidate
    return [character_sound_likeness(original, candidate), shape_likeness(original, candidate)]


@feature()
def frequency(proposal: Proposal) -> list[float]:
    """Of each character as a word by itself."""
    return [log1p(word_counts().get(char, 0)) for char in (proposal.original, proposal.candidate)]


@feature()
def particles(proposal: Proposal) -> list[float]:
    """Swaps that follow rules of their own: among 的, 地 and 得, and among pronouns."""
    swapped = {proposal.original, proposal.candidate}
    return [swapped <= set("的地得"), swapped <= PRONOUNS]


@feature()
def particle_direction(proposal: Proposal) -> list[float]:
    """Writers put 的 for 地 or 得 far more often than the reverse."""
    original, candidate = proposal.original, proposal.candidate
    return [original == "的" and candidate in "地得", candidate == "的" and original in "地得"]


@feature()
def script(proposal: Proposal) -> list[float]:
    """Whether the candidate is the simplified form of a stray Traditional character."""
    return [to_simplified(proposal.original) == proposal.candidate]


@feature()
def surroundings(proposal: Proposal) -> list[float]:
    """How much text there is to judge by, and whether either character recurs with a neighbour."""
    sentence, at = proposal.sentence, proposal.position
    rest = f"{sentence[:at]}\n{sentence[at + 1 :]}"
    before, after = sentence[at - 1 : at] or "\0", sentence[at + 1 : at + 2] or "\0"
    chars = (proposal.original, proposal.candidate)
    return [log(len(sentence)), *(before + char in rest or char + after in rest for char in chars)]
