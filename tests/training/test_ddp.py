import csv
import json
import os
import subprocess
import sys

from csc.training import checkpoints

DDP = ("--trainer.strategy=ddp", "--trainer.devices=2", "--trainer.accelerator=cpu")
RECORDER = """
import json, os, signal, lightning

class Recorder(lightning.Callback):
    def on_train_batch_start(self, trainer, task, batch, index):
        with open(f"seen-{trainer.global_rank}.jsonl", "a") as file:
            for row in batch.token_ids:
                print(json.dumps(row[row > 0].tolist()), file=file)

class Preempted(lightning.Callback):
    def on_train_batch_start(self, trainer, task, batch, index):
        with open(f"rates-{trainer.global_rank}.txt", "a") as file:
            print(trainer.optimizers[0].param_groups[0]["lr"], file=file)
        if trainer.global_step == 4 and trainer.global_rank == 1:
            os.kill(os.getpid(), signal.SIGTERM)
"""


def in_two_processes(folder, *arguments, status=0):
    command = [sys.executable, "-m", "csc", *map(str, arguments), *DDP]
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=300)
    assert done.returncode == status, done.stderr.decode()
    return done.stdout.decode()


def test_each_process_trains_on_different_sentences(tmp_path, pairs_file, pairs):
    (tmp_path / "recorder.py").write_text(RECORDER)
    options = (
        "--trainer.max_epochs=1",
        "--data.batch_tokens=60",
        "--trainer.callbacks=recorder.Recorder",
    )
    in_two_processes(tmp_path, "fit", "--config=tiny", f"--data.train=[{pairs_file}]", *options)
    first, second = (set(path.read_text().splitlines()) for path in tmp_path.glob("seen-*"))
    assert not first & second
    assert len(first | second) == len(pairs)
    assert (tmp_path / "runs/tiny/last.ckpt").exists()


def test_two_processes_score_and_predict_exactly_as_one(csc, tmp_path, tiny_checkpoint, pairs):
    # 133 sentences make three batches, so one rank gets a repeat. Some labels cannot be met.
    rows = [(s, t if number % 3 else s) for number, (s, t) in enumerate((pairs * 4)[:133])]
    data = tmp_path / "odd.jsonl"
    data.write_text("\n".join(json.dumps({"source": s, "target": t}) for s, t in rows))
    options = ("--ckpt_path", tiny_checkpoint, f"--data.test=[{data}]")
    assert csc("test", *options, f"--trainer.default_root_dir={tmp_path / 'one'}").code == 0
    in_two_processes(tmp_path, "test", *options, "--trainer.default_root_dir=two")
    one, two = (
        next(csv.DictReader(next((tmp_path / run).rglob("metrics.csv")).read_text().splitlines()))
        for run in ("one", "two")
    )
    assert one == two
    assert 0 < float(one["test/sentence/correction/f1"]) < 1
    assert in_two_processes(tmp_path, "predict", *options) == csc("predict", *options).out


def test_ranks_share_a_clock_and_stop_together_on_sigterm(tmp_path, pairs_file):
    (tmp_path / "recorder.py").write_text(RECORDER)
    options = (
        f"--data.train=[{pairs_file}]",
        "--data.batch_tokens=60",
        "--model.optimizer.minutes=10",
        "--model.optimizer.warmup=0",
        "--trainer.max_epochs=1000000",
        "--trainer.callbacks=recorder.Preempted",
    )
    in_two_processes(tmp_path, "fit", "--config=tiny", *options, status=143)
    first, second = (path.read_text().split() for path in tmp_path.glob("rates-*"))
    assert first == second and len(set(first)) == 5
    assert checkpoints.load(tmp_path / "runs/tiny/last.ckpt")["global_step"] == 5
