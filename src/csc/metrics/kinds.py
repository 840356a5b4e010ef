"""Errors and their fixes, counted by kind."""

from collections import Counter
from typing import get_args

from csc.text.differences import Kind, differences, kind
from csc.types import Change, Pair

KINDS: tuple[Kind, ...] = get_args(Kind)


def comparable_changes(source: str, other: str) -> list[Change]:
    """The differences, each as far left as it can stand, so that like results compare equal.

    Either copy of a doubled word may be deleted, and an insertion may go on either side of a twin.
    """
    changes: list[Change] = []
    for start, end, new in differences(source, other) if source != other else ():
        limit = changes[-1].end if changes else 0
        while start > limit and (start == end or not new):
            before = source[start - 1]
            if before != (new or source[start:end])[-1]:
                break
            start, end, new = start - 1, end - 1, (before + new)[:-1]
        changes.append(Change(start, end, new))
    return changes


def count_kinds(pair: Pair, prediction: str) -> list[int]:
    """The right edits of each of `KINDS`, then all edits of each, then the errors of each."""
    errors, edits = (set(comparable_changes(pair.source, t)) for t in (pair.target, prediction))
    tallies = (
        Counter(kind(pair.source, change) for change in changes)
        for changes in (errors & edits, edits, errors)
    )
    return [tally[name] for tally in tallies for name in KINDS]
