"""Stops a run on SIGTERM, with a checkpoint to resume from."""

import os
import signal
import threading
from typing import Any

import torch.distributed
from lightning import LightningModule, Trainer
from lightning.pytorch.callbacks import Callback
from lightning.pytorch.plugins.environments import LightningEnvironment
from lightning.pytorch.utilities import rank_zero_info

from csc.training.callbacks import last_checkpoint

TERMINATED = 128 + signal.SIGTERM
_FITTING = threading.Event()


class Preemption(Callback):
    """Whichever process gets the signal, all stop after the same batch."""

    signalled = False

    def __call__(self, *_: Any) -> None:
        self.signalled = True

    def setup(self, trainer: Trainer, pl_module: LightningModule, stage: str) -> None:
        _FITTING.set()

    def teardown(self, *_: Any, **__: Any) -> None:
        _FITTING.clear()

    on_exception = teardown

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        # Lightning's own handler talks to the other ranks in mid-step. It restores the earlier one.
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, self)

    def on_train_batch_end(self, trainer: Trainer, *_: Any, **__: Any) -> None:
        # A checkpoint holds no gradients, so those accumulated so far would be lost.
        if not trainer.fit_loop._should_accumulate():
            self._stop_if_signalled(trainer)

    def on_validation_batch_end(self, trainer: Trainer, *_: Any, **__: Any) -> None:
        if not trainer.sanity_checking:
            self._stop_if_signalled(trainer)

    def _stop_if_signalled(self, trainer: Trainer) -> None:
        if not trainer.strategy.reduce_boolean_decision(self.signalled, all=False):
            return
        trainer.save_checkpoint(path := last_checkpoint(trainer), weights_only=False)
        rank_zero_info(f"Stopped by SIGTERM. To resume, add --ckpt_path {path}")
        # Where the first process started the others, it is killed as soon as one of them fails.
        environment = getattr(trainer.strategy, "cluster_environment", None)
        started_by_first = trainer.local_rank and isinstance(environment, LightningEnvironment)
        leave_together()
        raise SystemExit(0 if started_by_first else TERMINATED)


def leave_together() -> None:
    """Two gloo processes can abort at exit unless they do."""
    if torch.distributed.is_initialized():
        torch.distributed.barrier()
        torch.distributed.destroy_process_group()


def _shield_data_worker() -> None:
    """Schedulers signal every process of a job, and the step in hand fails if a worker dies."""
    if _FITTING.is_set():
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
        threading.Thread(target=_obey_only, args=[os.getppid()], daemon=True).start()


def _obey_only(parent: int) -> None:
    while signal.sigwaitinfo([signal.SIGTERM]).si_pid != parent:
        pass
    os._exit(0)


if hasattr(signal, "sigwaitinfo"):
    os.register_at_fork(after_in_child=_shield_data_worker)
