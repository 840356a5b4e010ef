"""Files as each released format wrote them. Add a folder for a new format; never change one."""

import json
from pathlib import Path

import pytest

from csc import Corrector

STORED = Path(__file__).parent
FORMATS = sorted(STORED.glob("format-*"))
TYPO, FIXED = "第三天的天汽很好", "第三天的天气很好"


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_model_filter_and_checkpoint_still_open(csc, folder, tmp_path):
    corrector = Corrector(folder, device="cpu-fp32")
    assert corrector.filter
    assert corrector.correct(TYPO).target == FIXED
    assert csc("export", folder / "last.ckpt", tmp_path).code == 0
    assert Corrector(tmp_path, folder, device="cpu-fp32").correct(TYPO) == corrector.correct(TYPO)


def test_a_filter_for_an_earlier_shipped_model_runs_on_this_one():
    corrector = Corrector(filter=STORED / "filter-for-0.1.0", device="cpu")
    results = corrector.correct_batch(["今天天汽很好", "今天天气很好"])
    assert [result.target for result in results] == ["今天天气很好"] * 2


@pytest.mark.parametrize("case", json.loads((STORED / "edits-0.3.0.json").read_text("utf-8")))
def test_what_was_stored_gives_the_edits_that_it_gave(corrector, case):
    stored = {option: name and STORED / name for option, name in case["stored"].items()}
    results = Corrector(**{"model": corrector.base} | stored, device="cpu-fp32").correct_batch(
        case["targets"]
    )
    assert {result.source: result.target for result in results} == case["targets"]
