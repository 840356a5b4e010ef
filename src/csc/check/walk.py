"""Finds the files to check."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from csc.check.settings import Settings
from csc.errors import CscError, InputError
from csc.formats import SUFFIXES
from csc.formats.unreadable import DOCUMENT_SUFFIXES

# Other people's files, and the lock files of Word and macOS.
_NEVER = (".git", ".hg", ".svn", ".venv", "node_modules", "site-packages")
_LOCK_FILES = ("~$", "._")
_DOCUMENTS = DOCUMENT_SUFFIXES.union(SUFFIXES)


class _Rules(NamedTuple):
    folder: Path
    patterns: GitIgnoreSpec

    def ignore(self, path: Path) -> bool | None:
        """None if no pattern speaks of it."""
        relative = _absolute(path).relative_to(self.folder).as_posix() + "/" * path.is_dir()
        return self.patterns.check_file(relative).include


@dataclass
class Search:
    files: list[Path | InputError] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many documents in the folders have no reader, by suffix."""


def search(paths: Iterable[Path], settings: Settings) -> Search:
    """Each file once. One that is named is checked whatever its suffix or git may say."""
    result = Search()
    seen = {os.path.realpath(file) for file in settings.dictionary}  # They list typos on purpose.
    skipped: dict[str, str] = {}
    for path in paths:
        excluded = _exclusions(path, settings)
        for found in _walk(path, excluded) if path.is_dir() else [path]:
            if isinstance(found, InputError):
                result.files.append(found)
            elif _ignored(found, excluded) or (real := os.path.realpath(found)) in seen:
                continue
            elif found is path or found.suffix.lower() in SUFFIXES:
                seen.add(real)
                result.files.append(found)
            else:
                skipped[real] = found.suffix.lower()
    result.skipped.update(suffix for real, suffix in skipped.items() if real not in seen)
    return result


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


def _walk(top: Path, excluded: list[_Rules]) -> Iterator[Path | InputError]:
    """The documents below `top`, in order. Folders may nest deeper than Python's calls."""
    waiting = [(top, _rules_above(top))]
    while waiting:
        path, rules = waiting.pop()
        try:
            if not path.is_dir():
                if path.suffix.lower() in _DOCUMENTS and not path.name.startswith(_LOCK_FILES):
                    yield path
            elif path is top or not (path.is_symlink() or path.name in _NEVER):
                rules = rules + _read_rules(path, ".gitignore")
                children = sorted(path.iterdir(), reverse=True)
                waiting += [(c, rules) for c in children if not _ignored(c, rules + excluded)]
        except OSError as error:
            yield InputError(error.filename or path, None, error.strerror or str(error))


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
