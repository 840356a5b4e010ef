"""Finds the files that a setting names."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path

from csc.data.download import FILES
from csc.errors import InputError


def find_files(patterns: Iterable[str]) -> list[Path]:
    """Expands `~`, environment variables, wildcards and the names of downloaded sets."""
    return [path for pattern in patterns for path in _matches(pattern)]


def _matches(pattern: str) -> list[Path]:
    path = Path(os.path.expandvars(pattern)).expanduser()
    if path.exists():
        return [path]
    if pattern in FILES:
        if FILES[pattern].path.is_file():
            return [FILES[pattern].path]
        name = "sighan" if pattern.startswith("sighan") else pattern
        raise InputError(pattern, None, f"not downloaded yet: run `csc data download {name}`")
    if matches := glob.glob(str(path)):  # noqa: PTH207 (Path.glob takes no absolute pattern)
        return sorted(map(Path, matches))
    unset = "; is the variable set?" if "$" in str(path) else ""
    raise InputError(path, None, f"no such file{unset}")
