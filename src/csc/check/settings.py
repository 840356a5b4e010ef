"""The settings of `csc check`, from `csc.toml` or `[tool.csc]`."""

import codecs
import os
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from csc.errors import CscError, InputError, check_share
from csc.text.files import read_text, split_lines

FORMATS = ("text", "json", "github", "sarif")

_STRING, _NUMBER, _LIST = "a string", "a number", "a string or a list of strings"
_KINDS = {
    **dict.fromkeys(("model", "device", "encoding", "format"), _STRING),
    **dict.fromkeys(("threshold", "write-threshold", "error-rate"), _NUMBER),
    **dict.fromkeys(("dictionary", "exclude"), _LIST),
    "filter": "a string or false",
}


@dataclass(frozen=True)
class Settings:
    model: str | None = None
    filter: str | Literal[False] | None = None
    threshold: float | None = None
    write_threshold: float = 0.9
    error_rate: float | None = None
    dictionary: Sequence[str] = ()
    device: str = "auto"
    encoding: str | None = None
    exclude: Sequence[tuple[Path, Sequence[str]]] = ()
    """Patterns, with the folder that they are relative to."""
    format: str = "text"

    def __post_init__(self) -> None:
        check_share("threshold", self.threshold or 0)
        check_share("write threshold", self.write_threshold)
        if self.format not in FORMATS:
            raise CscError(f"unknown format {self.format!r}: choose {', '.join(FORMATS)}")
        try:
            codecs.lookup(self.encoding or "utf-8")
            "text".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise CscError(f"unknown encoding {self.encoding!r}") from None


def nearest_settings(paths: Sequence[Path]) -> Settings:
    """From the first settings file above what is checked, or else above the working folder."""
    start = Path(os.path.commonpath([*(os.path.abspath(path) for path in paths or [Path()])]))  # noqa: PTH100
    for folder in (start, *start.parents, Path.cwd(), *Path.cwd().parents):
        own, shared = folder / "csc.toml", folder / "pyproject.toml"
        if own.is_file():
            return read_settings(own)
        if shared.is_file() and _table(shared) is not None:
            return read_settings(shared)
    return Settings()


def read_settings(path: Path) -> Settings:
    values: dict[str, Any] = {}
    for written, value in (_table(path) or {}).items():
        key = written.replace("_", "-")
        try:
            setting = {key.replace("-", "_"): _checked(key, value, path.parent)}
            Settings(**setting)
        except CscError as error:
            raise InputError(path, _line_of(written, path), str(error)) from None
        values |= setting
    return Settings(**values)


def _table(path: Path) -> dict[str, Any] | None:
    try:
        content = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(path, None, f"not valid TOML: {error}") from error
    tools = content.get("tool")
    table = tools.get("csc") if isinstance(tools, dict) else None
    if isinstance(table, dict):
        return table
    return None if path.name == "pyproject.toml" else content


def _checked(key: str, value: Any, folder: Path) -> Any:
    if key not in _KINDS:
        raise CscError(f"unknown setting {key!r}: the settings are {', '.join(sorted(_KINDS))}")
    kind = _KINDS[key]
    items = value if kind == _LIST and isinstance(value, list) else [value]
    types = (int, float) if kind == _NUMBER else (str,)
    if key == "filter" and value is False:
        return value
    if any(type(item) not in types for item in items):
        raise CscError(f"{key} must be {kind}")
    if key in ("dictionary", "filter", "model"):
        beside = [folder / Path(item).expanduser() for item in items]
        if key != "model" or beside[0].exists():  # A model may be a name on the hub.
            items = list(map(str, beside))
    if key == "exclude":
        return [(folder, items)]
    return items if kind == _LIST else items[0]


def _line_of(key: str, path: Path) -> int | None:
    lines = split_lines(read_text(path))
    start = next((index for index, line in enumerate(lines) if "[tool.csc]" in line), 0)
    sets_it = re.compile(rf"[\s\"'\[]*{re.escape(key)}[\s\"']*[=\]]")
    return next((n for n, line in enumerate(lines[start:], start + 1) if sets_it.match(line)), None)
