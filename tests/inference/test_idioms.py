import pytest

from csc import Correction, Edit
from csc.inference.idioms import with_idioms


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("他迫不急待地走了", "他迫不及待地走了"),
        ("大家一愁莫展", "大家一筹莫展"),
        ("他迫不及待地走了", "他迫不及待地走了"),
        ("这是一心一意的事", "这是一心一意的事"),
        ("他们一见如此就走了", "他们一见如此就走了"),
    ],
)
def test_an_idiom_with_one_wrong_character(source, target):
    assert Correction.from_edits(source, with_idioms(source, [])).target == target


def test_a_surer_candidate_keeps_its_place():
    sure = [Edit(2, 3, "急", "及", 0.99)]
    assert with_idioms("迫不急待", sure) == sure
