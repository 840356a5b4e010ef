"""Tokens a second of `csc fit --config default`, beside a plain Hugging Face fine-tune."""

import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from lightning import Callback
from processes import timed


class Stopwatch(Callback):
    """Counts from the first batch, and splits off the time spent waiting for data."""

    def on_train_start(self, *_: Any) -> None:
        self.start = self.step_ended = time.perf_counter()
        self.tokens = self.waited = 0

    def on_train_batch_start(self, trainer: Any, task: Any, batch: Any, index: int) -> None:
        self.tokens += int((batch.token_ids != task.vocabulary.pad).sum())
        self.waited += time.perf_counter() - self.step_ended

    def on_train_batch_end(self, *_: Any) -> None:
        self.step_ended = time.perf_counter()

    def on_train_end(self, *_: Any) -> None:
        seconds = self.step_ended - self.start
        print(
            json.dumps(
                {"tokens_per_second": self.tokens / seconds, "waiting": self.waited / seconds}
            )
        )


def main() -> None:
    here = Path(__file__).parent
    with tempfile.TemporaryDirectory() as folder:
        commands = {
            "plain, fp32": (sys.executable, here / "plain_bert.py", "--steps=4", "--fp32"),
            "plain, bf16": (sys.executable, here / "plain_bert.py", "--steps=8"),
            "csc fit": (
                *(
                    "env",
                    f"PYTHONPATH={here}",
                    sys.executable,
                    "-m",
                    "csc",
                    "fit",
                    "--config=default",
                ),
                *("--trainer.max_steps=40", f"--trainer.default_root_dir={folder}"),
                *(
                    "--trainer.callbacks=training_speed.Stopwatch",
                    "--trainer.enable_progress_bar=false",
                ),
            ),
        }
        for name, command in commands.items():
            print(name, timed(*command).output.splitlines()[-1], flush=True)


if __name__ == "__main__":
    main()
