import multiprocessing
import os
import subprocess
import sys

import pytest
from lightning import Callback

from csc.training import checkpoints

seen = []


class Signaller(Callback):
    """Records the batches, and signals this process and its workers at one `hook` of one step."""

    def __init__(self, hook: str = "", step: int = 0):
        self.moment = hook, step

    def on_train_batch_start(self, trainer, task, batch, index):
        seen.append(batch.token_ids.tolist())
        self.reach("train", trainer)

    def on_validation_batch_start(self, trainer, *_):
        self.reach("validation", trainer)

    def reach(self, hook, trainer):
        if self.moment == (hook, trainer.global_step):
            # From outside, since workers obey their parent.
            pids = [os.getpid(), *(child.pid for child in multiprocessing.active_children())]
            program = f"import os, signal\nfor pid in {pids}: os.kill(pid, signal.SIGTERM)"
            subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(("hook", "step", "workers"), [("train", 1, 1), ("validation", 3, 0)])
def test_sigterm_saves_a_checkpoint_that_resumes(
    fit, pairs_file, tmp_path, monkeypatch, hook, step, workers
):
    monkeypatch.setattr("lightning.pytorch.callbacks.Signaller", Signaller, raising=False)
    options = [
        f"--data.val=[{pairs_file}]",
        f"--data.workers={workers}",
        "--data.batch_tokens=160",
        "--model.optimizer.minutes=60",
        "--trainer.max_epochs=2",
        "--trainer.check_val_every_n_epoch=1",
        "--trainer.callbacks=lightning.pytorch.callbacks.Signaller",
    ]
    seen.clear()
    fit(tmp_path / "whole", *options)
    whole = seen.copy()
    seen.clear()
    with pytest.raises(SystemExit, match="143"):
        fit(
            tmp_path,
            *options,
            f"--trainer.callbacks.hook={hook}",
            f"--trainer.callbacks.step={step}",
        )
    assert 0 < checkpoints.load(tmp_path / "last.ckpt")["global_step"] == len(seen) < len(whole)
    fit(tmp_path, *options, "--ckpt_path", tmp_path / "last.ckpt")
    assert seen == whole


def test_a_remote_folder_is_refused(csc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = csc("fit", "--config=tiny", "--trainer.default_root_dir=memory://runs/a")
    assert done.code == 2 and "must be a local folder, not memory://runs/a" in done.err
    assert not list(tmp_path.iterdir())
