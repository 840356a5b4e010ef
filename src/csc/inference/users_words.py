"""Sets a text's edits against the user's dictionary."""

from collections.abc import Iterable
from dataclasses import replace

from csc.inference.names import looks_like_a_name
from csc.postproc.judge import Judging, confidences
from csc.rules.dictionary import Dictionary
from csc.types import Change, Edit

# Among many listed words, some correct text will resemble one by chance.
_SURE, _AGREES = 0.8, 0.5


def with_dictionary(
    text: str, edits: list[Edit], dictionary: Dictionary, judging: Judging, proposes: bool
) -> tuple[list[Edit], set[Edit]]:
    """The edits that stand, and those of them that may only resemble a listed word or name."""
    claims = [claim for claim in dictionary.claims(text) if proposes or not claim[1]]
    changing = [(stretch, proposal) for stretch, proposal in claims if proposal]
    agreed = {Change(edit.start, edit.end, edit.replacement): edit.confidence for edit in edits}
    ours, for_the_author = [], set()
    judged = confidences([proposal for _, proposal in changing], judging)
    for (stretch, proposal), confidence in zip(changing, judged, strict=True):
        edit, by_model = proposal.edit(confidence), agreed.get(proposal.change, 0)
        ours.append(replace(edit, confidence=max(confidence, by_model)))
        may_be_meant = confidence < _SURE or looks_like_a_name(stretch.replacement)
        if may_be_meant and not proposal.certain and by_model < _AGREES:
            for_the_author.add(ours[-1])
    return outside(edits, (stretch for stretch, _ in claims)) + ours, for_the_author


def outside(edits: Iterable[Edit], stretches: Iterable[Change]) -> list[Edit]:
    """Those that leave every stretch as it is."""
    characters, gaps = set[int](), set[int]()
    for start, end, _ in stretches:
        characters.update(range(start, end))
        gaps.update(range(start + 1, end))
    return [
        edit
        for edit in edits
        if edit.start not in gaps and characters.isdisjoint(range(edit.start, edit.end))
    ]
