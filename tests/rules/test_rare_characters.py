import pytest

from csc import Corrector


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("这些基础设沲都需要维修。", "这些基础设施都需要维修。"),
        ("消防员正在巯散楼里的居民。", "消防员正在疏散楼里的居民。"),
    ],
)
def test_one_that_stands_for_a_like_character_of_a_word(corrector, source, target):
    assert corrector.correct(source).target == target
    assert Corrector(filter=False, device="cpu").correct(source).target == source


@pytest.mark.parametrize(
    "text",
    [
        "这份报告是张堃和李翀一起写的。",
        "湖边站着两只鹮。",
        "铕是一种稀土元素。",
        "“沲”字很少见。",
    ],
)
def test_one_that_is_meant_stays(corrector, text):
    assert corrector.correct(text).target == text


def test_a_sentence_full_of_them_is_not_asked_about(corrector, monkeypatch):
    asked = []
    monkeypatch.setattr(corrector.base, "at", lambda queries: asked.extend(queries) or [])
    corrector.correct("龘靐齉爩" * 20)
    assert not asked
