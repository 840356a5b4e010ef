"""The syntax of a dictionary's line: comments, quotation marks, arrows and columns."""

import re

from csc.text.han import HAN

SEPARATORS = "\t,;"
ARROW = r"[→⟶⇒➔➜➝➞➡]\ufe0f?|(?<![-=—–－＝─])[-=—–－＝─]+[>＞》]"

_INSIDE = r'(?:\\.|""|[^"\\])*'
_QUOTED = re.compile(f'"({_INSIDE})"')
_QUOTED_CELL = rf'(?<![^\s,;>→])"{_INSIDE}"'
_ESCAPE = re.compile(r'\\([\W_])|"(")')
_COMMENT = r"(?<!\S)#"
_JIEBA_COLUMNS = re.compile(
    rf"(?:(?<={HAN.pattern})[ \t]+(?:\d+|n[rstz]?|vn?)|(?<=\S)[ \t]+\d+[ \t]+[a-z]+)$"
)
# What parts the items of a list, a word from its note, or a pair.
_DIVIDER = re.compile(rf"[\t,;=，；：、＝｜←]|<[-=—]|{HAN.pattern}(?:\s+|\s*[:|>]\s*){HAN.pattern}")
_MARK = re.compile(rf"[\t,;=，；：、＝｜（(]|(?<={HAN.pattern})[^\w·]")


def entry_of(line: str) -> str:
    """`line` without its comment, or the frequency and tag of a jieba dictionary."""
    # A spreadsheet quotes a whole comment or a whole pair, as one cell.
    if (cell := _QUOTED.match(line)) and (
        cell[1].startswith(("# ", "##")) or re.search(ARROW, _ESCAPE.sub("_", cell[1]))
    ):
        line = cell[1].replace('""', '"') + line[cell.end() :].rstrip(SEPARATORS + '"')
    return _JIEBA_COLUMNS.sub("", split(line, _COMMENT)[0].rstrip())


def split(entry: str, divider: str) -> list[str]:
    """The parts between matches of `divider` outside quotation marks."""
    parts, start = [], 0
    for match in re.finditer(f"{_QUOTED_CELL}|({divider})", entry):
        if match[1] is not None:
            parts.append(entry[start : match.start()])
            start = match.end()
    return [*parts, entry[start:]]


def text_of(cell: str) -> str:
    """Without the padding of a spreadsheet, or the quotation marks."""
    quoted = _quoted(cell)
    return _ESCAPE.sub(r"\1\2", quoted[1].strip()) if quoted else _unpadded(cell).strip('"').strip()


def is_open(line: str) -> bool:
    """Whether it ends inside a quoted cell, as a note of several lines does."""
    last = split(split(line, _COMMENT)[0], f'[{SEPARATORS}](?=")')[-1]
    return last.startswith('"') and not _QUOTED.match(last)


def is_quoted(cell: str) -> bool:
    return _quoted(cell) is not None


def may_hold_several(cell: str) -> bool:
    return not is_quoted(cell) and _DIVIDER.search(text_of(cell)) is not None


def differ_in_marks(wrong: str, right: str) -> bool:
    """As when one side of a pair is a list, or has a note after it."""
    marks = [_MARK.findall(text_of(cell)) for cell in (wrong, right)]
    unquoted = [
        found for found, cell in zip(marks, (wrong, right), strict=True) if not is_quoted(cell)
    ]
    return marks[0] != marks[1] and any(unquoted)


def _quoted(cell: str) -> re.Match[str] | None:
    return _QUOTED.fullmatch(_unpadded(cell))


def _unpadded(cell: str) -> str:
    return cell.strip().strip(SEPARATORS).strip()
