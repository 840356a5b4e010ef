"""How models and filters are saved: a JSON description beside safetensors weights."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from csc.errors import InputError

FORMAT_VERSION = 2
DEFAULT_MODEL = Path(__file__).parent / "default_model"


@dataclass(frozen=True)
class Bundle:
    """The files `csc-<kind>.json` and `csc-<kind>.safetensors` of a folder."""

    folder: Path
    kind: str

    @property
    def description_path(self) -> Path:
        return self.folder / f"csc-{self.kind}.json"

    @property
    def weights_path(self) -> Path:
        return self.folder / f"csc-{self.kind}.safetensors"

    def exists(self) -> bool:
        return self.description_path.is_file()

    def write(self, description: dict[str, Any], weights: dict[str, np.ndarray]) -> None:
        data = _serialised(weights)
        stamped = {"format_version": FORMAT_VERSION, "sha256": hashlib.sha256(data).hexdigest()}
        text = json.dumps(stamped | description, ensure_ascii=False, indent=1) + "\n"
        files = {self.weights_path: data, self.description_path: text.encode()}
        self.folder.mkdir(parents=True, exist_ok=True)
        # Both files are complete before either replaces an older one.
        with TemporaryDirectory(dir=self.folder) as scratch:
            for path, content in files.items():
                Path(scratch, path.name).write_bytes(content)
            for path in files:
                Path(scratch, path.name).replace(path)

    def description(self) -> dict[str, Any]:
        path = self.description_path
        if not self.exists():
            raise InputError(self.folder, None, f"not a csc {self.kind}: it has no {path.name}")
        try:
            description = json.loads(path.read_bytes())
            check_version(path, description["format_version"], FORMAT_VERSION)
        except json.JSONDecodeError as error:
            raise InputError(path, error.lineno, f"not valid JSON: {error.msg}") from error
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(path, None, f"not the description of a csc {self.kind}") from error
        return description

    @contextmanager
    def reading(self) -> Iterator[dict[str, Any]]:
        """The description. An entry that turns out missing or malformed is blamed on its file."""
        description = self.description()
        try:
            yield description
        except (KeyError, TypeError) as error:
            cause = f"an entry is missing or malformed ({error})"
            raise InputError(self.description_path, None, cause) from error

    def weights(self) -> dict[str, np.ndarray]:
        try:
            with self.weights_path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() == self.description()["sha256"]:
                    return load_file(self.weights_path)
        except (OSError, SafetensorError) as error:
            raise InputError(self.weights_path, None, f"cannot be read ({error})") from error
        cause = f"damaged, or not the weights that {self.description_path.name} describes"
        raise InputError(self.weights_path, None, cause)


def fingerprint(weights: dict[str, np.ndarray]) -> str:
    """The `sha256` that a bundle of these weights has."""
    return hashlib.sha256(_serialised(weights)).hexdigest()


def _serialised(weights: dict[str, np.ndarray]) -> bytes:
    return save({name: np.require(array, requirements="C") for name, array in weights.items()})


def check_version(path: Path, found: int, known: int) -> None:
    if found > known:
        cause = f"saved in format {found}, but this csc reads up to format {known}; upgrade csc"
        raise InputError(path, None, cause)
