import random

import pytest

from csc import Corrector, CscError
from csc.data.domain import divide
from csc.data.readers import Contents
from csc.data.typos import TypoSettings
from csc.types import Pair


@pytest.fixture(scope="module")
def rows(pairs):
    return [
        Pair(f"{source}，{other}", f"{target}，{other}")
        for source, target in pairs
        for _, other in pairs[:6]
    ]


def test_no_sentence_is_in_two_parts(rows):
    test = [Pair(target, target) for _, target in rows[:5]]
    for given in ([], test):
        domain = divide([Contents(rows)], given, TypoSettings(), random.Random(0))
        parts = [
            {p.target for p in part}
            for part in (domain.training.pairs, domain.filter, domain.scoring)
        ]
        assert all(parts) and sum(map(len, parts)) == len({row.target for row in rows})
    assert (domain.scoring, domain.leaked) == (test, 10)


def test_clean_text_is_scored_with_made_up_typos(rows):
    clean = Contents(clean=["。".join(target for _, target in rows)])
    domain = divide([clean], [], TypoSettings(), random.Random(0))
    assert not domain.training.pairs and any(source != target for source, target in domain.scoring)


def test_too_little_text(pairs):
    with pytest.raises(CscError, match="needs 100 different sentences, not 24"):
        divide([Contents(pairs)], [], TypoSettings(), random.Random(0))


def test_adapting_writes_a_model_with_a_filter(csc, tiny_model, rows, tmp_path, monkeypatch):
    monkeypatch.setattr("csc.data.domain._FILTER_PAIRS", 150)
    # Random weights learn more slowly than pretrained ones.
    monkeypatch.setattr("csc.training.adaptation._LEARNING_RATE", 3e-3)
    monkeypatch.setattr("csc.training.adaptation._MOST_REPEATS", 15)
    # A habit of this domain, which the model takes for right.
    rows = [(source, target.replace("很", "挺")) for source, target in rows]
    (data := tmp_path / "data.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in rows), "utf-8")
    command = (
        "adapt",
        "--data",
        data,
        "--model",
        tiny_model,
        "--out",
        tmp_path / "mine",
        "--device=cpu",
    )
    done = csc(*command)
    assert done.code == 0, done.err
    before, after = (float(line.split()[3]) for line in done.out.splitlines()[1:3])
    assert after > before and Corrector(tmp_path / "mine").filter
    assert "not an empty folder" in csc(*command).err
