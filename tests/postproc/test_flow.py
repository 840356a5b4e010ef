"""The flow from a base's proposals to findings, before a judge whose verdicts are given."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from csc import CscError, Edit
from csc.postproc import PAPER_FEATURES, Search, ThinkTwice
from csc.postproc.bases import TextOnly
from csc.postproc.flow import Flow
from csc.postproc.resolver import resolve
from csc.postproc.search import PAPER_SEARCH
from csc.types import applied


class Given(Flow):
    threshold = 0.5

    def __init__(self, suggestion, verdicts=None, search=None):
        self.base, self.search = TextOnly(suggestion), search or Search()
        self.verdicts, self.judged_texts = verdicts or {}, []

    def judging(self, proposals):
        self.judged_texts += (proposal.sentence for proposal in proposals)
        return [self.verdicts.get(proposal.candidate, 0.9) for proposal in proposals]


def fixes(text, suggestion, verdicts=None, search=None):
    edits = Given(lambda _: suggestion, verdicts, search).correct(text).edits
    return [(edit.original, edit.replacement, edit.confidence) for edit in edits]


def test_the_halves_of_a_word_stand_or_fall_as_one_edit():
    pair = "坚持段练身提", "坚持锻炼身体"
    assert fixes(*pair, {"炼": 0.3, "体": 0.7}) == [("段练", "锻炼", 0.6), ("提", "体", 0.7)]
    assert fixes(*pair, {"炼": 0.05, "体": 0.7}) == [("提", "体", 0.7)]


def test_adjoining_fixes_that_can_stand_alone_are_one_edit_if_both_are_sure():
    pair = "天汽狠好", "天气很好"
    assert fixes(*pair, {"很": 0.6}) == [("汽狠", "气很", 0.6)]
    assert fixes(*pair, {"很": 0.4}) == [("汽", "气", 0.9)]


def test_the_papers_filter_judges_every_best_guess_by_itself():
    assert fixes("坚持段练", "坚持锻炼", {"炼": 0.3}, PAPER_SEARCH) == [("段", "锻", 0.9)]
    assert fixes("还有其它办法", "还有其他办法", search=PAPER_SEARCH) == [("它", "他", 0.9)]
    assert fixes("还有其它办法", "还有其他办法") == []
    for features in ("paper", ["paper"], PAPER_FEATURES):
        assert ThinkTwice(str, features).search == PAPER_SEARCH


@pytest.mark.parametrize(
    ("suggestion", "rules"),
    [
        ("今天天气很好，我们出门", ["wrong-character"]),
        ("今天天汽很好，我们要出门", ["missing-character"]),
        ("今天天汽好，我们出门", ["extra-character"]),
        ("今天天汽真是棒极了，我们出门", []),
        ("今天天汽很好!我们出门", []),
        ("", []),
    ],
)
def test_a_text_only_correctors_changes_are_proposed_unless_they_rewrite(suggestion, rules):
    assert [
        each.rule for each in Given(lambda _: suggestion).check("今天天汽很好，我们出门")
    ] == rules


def test_a_repeated_sentence_is_judged_once():
    flow = Given(lambda text: text.replace("汽", "气"))
    results = flow.correct_batch(["天汽好。天汽好。", "天汽好。"])
    assert [result.target for result in results] == ["天气好。天气好。", "天气好。"]
    assert flow.judged_texts == ["天汽好。"]


def options(*edits):
    return [[each.replacement for each in found.options] for found in resolve(edits, 0.5)]


def test_rival_explanations_of_one_spot_compete():
    replaced, deleted = Edit(1, 2, "为", "维", 0.6), Edit(1, 2, "为", "", 0.9)
    beside, further = Edit(2, 2, "", "保", 0.7), Edit(5, 6, "汽", "气", 0.6)
    assert options(replaced, deleted, further) == [["", "维"], ["气"]]
    assert options(deleted, beside) == [["", "为保"]]
    half, swap = Edit(0, 1, "任", "责", 0.99), Edit(0, 2, "任责", "责任", 0.7)
    assert options(half, swap) == [["责任"]]


@given(
    st.lists(
        st.tuples(
            st.integers(0, 8), st.integers(0, 2), st.text("甲乙", max_size=2), st.floats(0, 1)
        )
    )
)
def test_findings_never_overlap_and_their_options_share_their_span(rows):
    text = "天" * 10
    found = resolve([Edit(at, at + n, "天" * n, new, sure) for at, n, new, sure in rows], 0.5)
    applied(text, [each.options[0] for each in found])
    assert bool(found) == bool(rows)
    assert all((o.start, o.end) == (each.start, each.end) for each in found for o in each.options)


@pytest.mark.parametrize("spans", [[(0, 2), (1, 3)], [(1, 1), (1, 1)], [(0, 2), (1, 1)]])
def test_overlapping_edits_are_an_error(spans):
    with pytest.raises(CscError, match="overlap"):
        applied("天气好", [Edit(start, end, "", "很", 1) for start, end in spans])
