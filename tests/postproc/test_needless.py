import pytest

from csc.postproc.needless import is_needless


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
