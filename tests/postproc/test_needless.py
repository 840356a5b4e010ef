import pytest

from csc.postproc.needless import is_needless, only_doubles


@pytest.mark.parametrize(
    ("sentence", "position", "candidate", "needless"),
    [
        ("还有其它办法", 3, "他", True),
        ("这是惟一的", 2, "唯", True),
        ("这是唯一的", 2, "惟", True),
        ("思惟方式", 1, "维", False),
        ("它是我哥哥", 0, "他", False),
        ("他今天没来", 0, "她", True),
        ("她和其他人没来", 0, "他", True),
        ("妈妈说他不来", 3, "她", False),
    ],
)
def test_variants_and_guessed_pronouns(sentence, position, candidate, needless):
    assert is_needless(sentence, position, candidate) == needless


@pytest.mark.parametrize(
    ("sentence", "position", "candidate", "doubles"),
    [
        ("系统维为护", 3, "维", True),
        ("经济平了稳增长", 3, "稳", True),
        ("协汇会员", 1, "会", False),
        ("他慢漫地走", 2, "慢", False),
        ("天汽很好", 1, "气", False),
    ],
)
def test_a_replacement_that_only_doubles_a_neighbour(sentence, position, candidate, doubles):
    assert only_doubles(sentence, position, candidate) == doubles
