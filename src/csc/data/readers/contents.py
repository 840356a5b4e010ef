"""What a reader returns, and the checks that all readers share."""

from dataclasses import dataclass, field
from pathlib import Path

from rapidfuzz.distance import Indel

from csc.errors import InputError
from csc.types import Pair

# Real corrections keep over half of a sentence. An id, a label or another sentence keeps far less.
_LEAST_LIKENESS = 0.4
_SHOWN = 20


@dataclass
class Contents:
    pairs: list[Pair] = field(default_factory=list)
    clean: list[str] = field(default_factory=list)
    skipped: int = 0
    """Known bad rows of a public set."""


def checked_pair(path: Path, line: int, source: str, target: str) -> Pair:
    # Space that an editor left at one end is not an error to learn.
    if source.replace(source.strip(), target.strip(), 1) != target:
        source, target = source.strip(), target.strip()
    if len(source) != len(target) and Indel.normalized_similarity(source, target) < _LEAST_LIKENESS:
        shown = (repr(text[:_SHOWN] + "…" * (len(text) > _SHOWN)) for text in (source, target))
        raise InputError(
            path,
            line,
            f"{' and '.join(shown)} are too unlike to be a text and its correction; "
            "give the source, then the target, or name them `source` and `target`",
        )
    return Pair(source, target)
