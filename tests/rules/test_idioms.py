import pytest

from csc import Correction, Edit
from csc.inference.idioms import idiom_fixes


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
    assert Correction.from_edits(source, idiom_fixes(source, [])).target == target


def test_an_unlike_character_is_fixed_only_if_the_model_thought_of_it():
    text = "两人的性格截然不容"
    assert idiom_fixes(text, []) == []
    assert idiom_fixes(text, [Edit(8, 9, "容", "同", 0.3)]) == [Edit(8, 9, "容", "同", 0.8)]
