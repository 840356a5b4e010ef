"""What a reader returns, and the checks that all readers share."""

from dataclasses import dataclass, field
from pathlib import Path

from csc.errors import InputError
from csc.types import Pair


@dataclass
class Contents:
    pairs: list[Pair] = field(default_factory=list)
    clean: list[str] = field(default_factory=list)
    skipped: int = 0
    """Known bad rows of a public set."""


def checked_pair(path: Path, line: int, source: str, target: str) -> Pair:
    if len(source) != len(target):
        # Space that an editor left at one end is no reason to refuse a pair.
        if len(source.strip()) == len(target.strip()):
            return Pair(source.strip(), target.strip())
        raise InputError(
            path,
            line,
            f"the source has {len(source)} characters and the target {len(target)}; "
            "they must be of equal length",
        )
    return Pair(source, target)
