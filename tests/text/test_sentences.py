from hypothesis import given
from hypothesis import strategies as st

from csc.text.han import is_han
from csc.text.sentences import limited_spans, sentence_spans

texts = st.text("天气好，。！”\n\r\t a1😀；", max_size=120)


def test_sentences_keep_their_closing_marks_and_lose_their_space():
    text = "　他说：“走吧！”好的?\r\n再见 "
    assert [text[a:b] for a, b in sentence_spans(text)] == ["他说：“走吧！”", "好的?", "再见"]


def test_a_long_sentence_is_cut_at_a_pause():
    assert list(limited_spans("一二三四五，六七八九十", 8)) == [(0, 6), (6, 11)]


@given(texts, st.integers(1, 20))
def test_limited_spans_tile_the_text(text, limit):
    pieces = [text[start:end] for start, end in limited_spans(text, limit)]
    assert "".join(pieces) == text
    assert all(0 < len(piece) <= limit for piece in pieces)


@given(texts, st.integers(1, 20))
def test_every_han_character_is_in_exactly_one_sentence(text, limit):
    covered = [index for span in sentence_spans(text, limit) for index in range(*span)]
    assert covered == sorted(set(covered))
    assert {index for index, char in enumerate(text) if is_han(char)} <= set(covered)
