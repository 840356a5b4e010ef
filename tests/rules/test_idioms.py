import pytest

from csc.postproc.proposals import Proposal, Reading
from csc.rules.wrong_character.idioms import misspelt_idioms
from csc.types import applied


def fixed(text, *proposals):
    found = misspelt_idioms(Reading(text, list(proposals), [], {}, None))
    return applied(text, (change for change, _ in found))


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
def test_an_idiom_with_one_wrong_character(corrector, source, target):
    assert fixed(source) == target
    assert source == target or corrector.correct(source).target == target


def test_an_unlike_character_is_fixed_only_if_the_model_thought_of_it():
    text = "两人的性格截然不容"
    assert fixed(text) == text
    assert fixed(text, Proposal(text, 8, 9, "同")) == "两人的性格截然不同"
