"""Tells a file's metadata from prose between two rules."""

import re

from csc.formats.prose import Prose, masked
from csc.types import applied

_RULE = r"(?:-{3,}|\+{3,}|;{3,}|\.{3})[ \t]*\r?$"
_BODY = rf"(?P<body>(?:(?!{_RULE}).*\n)++)"
# Hexo needs no opening rule.
_AT_THE_START = re.compile(rf"\s*+(?P<opening>(?:---[a-z]+\r?|{_RULE})\n)?{_BODY}{_RULE}", re.M)
_JSON = re.compile(r'\s*+\{\s*"[^"\n]*"\s*:.*?(?:^\}|\}[ \t\r]*\n[ \t\r]*\n)', re.M | re.S)
# Pelican and MultiMarkdown need no rule at all.
_UNCLOSED = re.compile(
    r"[\s-]*+(?:title|slug|date|authors?|tags|category|layout):.*(?:\n[ \t]*\S.*)*", re.I
)
# Pandoc and Slidev take metadata anywhere.
_LATER = re.compile(rf"^---\s*\n(?=[a-zA-Z_][\w-]*:){_BODY}{_RULE}", re.M)

_ASCII_KEY = re.compile(
    r"""["']?[a-z_][\w. -]*+["']?\s*(?::(?!//)|=)|\[+[\w.-]+\]+\s*$""", re.A | re.I
)
_KEY = re.compile(
    rf"""{_ASCII_KEY.pattern}|(?:"[^"]*"|[^\s:=#，。]++)\s*(?::(?!\S)|=)""", re.A | re.I
)
_CONTINUATION = re.compile(r"\s|- |[\]}]")
_MISTYPED_KEY = re.compile(r"\w+：[^。]*$")
_MAY_BE_METADATA = "it may be front matter"


def without_front_matter(text: str, prose: Prose) -> str:
    end = 0
    if first := _JSON.match(text):
        end = first.end()
    elif first := _AT_THE_START.match(text):
        body, opened = first["body"], bool(first["opening"])
        if _is_metadata(body) and (opened or _ASCII_KEY.match(body)):
            end = first.end()
        elif not _is_prose(body) if opened else _is_one_block_with_keys(body):
            prose.hold(0, first.end(), _MAY_BE_METADATA)
    if not end and (first := _UNCLOSED.match(text)):
        prose.hold(0, first.end(), _MAY_BE_METADATA)
    for block in _LATER.finditer(text, end):
        if _is_metadata(block["body"]):
            prose.hold(*block.span(), _MAY_BE_METADATA)
    return applied(text, [masked(0, end, "\n")])


def _lines(body: str) -> list[str]:
    return [line for line in body.splitlines() if line.strip() and not line.startswith("#")]


def _starts_with_a_key(body: str) -> bool:
    return any(_KEY.match(line.lstrip()) for line in _lines(body)[:1])


def _stray_lines(body: str) -> list[str]:
    return [line for line in _lines(body) if not (_KEY.match(line) or _CONTINUATION.match(line))]


def _is_metadata(body: str) -> bool:
    return _starts_with_a_key(body) and not _stray_lines(body)


def _is_prose(body: str) -> bool:
    has_text = "。" in body or not all(map(_MISTYPED_KEY.match, _stray_lines(body)))
    return has_text and not _starts_with_a_key(body)


def _is_one_block_with_keys(body: str) -> bool:
    lines = body.strip().splitlines()
    return all(map(str.strip, lines)) and any(map(_KEY.match, lines))
