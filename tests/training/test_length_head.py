import random
from collections import Counter

import torch
from hypothesis import given
from hypothesis import strategies as st

from csc import Corrector
from csc.data.batches import collate, split_pair
from csc.data.typos import TypoMaker, TypoSettings
from csc.models.length_head import LengthHead
from csc.models.settings import LengthHeadSettings
from csc.text.differences import differences, kind
from csc.text.sentences import MAX_LENGTH
from csc.text.vocabulary import SPECIAL_TOKENS, Vocabulary
from csc.types import SIGNALS, Pair


def test_every_kind_of_length_error_is_made(pairs):
    maker, rng = TypoMaker(TypoSettings(rate=0, length_rate=0.1)), random.Random(0)
    made = [Pair(maker.mistype(target, rng), target) for _, target in pairs * 30]
    kinds = Counter(kind(pair.source, fix) for pair in made for fix in differences(*pair))
    assert kinds["missing"] > kinds["repetition"] > kinds["swapped"] > 10
    assert kinds["extra"] > kinds["repetition"]


def test_the_labels_of_an_unequal_pair():
    pair = Pair("图馆进行进行了维为护的问提和史历", "图书馆进行了维护的问题和历史")
    vocabulary = Vocabulary([*SPECIAL_TOKENS, *sorted(set("".join(pair)))])
    batch = collate([pair], vocabulary)
    marked = ["".join(pair.source[at - 1] for at in each.nonzero()) for each in batch.signals[0].T]
    assert dict(zip(SIGNALS, marked, strict=True)) == {
        "missing": "馆",
        "extra": "进行进行为",
        "swapped": "史历",
    }
    assert (
        batch.target_ids[0, 1:-1].tolist()
        == vocabulary.encode("图馆进行进行了维为护的问题和历史")[1:-1]
    )


@given(st.text("天气，", min_size=1, max_size=400), st.text("天气，", max_size=400))
def test_a_long_pair_is_cut_into_pieces_that_fit(source, target):
    pieces = [piece.source for piece in split_pair(Pair(source, target))]
    assert "".join(pieces) == source and max(map(len, pieces)) <= MAX_LENGTH


def test_padding_changes_no_signal():
    head = LengthHead(8, LengthHeadSettings([1], width=8)).eval()
    states, ids = torch.randn(1, 7, 8), torch.tensor([[2, 5, 5, 6, 3, 0, 0]])
    padded, exact = (head([states[:, :n]], ids[:, :n], ids[:, :n] > 0) for n in (7, 5))
    assert torch.allclose(padded[:, :5], exact, atol=1e-6)


def test_a_model_with_the_head_learns_unequal_pairs(csc, fit, tmp_path):
    rows = [
        ("请到医一院复查", "请到医院复查"),
        ("我们我们走吧", "我们走吧"),
        ("天汽很好", "天气很好"),
    ]
    (data := tmp_path / "pairs.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in rows), "utf-8")
    head = '--model.network={"length_head": {"reads": [1, 2], "width": 32, "dropout": 0}}'
    checkpoint = fit(tmp_path, f"--data.train=[{data}]", head, "--trainer.max_epochs=80")
    assert csc("export", checkpoint, tmp_path / "model").code == 0
    corrector = Corrector(tmp_path / "model", device="cpu-fp32")
    assert [(source, corrector.correct(source).target) for source, _ in rows] == rows
