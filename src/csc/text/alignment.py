"""Lines up a corrector's free-form output with its input."""

from rapidfuzz.distance import Hamming, Levenshtein


def aligned(source: str, proposal: str) -> str:
    """`source` with those changes of `proposal` that swap characters one for one.

    Insertions and deletions are left out, and so are swaps that touch one, since these are part
    of a rewrite and their alignment is arbitrary.
    """
    # The hint makes the time grow with the number of changes instead of the length.
    steps = Levenshtein.opcodes(source, proposal, score_hint=16)
    if len(source) == len(proposal) and Hamming.distance(source, proposal) == len(
        steps.as_editops()
    ):
        return proposal
    tags = ["equal", *(step.tag for step in steps), "equal"]
    return "".join(
        proposal[step.dest_start : step.dest_end]
        if tags[index : index + 3] == ["equal", "replace", "equal"]
        else source[step.src_start : step.src_end]
        for index, step in enumerate(steps)
    )
