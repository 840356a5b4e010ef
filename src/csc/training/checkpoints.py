"""What csc adds to Lightning's checkpoints.

Settings go under a key of our own: LightningCLI lets `hyper_parameters` override the command line.
"""

import pickle
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import Any

import torch

from csc.bundle import check_version
from csc.errors import InputError

KEY = "csc"
FORMAT_VERSION = 1

# Files that only give a network its first weights, and need not outlive the start of training.
_FIRST_WEIGHTS = ("pretrained_", "glyph_table")


def stamp(checkpoint: dict[str, Any], task: type, arguments: dict[str, Any]) -> None:
    plain = {
        name: asdict(value) if is_dataclass(value) and not isinstance(value, type) else value
        for name, value in arguments.items()
        if not name.startswith(_FIRST_WEIGHTS)
    }
    checkpoint[KEY] = {
        "format_version": FORMAT_VERSION,
        "task": {"class_path": f"{task.__module__}.{task.__name__}", "init_args": plain},
    }


def load(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise InputError(path, None, "no such checkpoint")
    try:
        checkpoint = torch.load(path, map_location="cpu", weights_only=True, mmap=True)
        version = checkpoint[KEY]["format_version"]
    except (OSError, RuntimeError, LookupError, TypeError, pickle.UnpicklingError) as error:
        raise InputError(path, None, "not a whole checkpoint of `csc fit`") from error
    check_version(path, version, FORMAT_VERSION)
    return checkpoint


def part_of(checkpoint: dict[str, Any], name: str) -> dict[str, torch.Tensor]:
    """The state of the task's submodule `name`."""
    return {
        key.removeprefix(f"{name}."): value
        for key, value in checkpoint["state_dict"].items()
        if key.startswith(f"{name}.")
    }
