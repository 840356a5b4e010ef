import json
import shutil

import pytest
import torch
from transformers import AutoModelForMaskedLM

from csc import Corrector, CscError


@pytest.mark.parametrize(
    "device",
    [
        "cpu",
        "cpu-fp32",
        pytest.param(
            "cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
        ),
    ],
)
def test_an_exported_model_corrects_its_pairs(tiny_model, pairs, device):
    results = Corrector(tiny_model, device=device).correct_batch(source for source, _ in pairs)
    assert [result.target for result in results] == [target for _, target in pairs]


def test_a_hugging_face_corrector_gives_its_own_best_guess(small_bert):
    text, corrector = "今天天汽很好", Corrector(small_bert, threshold=0)
    vocabulary = corrector.base.handle.vocabulary
    model = AutoModelForMaskedLM.from_pretrained(small_bert)
    best = model(torch.tensor([vocabulary.encode(text)])).logits[0, 1:-1].softmax(-1).max(-1)
    edits = corrector.correct(text).edits
    assert edits
    for edit in edits:
        span = slice(edit.start, edit.end)
        assert list(edit.replacement) == [vocabulary.tokens[index] for index in best.indices[span]]
        assert edit.confidence == pytest.approx(best.values[span].min().item(), abs=1e-4)


def test_nothing_to_correct(tiny_model):
    corrector = Corrector(tiny_model)
    assert corrector.correct_batch([]) == []
    texts = ["", " ", "abc", "\ud800"]
    assert [result.target for result in corrector.correct_batch(texts)] == texts


@pytest.mark.parametrize("texts", ["一句话", [None], [b"bytes"]])
def test_correct_batch_takes_a_list_of_texts(tiny_model, texts):
    with pytest.raises(TypeError):
        Corrector(tiny_model).correct_batch(texts)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threshold": 2}, "between 0 and 1"),
        ({"threshold": float("nan")}, "between 0 and 1"),
        ({"device": "tpu"}, "unknown device"),
        ({"device": "cuda:99"}, "finds no device"),
        ({"filter": "missing"}, "not a csc filter"),
        ({"model": "./no/such/folder"}, "no such folder"),
        ({"model": __file__}, "a model is a folder"),
    ],
)
def test_bad_settings(tiny_model, options, message):
    with pytest.raises(CscError, match=message):
        Corrector(**{"model": tiny_model} | options)


def test_a_damaged_or_newer_model_is_refused(tiny_model, tmp_path):
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    (folder / "csc-model.safetensors").write_bytes(b"cut short")
    with pytest.raises(CscError, match="damaged"):
        Corrector(folder, device="cpu-fp32").correct("今天天汽很好")
    for description, message in (
        ({"format_version": 99}, "upgrade csc"),
        ({"format_version": 1}, "missing"),
    ):
        (folder / "csc-model.json").write_text(json.dumps(description))
        with pytest.raises(CscError, match=message):
            Corrector(folder)
