from hypothesis import given
from hypothesis import strategies as st

from csc.text.vocabulary import SPECIAL_TOKENS, Vocabulary

VOCABULARY = Vocabulary([*SPECIAL_TOKENS, *'天a1"，[]masku\u2028', "12"])


def tokens(text):
    return [VOCABULARY.tokens[index] for index in VOCABULARY.encode(text)[1:-1]]


def test_characters_read_as_their_nearest_token():
    assert tokens("天A１“,龘 ") == ["天", "a", "1", '"', "，", "[UNK]", "[UNK]"]


def test_a_literal_special_token_is_plain_text():
    assert tokens("[MASK]") == list("[mask]")


def test_a_vocabulary_survives_saving():
    assert Vocabulary.loads(VOCABULARY.dumps()).tokens == VOCABULARY.tokens


@given(st.text())
def test_one_token_for_each_character(text):
    assert len(tokens(text)) == len(text)
