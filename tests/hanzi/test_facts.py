import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from csc.errors import InputError
from csc.hanzi.glyphs import GlyphTable
from csc.hanzi.pinyin import FINALS, INITIALS, pinyin_ids
from csc.hanzi.shapes import Shape, shape_likeness
from csc.hanzi.sounds import Sound, sound_likeness


def spelled(text):
    return [(INITIALS[i - 1], FINALS[f - 1], tone) for i, f, tone in pinyin_ids(text)]


def test_the_papers_example_splits_into_initial_final_and_tone():
    assert spelled("景") == [("j", "ing", 3)]


def test_polyphones_are_read_in_context():
    assert spelled("银行")[1] == ("h", "ang", 2)
    assert spelled("行走")[0] == ("x", "ing", 2)


@given(st.text(st.one_of(st.sampled_from("银行嗯〇𠮷兙 a"), st.characters())))
def test_one_reading_for_each_character(text):
    assert len(pinyin_ids(text)) == len(text)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("qi", "qi", Sound.SAME),
        ("zhang", "zan", Sound.FUZZY),
        ("ba", "pa", Sound.CLOSE),
        ("hao", "ha", Sound.SLIP),
        ("hao", "qi", Sound.UNLIKE),
    ],
)
def test_sounds(first, second, expected):
    assert sound_likeness(first, second) == expected


@pytest.mark.parametrize("chars", ["己已", "人入", "未末", "牛午"])
def test_twins(chars):
    assert shape_likeness(*chars) == Shape.TWIN


def test_a_shared_phonetic_counts_and_nothing_shared_does_not():
    assert shape_likeness("请", "青")
    assert not shape_likeness("请", "飞")


def test_the_shipped_glyphs_are_three_different_drawings():
    table = GlyphTable.load()
    one = table.images[table.chars.index("一")].reshape(3, 16, 16).astype(int)
    assert all(6 <= image.sum(1).argmax() <= 9 and not image[:4].any() for image in one)
    assert len({image.tobytes() for image in one}) == 3


def test_glyphs_are_drawn_with_the_fonts_given(tmp_path):
    from matplotlib import font_manager

    fonts = [font_manager.findfont(f"DejaVu {name}") for name in ("Sans", "Serif", "Sans")]
    GlyphTable.draw("a ", fonts).save(tmp_path / "table")
    table = GlyphTable.load(tmp_path / "table")
    sans, serif, again = table.images[0].reshape(3, -1)
    assert table.chars == "a " and not table.images[1].any()
    assert np.array_equal(sans, again) and not np.array_equal(sans, serif)
    with pytest.raises(InputError, match="not a font"):
        GlyphTable.draw("a", ["missing.ttf"] * 3)
