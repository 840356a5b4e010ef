"""The loose SGML of the public sets, which no XML parser accepts."""

import re
from collections.abc import Iterator
from pathlib import Path

from csc.errors import InputError


def blocks(path: Path, text: str, tag: str) -> Iterator[tuple[int, str]]:
    """The first line and the whole text of each `tag` element."""
    line, counted, start = 1, 0, None
    for match in re.finditer(rf"<(/?){tag}\b[^>]*>", text):
        if not match[1] and start is not None:
            break
        if not match[1]:
            start = match.start()
            line, counted = line + text.count("\n", counted, start), start
        elif start is not None:
            yield line, text[start : match.end()]
            start = None
    if start is not None:
        raise InputError(path, line, f"<{tag}> is never closed")


def content(block: str, tag: str) -> str:
    """The text inside the first `tag` of `block`, or nothing."""
    return block.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0].strip()


def apply_mistake(source: str, target: str, location: str, wrong: str, right: str) -> str:
    """`target` with one annotation applied. `location`, from 1, is somewhere inside `wrong`."""
    if len(wrong) != len(right):
        raise ValueError(f"{wrong!r} and its correction {right!r} differ in length")
    if not location.isdecimal():
        raise ValueError(f"the position {location!r} is not a number")
    index = int(location) - 1
    start = source.find(wrong, max(index - len(wrong) + 1, 0), index + len(wrong))
    if start < 0 or not wrong:
        raise ValueError(f"{wrong!r} is not at position {location} (from 1) of the text")
    # An earlier annotation may overlap this one, and must not be undone.
    end = start + len(wrong)
    merged = zip(wrong, right, target[start:end], strict=True)
    return target[:start] + "".join(r if r != w else t for w, r, t in merged) + target[end:]
