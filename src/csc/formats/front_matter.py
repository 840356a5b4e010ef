"""Tells a Markdown file's metadata from prose between two rules."""

import re

from csc.formats.prose import Prose, masked
from csc.types import applied

_RULE = r"(?:-{3,}|\+{3,}|;{3,}|\.{3})[ \t]*\r?$"
_BODY = rf"(?P<body>(?:(?!{_RULE}).*\n)++)"
# Hexo needs no opening rule.
_AT_THE_START = re.compile(rf"\s*+(?P<opening>(?:---[a-z]+\r?|{_RULE})\n)?{_BODY}{_RULE}", re.M)
_JSON = re.compile(r'\s*+\{\s*"[^"\n]*"\s*:.*?(?:^\}|\}[ \t\r]*\n[ \t\r]*\n)', re.M | re.S)
# Pelican and MultiMarkdown need no rule at all.
_WITHOUT_RULES = re.compile(
    r"\s*+(?:title|slug|date|authors?|tags|category|layout):.*(?:\n[ \t]*\S.*)*", re.I
)
# Pandoc and Slidev take metadata anywhere.
_LATER = re.compile(rf"^---[ \t]*\r?\n(?=[a-zA-Z_][\w-]*:){_BODY}{_RULE}", re.M)

_ASCII_KEY = re.compile(
    r"""["']?[a-zA-Z_][\w. -]*["']?[ \t]*(?::(?!//)|=)|\[+[\w.-]+\]+\s*$""", re.A
)
_KEY = re.compile(rf"""{_ASCII_KEY.pattern}|[^\s:=#，。]+[ \t]*(?::(?:\s|$)|=)""", re.A)
_CONTINUATION = re.compile(r"\s|- |[\]}]")
_MAY_BE_METADATA = "it may be front matter"


def without_front_matter(text: str, prose: Prose) -> str:
    masks, end = [], 0
    if first := _JSON.match(text):
        masks.append(masked(0, end := first.end(), "\n"))
    elif first := _AT_THE_START.match(text):
        lines, opened = _lines(first["body"]), bool(first["opening"])
        if _is_metadata(lines) and (opened or _ASCII_KEY.match(first["body"])):
            masks.append(masked(0, end := first.end(), "\n"))
        elif (opened and any(map(_KEY.match, lines[:1]))) or _is_one_block_with_keys(first["body"]):
            prose.hold(0, first.end(), _MAY_BE_METADATA)
    if not masks and (first := _WITHOUT_RULES.match(text)):
        prose.hold(0, first.end(), _MAY_BE_METADATA)
    for block in _LATER.finditer(text, end):
        if _is_metadata(_lines(block["body"])):
            prose.hold(*block.span(), _MAY_BE_METADATA)
    return applied(text, masks)


def _lines(body: str) -> list[str]:
    return [line for line in body.splitlines() if line.strip() and not line.startswith("#")]


def _is_metadata(lines: list[str]) -> bool:
    keyed = any(_KEY.match(line.lstrip()) for line in lines[:1])
    return keyed and all(_KEY.match(line) or _CONTINUATION.match(line) for line in lines)


def _is_one_block_with_keys(body: str) -> bool:
    lines = body.strip().splitlines()
    return all(map(str.strip, lines)) and any(map(_KEY.match, lines))
