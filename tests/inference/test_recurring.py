import pytest

from csc import Edit
from csc.inference.recurring import outside_recurring_terms

FRAMES = ["昨天我们说到{}的事。", "大家都很关心{}。", "{}这几个字很眼熟。", "请再说一次{}好吗？"]


def spared(written, meant, frames=FRAMES, doubted=4):
    text = "".join(frame.format(written) for frame in frames)
    at = next(at for at, (a, b) in enumerate(zip(written, meant, strict=True)) if a != b)
    places = [start + at for start in range(len(text)) if text.startswith(written, start)]
    edits = [Edit(place, place + 1, written[at], meant[at], 0.9) for place in places[:doubted]]
    return not outside_recurring_terms(text, edits)


@pytest.mark.parametrize(
    ("written", "meant"),
    [("李天汽", "李天气"), ("蔺知遥", "蔺之遥"), ("久期", "九期"), ("劉天汽", "劉天氣")],
)
def test_a_name_or_term_stays_once_it_recurs(written, meant):
    assert spared(written, meant)
    assert not spared(written, meant, FRAMES[:2])
    assert not spared(written, meant, FRAMES[:1] * 4)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("按装", "安装"),
        ("按装软件", "安装软件"),
        ("安祥", "安详"),
        ("在试试", "再试试"),
        ("迫不急待", "迫不及待"),
    ],
)
def test_a_habitual_misspelling_is_still_found(written, meant):
    assert not spared(written, meant)


def test_a_term_that_mostly_passes_is_no_misspelling():
    assert spared("星晨", "星辰", doubted=1)
    assert not spared("星晨", "星辰")


def test_through_the_corrector(corrector):
    text = "请先按装驱动程序。软件按装完成后重启电脑。如果按装失败，请联系客服。"
    assert corrector.correct(text).target == text.replace("按", "安")


def test_a_recurring_term_gains_and_loses_no_character():
    text = "".join(frame.format("图馆通") for frame in FRAMES) + "我我们走。"
    at = text.index("馆")
    in_term = [Edit(at, at, "", "书", 0.9), Edit(at, at + 1, "馆", "", 0.9)]
    elsewhere = Edit(len(text) - 4, len(text) - 3, "我", "", 0.9)
    assert outside_recurring_terms(text, [*in_term, elsewhere]) == [elsewhere]
