"""Finds the files to check."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from csc.check.settings import Settings
from csc.errors import CscError, InputError
from csc.formats import SUFFIXES

# Other people's files, and the lock files of Word and macOS.
_NEVER = (".git", ".hg", ".svn", ".venv", "node_modules", "site-packages")
_LOCK_FILES = ("~$", "._")


class _Rules(NamedTuple):
    folder: Path
    patterns: GitIgnoreSpec

    def ignore(self, path: Path) -> bool | None:
        """None if no pattern speaks of it."""
        relative = _absolute(path).relative_to(self.folder).as_posix() + "/" * path.is_dir()
        return self.patterns.check_file(relative).include


def files_to_check(paths: Iterable[Path], settings: Settings) -> Iterator[Path | InputError]:
    """Each file once. One that is named is checked whatever its suffix or git may say."""
    seen = {os.path.realpath(file) for file in settings.dictionary}  # They list typos on purpose.
    for path in paths:
        excluded = _exclusions(path, settings)
        for found in _walk(path, _rules_above(path), excluded) if path.is_dir() else [path]:
            if isinstance(found, InputError):
                yield found
            elif not _ignored(found, excluded) and (real := os.path.realpath(found)) not in seen:
                seen.add(real)
                yield found


def _exclusions(path: Path, settings: Settings) -> list[_Rules]:
    """Where `path` lies outside a pattern's own folder, the pattern applies from `path` down."""
    absolute = _absolute(path)
    own = absolute if absolute.is_dir() else absolute.parent
    try:
        return [
            _Rules(root if absolute.is_relative_to(root) else own, GitIgnoreSpec.from_lines(lines))
            for folder, lines in settings.exclude
            for root in [_absolute(folder)]
        ]
    except ValueError as error:
        raise CscError(f"exclude: {error}") from error


def _ignored(path: Path, rules: list[_Rules]) -> bool:
    """The last rules that speak of it decide."""
    verdicts = (each.ignore(path) for each in reversed(rules))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _walk(folder: Path, rules: list[_Rules], excluded: list[_Rules]) -> Iterator[Path | InputError]:
    try:
        rules = rules + _read_rules(folder, ".gitignore")
        children = [c for c in sorted(folder.iterdir()) if not _ignored(c, rules + excluded)]
    except OSError as error:
        yield InputError(error.filename or folder, None, error.strerror or str(error))
        return
    for child in children:
        if child.is_dir():
            if not (child.is_symlink() or child.name in _NEVER):
                yield from _walk(child, rules, excluded)
        elif child.suffix.lower() in SUFFIXES and not child.name.startswith(_LOCK_FILES):
            yield child


def _rules_above(folder: Path) -> list[_Rules]:
    """From the root of its repository down, if it is in one."""
    absolute = _absolute(folder)
    above = [absolute, *absolute.parents]
    root = next((each for each in above if (each / ".git").exists()), absolute)
    between = reversed(above[1 : above.index(root) + 1])
    inherited = [rules for each in between for rules in _read_rules(each, ".gitignore")]
    return _read_rules(root, ".git/info/exclude") + inherited


def _read_rules(folder: Path, name: str) -> list[_Rules]:
    if not (folder / name).is_file():
        return []
    patterns = GitIgnoreSpec([])
    for line in (folder / name).read_text("utf-8-sig", "surrogateescape").splitlines():
        with suppress(ValueError):  # To git, an invalid pattern matches nothing.
            patterns += GitIgnoreSpec.from_lines([line])
    return [_Rules(_absolute(folder), patterns)]


def _absolute(path: Path) -> Path:
    """Without `..`, but with its links as they are named."""
    return Path(os.path.abspath(path))  # noqa: PTH100
