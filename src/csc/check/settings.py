"""The settings of `csc check`, from `csc.toml` or `[tool.csc]`."""

import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    StrictFloat,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from csc.errors import CscError, InputError, check_share
from csc.text.files import read_text, split_lines

WRITE_THRESHOLD = 0.93
Format = Literal["text", "json", "github", "sarif"]
FORMATS = get_args(Format)


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _split_at_commas(value: Any) -> Any:
    return re.findall(r"[^,\s]+", value) if isinstance(value, str) else value


# An error quotes the description as what the setting must be.
_STRING, _NUMBER = Field(description="a string"), Field(description="a number")
_STRINGS = Field(description="a string or a list of strings")
_RULE_IDS = Field(description="a list of rule ids, or one string of them with commas")
_RuleIds = Annotated[Sequence[str], BeforeValidator(_split_at_commas)]


class Settings(BaseModel, frozen=True):
    """When read from a file, the context of validation is the file's folder."""

    model: Annotated[str | None, _STRING] = None
    filter: Annotated[str | Literal[False] | None, Field(description="a string or false")] = None
    threshold: Annotated[StrictFloat | None, _NUMBER] = None
    write_threshold: Annotated[StrictFloat, _NUMBER] = WRITE_THRESHOLD
    error_rate: Annotated[StrictFloat | None, _NUMBER] = None
    dictionary: Annotated[Sequence[str], BeforeValidator(_listed), _STRINGS] = ()
    select: Annotated[_RuleIds | None, _RULE_IDS] = None
    extend_select: Annotated[_RuleIds, _RULE_IDS] = ()
    ignore: Annotated[_RuleIds, _RULE_IDS] = ()
    device: Annotated[str, _STRING] = "auto"
    encoding: Annotated[str | None, _STRING] = None
    exclude: Annotated[Sequence[tuple[Path, Sequence[str]]], _STRINGS] = ()
    """Patterns, with the folder that they are relative to."""
    format: Annotated[Format, Field(description=f"one of {', '.join(FORMATS)}")] = "text"

    @field_validator("threshold", "write_threshold")
    @classmethod
    def _is_a_share(cls, value: float | None, info: ValidationInfo) -> float | None:
        return value and check_share(str(info.field_name).replace("_", " "), value)

    @field_validator("select", "extend_select", "ignore")
    @classmethod
    def _are_rules(cls, ids: Sequence[str] | None) -> Sequence[str] | None:
        if ids:
            from csc.rules import rule_ids  # Slow to import, and `--help` needs the settings.

            rule_ids(ids)
        return ids

    @field_validator("encoding")
    @classmethod
    def _is_a_text_encoding(cls, name: str | None) -> str | None:
        try:
            "text".encode(name or "utf-8")
        except (LookupError, ValueError):
            raise CscError(f"unknown encoding {name!r}") from None
        return name

    @field_validator("model", "filter", "dictionary")
    @classmethod
    def _beside_the_file(cls, value: Any, info: ValidationInfo) -> Any:
        if not (info.context and value):
            return value
        paths = [info.context / Path(name).expanduser() for name in _listed(value)]
        if info.field_name == "dictionary":
            return list(map(str, paths))
        # A model may be a name on the hub.
        return str(paths[0]) if info.field_name == "filter" or paths[0].exists() else value

    @field_validator("exclude", mode="before")
    @classmethod
    def _with_the_folder(cls, value: Any, info: ValidationInfo) -> Any:
        return [(info.context, _listed(value))] if info.context else value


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
        name = written.replace("-", "_")
        try:
            values[name] = _checked(name, value, path.parent)
        except CscError as error:
            raise InputError(path, _line_of(written, path), str(error)) from None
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


def _checked(name: str, value: Any, folder: Path) -> Any:
    key, known = name.replace("_", "-"), Settings.model_fields
    if name not in known:
        keys = ", ".join(sorted(known)).replace("_", "-")
        raise CscError(f"unknown setting {key!r}: the settings are {keys}")
    try:
        return getattr(Settings.model_validate({name: value}, context=folder), name)
    except ValidationError:
        raise CscError(f"{key} must be {known[name].description}") from None


def _line_of(key: str, path: Path) -> int | None:
    lines = split_lines(read_text(path))
    start = next((index for index, line in enumerate(lines) if "[tool.csc]" in line), 0)
    sets_it = re.compile(rf"[\s\"'\[]*{re.escape(key)}[\s\"']*[=\]]")
    return next((n for n, line in enumerate(lines[start:], start + 1) if sets_it.match(line)), None)
