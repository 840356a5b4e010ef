import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from csc.data import confusions
from csc.data.habits import Habits
from csc.data.readers import Contents
from csc.data.statistics import describe
from csc.data.typos import PROFILES, TypoMaker, TypoSettings
from csc.hanzi.sounds import Sound, character_sound_likeness
from csc.text.han import is_han
from csc.types import Pair


@given(st.text("今天权利银行的他龘𠮷a1，😀 ", max_size=40), st.integers())
def test_typos_only_swap_han_for_han(text, seed):
    typed = TypoMaker(TypoSettings(rate=1, clean_share=0)).mistype(text, random.Random(seed))
    assert all(a == b or (is_han(a) and is_han(b)) for a, b in zip(typed, text, strict=True))
    assert "她" not in typed


def test_most_typos_keep_the_syllable(pairs):
    maker, rng = TypoMaker(), random.Random(0)
    facts = describe(Contents([Pair(maker.mistype(t, rng), t) for _, t in pairs * 40]))
    assert 0.6 < facts["kinds"]["same_syllable"] / facts["typos"] < 0.9
    assert 0.02 < facts["typos"] / facts["characters"] < 0.08


def test_a_word_is_mistyped_as_its_twin():
    rng = random.Random(0)
    assert "权力" in {confusions.same_sound_word("权利").draw(rng) for _ in range(10)}


def test_real_writers_habits_are_copied():
    habits, rng = Habits([Pair("按装软件", "安装软件")] * 20), random.Random(0)
    assert {habits.mistype_word("安装", rng) for _ in range(50)} == {"按装", None}
    assert habits.mistype_word("软件", rng) is None


@pytest.mark.parametrize(("profile", "share"), [("speech", 0.7), ("ocr", 0.0)])
def test_profiles_differ_in_how_alike_their_typos_sound(profile, share, pairs):
    maker, rng = TypoMaker(replace(PROFILES[profile], rate=0.5)), random.Random(0)
    slips = [
        character_sound_likeness(typed, meant) >= Sound.CLOSE
        for _, target in pairs * 5
        for typed, meant in zip(maker.mistype(target, rng), target, strict=True)
        if typed != meant
    ]
    assert share < sum(slips) / len(slips) <= share + 0.3
