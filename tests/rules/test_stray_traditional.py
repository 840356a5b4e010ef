import pytest

from csc.rules.wrong_character.stray_traditional import stray_traditional
from csc.types import applied


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("於是他决定马上离开这里。", "于是他决定马上离开这里。"),
        ("这种材料已广泛应用於机床行业。", "这种材料已广泛应用于机床行业。"),
    ],
)
def test_one_in_a_common_word(corrector, source, target):
    assert applied(source, (change for change, _ in stray_traditional(source))) == target
    assert corrector.correct(source).target == target


@pytest.mark.parametrize(
    "text",
    [
        "他是一位著名的作家，成绩显著。",
        "东汉班固著《汉书》。",
        "作家於梨华出生在上海。",
        "复方磺胺甲噁唑是一种抗菌药。",
        "繁体字写作“於是”，简体字不这样写。",
        "隨著時間的推移，問題越來越多。",
    ],
)
def test_one_that_is_meant_stays(corrector, text):
    assert corrector.correct(text).target == text
