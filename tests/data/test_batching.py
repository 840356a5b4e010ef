import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from csc.data.batches import collate, split_pair
from csc.data.holdout import is_held_out
from csc.data.sampler import EpochSampler
from csc.text.vocabulary import SPECIAL_TOKENS, Vocabulary
from csc.types import Pair


@given(
    st.lists(st.integers(3, 128), min_size=1, max_size=80), st.integers(1, 500), st.integers(1, 4)
)
def test_ranks_share_out_every_sentence_in_equal_numbers_of_batches(lengths, budget, ranks):
    samplers = [
        EpochSampler(np.array(lengths), np.ones(len(lengths)), budget, 0, rank, ranks)
        for rank in range(ranks)
    ]
    draws = [list(sampler) for sampler in samplers]
    assert {len(each) for each in draws} == {len(samplers[0])}
    assert all(draw.indices for each in draws for draw in each)
    seen = [index for each in draws for draw in each for index in draw.indices]
    assert set(seen) == set(range(len(lengths)))
    assert len(seen) < len(lengths) + ranks


def test_batches_hold_like_lengths_follow_repeats_and_change_each_epoch():
    lengths = np.random.default_rng(0).integers(10, 100, 3000)
    sampler = EpochSampler(lengths, np.repeat([2, 0.5, 0], 1000), 1000, 0)
    first = list(sampler)
    assert max(np.ptp(lengths[draw.indices]) for draw in first) <= 5
    shown = np.bincount([index // 1000 for draw in first for index in draw.indices], minlength=3)
    assert shown[0] == 2000 and 450 < shown[1] < 550 and shown[2] == 0
    assert list(sampler) == first
    sampler.set_epoch(1)
    assert list(sampler) != first


def test_a_long_pair_is_split_and_nothing_is_lost():
    pair = Pair("今天天汽很好，" * 60, "今天天气很好，" * 60)
    pieces = split_pair(pair)
    assert max(len(piece.source) for piece in pieces) <= 126
    assert tuple(map("".join, zip(*pieces, strict=True))) == pair


def test_masking_hides_correct_han_characters_from_all_towers():
    vocabulary = Vocabulary([*SPECIAL_TOKENS, *"天汽气a"])
    batch = collate([Pair("天汽a", "天气a")], vocabulary, 1.0, random.Random(0))
    assert batch.token_ids.tolist() == [[2, vocabulary.mask, 6, 8, 3]]
    assert batch.target_ids.tolist() == [[0, 5, 7, 8, 0]]
    assert batch.pinyin_ids[0].any(1).tolist() == [False, False, True, False, False]


def test_holdout_takes_its_share():
    assert 200 < sum(is_held_out(f"第{number}句", 0.25) for number in range(1000)) < 300
    assert not is_held_out("句", 0)
