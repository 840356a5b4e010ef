import json
import shutil

import pytest
import torch
import yaml
from lightning import Callback, Trainer

from csc import Corrector
from csc.data.module import CorrectionData
from csc.models.settings import BackboneSettings, StackSettings
from csc.training import checkpoints
from csc.training.command import PRESETS
from csc.training.pretraining import TowerTask

SMALL = {"layers": 1, "width": 32, "heads": 2, "feedforward": 48}
SHORT = ("--trainer.max_steps=2", "--trainer.precision=32")


def small_network(*parts):
    return [f"--model.network.{part}={json.dumps(SMALL)}" for part in parts]


def test_the_tiny_preset_learns_its_pairs(csc, tiny_checkpoint, pairs_file, pairs):
    done = csc("predict", "--ckpt_path", tiny_checkpoint, f"--data.predict=[{pairs_file}]")
    assert done.out.splitlines() == [target for _, target in pairs]


def test_the_command_line_overrides_the_checkpoint(csc, tiny_checkpoint, pairs_file, pairs):
    options = (
        f"--ckpt_path={tiny_checkpoint}",
        f"--data.test=[{pairs_file}]",
        "--model.threshold=1",
    )
    assert csc("predict", *options).out.splitlines() == [source for source, _ in pairs]


@pytest.mark.parametrize("command", ["validate", "test"])
def test_scoring_a_checkpoint(csc, tiny_checkpoint, pairs_file, tmp_path, command):
    role = command.removesuffix("idate")
    files, root = f"--data.{role}=[{pairs_file}]", f"--trainer.default_root_dir={tmp_path}"
    done = csc(command, "--ckpt_path", tiny_checkpoint, files, root)
    [line] = [line for line in done.out.splitlines() if f"{role}/sentence/correction/f1" in line]
    assert " 1.0 " in line


@pytest.mark.parametrize("stop", [3, 5, 7])
def test_a_resumed_run_sees_the_same_batches(small_bert, pairs, tmp_path, stop):
    """An epoch has five batches: the run stops inside the first, at its end, and in the second."""
    text = tmp_path / "clean.txt"
    text.write_text("\n".join(target for _, target in pairs), "utf-8")

    def batches(resume):
        seen = []

        class Recorder(Callback):
            def on_train_batch_end(self, trainer, task, output, batch, index):
                seen.append(batch.token_ids.tolist())
                if trainer.global_step == stop and not resume:
                    trainer.save_checkpoint(tmp_path / "stop.ckpt")

        task = TowerTask("pinyin", StackSettings(**SMALL), BackboneSettings(str(small_bert)))
        quiet = {"logger": False, "enable_checkpointing": False, "enable_progress_bar": False}
        trainer = Trainer(accelerator="cpu", max_epochs=3, callbacks=Recorder(), **quiet)
        trainer.fit(
            task, CorrectionData([str(text)], batch_tokens=70, mask_rate=0.1), ckpt_path=resume
        )
        return seen

    whole = batches(None)
    assert len(whole) == 15
    assert batches(tmp_path / "stop.ckpt") == whole[stop:]


def test_resuming_from_the_command_line_and_keeping_an_earlier_run(fit, tmp_path):
    last = fit(tmp_path, "--trainer.max_epochs=2")
    fit(tmp_path, "--trainer.max_epochs=3", "--ckpt_path", last)
    fit(tmp_path, "--trainer.max_epochs=1")
    steps = {path.name: checkpoints.load(path)["global_step"] for path in tmp_path.glob("*.ckpt")}
    assert steps == {"earlier-1.ckpt": 3, "last.ckpt": 1}


def test_pretrained_towers_load_into_the_paper_preset(csc, fit, small_bert, tmp_path):
    backbone, frozen = f"--model.backbone.name={small_bert}", "--model.optimizer.learning_rate=0"
    stack = f"--model.stack={json.dumps(SMALL)}"
    towers = {
        name: fit(tmp_path / name, backbone, stack, *SHORT, config=f"pretrain-{name}")
        for name in ("glyph", "pinyin")
    }
    options = [f"--model.pretrained_{name}={path}" for name, path in towers.items()]
    shapes = small_network("glyph", "pinyin", "decoder")
    whole = fit(tmp_path / "paper", backbone, frozen, *shapes, *options, *SHORT, config="paper")
    for name, path in towers.items():
        torch.testing.assert_close(
            checkpoints.part_of(checkpoints.load(whole), f"network.{name}"),
            checkpoints.part_of(checkpoints.load(path), "predictor.tower"),
        )
    assert "pretrained tower" in csc("export", towers["glyph"], tmp_path / "model").err
    swapped = csc("fit", "--config=tiny", f"--model.pretrained_glyph={towers['pinyin']}")
    assert "does not hold a pretrained tower" in swapped.err


def test_a_glyph_tower_of_berts_shape_starts_from_its_weights(small_bert):
    from safetensors.torch import load_file

    task = TowerTask("glyph", StackSettings(**SMALL), BackboneSettings(str(small_bert)))
    berts = load_file(small_bert / "model.safetensors")
    ours = task.predictor.tower.transformer.layers[0].expand.weight
    assert torch.equal(ours, berts["bert.encoder.layer.0.intermediate.dense.weight"])


def test_a_model_on_a_backbone_folder_outlives_that_folder(csc, fit, small_bert, tmp_path):
    backbone = shutil.copytree(small_bert, tmp_path / "backbone")
    options = (f"--model.backbone.name={backbone}", "--trainer.max_steps=2", "--data.holdout=0")
    checkpoint = fit(tmp_path, *options, config="default")
    shutil.rmtree(backbone)
    assert csc("export", checkpoint, tmp_path / "model").code == 0
    assert len(Corrector(tmp_path / "model", device="cpu-fp32").correct("今天天汽很好").target) == 6


def test_a_run_starts_from_a_model_folder(csc, fit, tiny_model, tmp_path):
    options = ("--model.optimizer.learning_rate=0", "--trainer.max_steps=1")
    checkpoint = fit(tmp_path, f"--model.start_from={tiny_model}", *options)
    assert csc("export", checkpoint, tmp_path / "model").code == 0
    weights = [(f / "csc-model.safetensors").read_bytes() for f in (tiny_model, tmp_path / "model")]
    assert weights[0] == weights[1]


@pytest.mark.parametrize("preset", sorted(path.stem for path in PRESETS.glob("*.yaml")))
def test_every_preset_parses(preset, capsys, monkeypatch):
    from csc.cli import main

    monkeypatch.setattr("sys.argv", ["csc", "fit", "--config", preset, "--print_config"])
    with pytest.raises(SystemExit, match="0"):
        main()
    printed, written = (
        yaml.safe_load(text)
        for text in (capsys.readouterr().out, (PRESETS / f"{preset}.yaml").read_bytes())
    )
    assert {name: printed["trainer"][name] for name in written["trainer"]} == written["trainer"]


def test_a_bad_row_stops_the_run_before_it_trains(csc, pairs_file, tmp_path):
    (tmp_path / "bad.tsv").write_text("天气\t天气\n1\t今天天气很好\n", "utf-8")
    files = (f"--data.train=[{pairs_file}]", f"--data.val=[{tmp_path / 'bad.tsv'}]")
    done = csc("fit", "--config", "tiny", *files, f"--trainer.default_root_dir={tmp_path}")
    assert done.code == 2 and "bad.tsv:2: " in done.err and "too unlike" in done.err
    assert not (tmp_path / "last.ckpt").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fit", "--config", "huge"], "not one of the presets"),
        (["test", "--config", "tiny"], "give --ckpt_path"),
        (["test", "--ckpt_path", __file__], "not a whole checkpoint"),
        (["export", "missing.ckpt", "out"], "no such checkpoint"),
    ],
)
def test_mistakes_get_a_message(csc, arguments, message):
    done = csc(*arguments)
    assert done.code == 2 and message in done.err
