"""的, 地 and 得 for one another."""

from collections.abc import Sequence
from typing import ClassVar

from csc.postproc.proposals import Proposal, Reading
from csc.rules.rule import Rule


class Particle(Rule):
    id = "particle"
    message: ClassVar = {"en": "的, 地 or 得 for one another", "zh": "“的、地、得”混用"}
    wrong, right = "孩子们高高兴兴的跑出了教室。", "孩子们高高兴兴地跑出了教室。"

    def propose(self, sentences: Sequence[Reading]) -> list[list[Proposal]]:
        return list(map(self.from_model, sentences))
