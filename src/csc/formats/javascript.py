"""Finds where JavaScript ends in MDX."""

import re

STRING = r""""(?:[^"\\\n]|\\.){0,999}+"|(?<!\w)'(?:[^'\\\n]|\\.){0,999}+'"""
"""A string on one line, in nearly any language. An apostrophe starts none."""
STATEMENT = (
    r"""^(?:import(?=\s*["'{*]|[ \t]+[\w$]+(?:[ \t]*,[ \t]*[{*]|\s+from\s*["']))"""
    r"|export(?=\s*[{*]|[ \t]+(?:const|let|var|function|default|class|async)\b))"
)

_TOKEN = re.compile(
    rf"{STRING}|`(?:[^`\\]|\\.)*+`|/\*.*?(?:\*/|\Z)|(?<!\S)//[^\n]*"
    r"|[\[\]{}()]|(?P<blank>\r?\n(?=[ \t\r]*\n))",
    re.S,
)


def expression_end(text: str, start: int) -> int | None:
    """After the brace that closes the one at `start`."""
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return token.end()
    return None


def statement_end(text: str, start: int) -> int | None:
    """Imports and exports go on to the first blank line outside any bracket."""
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in ("{", "[", "(")) - (token[0] in ("}", "]", ")"))
        if token["blank"] and depth <= 0:
            return token.start()
    return len(text) if depth <= 0 else None
