"""Simplified and Traditional Chinese, character for character."""

import re
from functools import cache

import opencc

from csc.text.differences import differences
from csc.text.han import HAN_RANGES, is_common, is_han
from csc.types import Change, Pair, applied

_HAN_RUN = re.compile(f"[{HAN_RANGES}]+")


def to_simplified(text: str) -> str:
    """From Taiwan's standard, so 看著 becomes 看着."""
    return _convert(text, "tw2s")


def to_traditional(text: str) -> str:
    return _convert(text, "s2tw")


def simplified_pair(pair: Pair) -> Pair:
    """Keeps a typo from changing how its neighbours convert, as OpenCC converts by phrase."""
    source, target = map(to_simplified, pair)
    typos = differences(pair.target, pair.source)
    typed, shift = [], 0
    for start, end, text in typos:
        typed.append(Change(start, end, source[start + shift : start + shift + len(text)]))
        shift += len(text) - (end - start)
    return Pair(applied(target, typed), target)


def traditional_lead(text: str) -> int:
    """How many more characters of `text` are only Traditional than are only simplified."""
    return sum(map(_script, text))


def traditional_positions(text: str) -> list[int]:
    """Of the characters that are only Traditional."""
    return [at for at, char in enumerate(text) if _script(char) > 0]


@cache
def _script(char: str) -> int:
    if is_common(char) and not char.encode("big5", "ignore"):
        return -1
    return is_han(char) and _convert(char, "t2s") != char


def _convert(text: str, direction: str) -> str:
    def convert_run(run: re.Match[str]) -> str:
        converted = _converter(direction).convert(run[0])
        return converted if len(converted) == len(run[0]) else run[0]

    return _HAN_RUN.sub(convert_run, text)


@cache
def _converter(direction: str) -> opencc.OpenCC:
    return opencc.OpenCC(direction)
