"""`fit`, `validate`, `test` and `predict`, on LightningCLI."""

import json
import logging
import sys
import warnings
from pathlib import Path
from typing import Any

from lightning.pytorch.cli import LightningArgumentParser, LightningCLI
from lightning.pytorch.utilities.exceptions import SIGTERMException

from csc.data.module import CorrectionData
from csc.engines.devices import limit_torch_threads
from csc.errors import CscError
from csc.training import checkpoints
from csc.training.callbacks import LastCheckpoint, PredictionWriter
from csc.training.correction import MiatsTask
from csc.training.preemption import TERMINATED, Preemption, leave_together
from csc.training.task import Task

PRESETS = Path(__file__).parents[1] / "conf"

# Advice that does not apply here.
_QUIET = (
    ".*does not have many workers.*",
    ".*tensorboardX.*",
    ".*LeafSpec.*",
    ".*Total length of `list` across ranks is zero.*",
    ".*not supported by the model summary.*",
    ".*smaller than the logging interval.*",
    ".*You have overridden `transfer_batch_to_device`.*",
    ".*it is recommended to use `Trainer\\(devices=1.*",
    ".*predict returned None.*",
)


def quieten() -> None:
    for message in _QUIET:
        warnings.filterwarnings("ignore", message)


class TrainingCommand(LightningCLI):
    def __init__(self) -> None:
        quieten()
        limit_torch_threads()
        logging.getLogger("lightning.pytorch.utilities.rank_zero").addFilter(
            lambda record: "Tip: " not in record.getMessage()
        )
        try:
            super().__init__(
                Task,
                CorrectionData,
                subclass_mode_model=True,
                seed_everything_default=0,
                auto_configure_optimizers=False,
                load_from_checkpoint_support=False,
                save_config_kwargs={"overwrite": True},
                parser_kwargs={"prog": "csc"},
            )
        except SIGTERMException:  # Its status is 0.
            raise SystemExit(TERMINATED) from None
        leave_together()

    def add_arguments_to_parser(self, parser: LightningArgumentParser) -> None:
        parser.add_lightning_class_args(LastCheckpoint, "checkpoint")
        parser.set_defaults({"model": {"class_path": f"{MiatsTask.__module__}.MiatsTask"}})
        parser.add_argument(
            "--filter", type=str | None, help="A Think Twice filter to score or predict with."
        )

    def parse_arguments(self, parser: LightningArgumentParser, args: Any) -> None:
        """Works on a copy of `sys.argv`, because DDP starts the same command again."""
        command, *given = sys.argv[1:]
        options = [part for option in given for part in _split_option(option)]
        first: list[str] = []
        for index, option in enumerate(options[:-1]):
            if option in ("--config", "-c"):
                options[index + 1] = str(_config_path(options[index + 1]))
            elif option == "--ckpt_path":
                # The checkpoint's settings come first, so that the command line overrides them.
                task = checkpoints.load(Path(options[index + 1]))[checkpoints.KEY]["task"]
                first = ["--model", json.dumps(task)]
        self.config = parser.parse_args([command, *first, *options])

    def before_instantiate_classes(self) -> None:
        settings = self.config[self.config.subcommand]
        if self.subcommand != "fit" and not settings.ckpt_path:
            raise CscError(f"`csc {self.subcommand}` needs a trained model: give --ckpt_path")
        if self.subcommand == "fit" and settings.filter:
            raise CscError("a filter is fitted for finished weights, so `csc fit` takes none")
        if self.subcommand == "fit" and "://" in str(root := settings.trainer.default_root_dir):
            raise CscError(
                f"--trainer.default_root_dir must be a local folder, not {root}; "
                "mount the storage, or copy last.ckpt there afterwards"
            )

    def instantiate_classes(self) -> None:
        try:
            super().instantiate_classes()
        except ValueError as error:
            # The parser buries a constructor's message in one about types.
            if isinstance(error.__cause__, CscError):
                raise error.__cause__ from None
            raise

    def after_instantiate_classes(self) -> None:
        if isinstance(self.model, MiatsTask):
            self.model.filter_folder = self.config[self.config.subcommand].filter

    def instantiate_trainer(self, **kwargs: Any) -> Any:
        if self.subcommand == "fit":
            self.trainer_defaults["callbacks"] = [Preemption()]
        if self.subcommand == "predict":
            self.trainer_defaults["callbacks"] = [PredictionWriter()]
            kwargs["enable_progress_bar"] = False  # Standard output is for the predictions.
        return super().instantiate_trainer(**kwargs)


def _split_option(option: str) -> list[str]:
    return option.split("=", 1) if option.startswith(("--config=", "--ckpt_path=")) else [option]


def _config_path(name: str) -> Path:
    for path in (Path(name), PRESETS / f"{name}.yaml"):
        if path.is_file():
            return path
    presets = ", ".join(sorted(path.stem for path in PRESETS.glob("*.yaml")))
    raise CscError(f"{name}: no such file, and not one of the presets ({presets})")
