"""Reads users' text files."""

import lzma
import re
from pathlib import Path

from csc.errors import InputError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs")
_LINE_END = re.compile(r"\r\n?")


def read_bytes(path: Path) -> bytes:
    """The content of `path`, unpacked if its name ends in `.xz`."""
    try:
        data = path.read_bytes()
        return lzma.decompress(data) if path.suffix.lower() == ".xz" else data
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from error
    except lzma.LZMAError as error:
        raise InputError(path, None, f"not a whole xz file ({error})") from error


def read_text(path: Path) -> str:
    """The text of `path`, with every line end as a line feed."""
    data = read_bytes(path)
    return unify_line_ends(decode(path, data, detect_encoding(path, data)))


def decode(name: str | Path, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "ignore").count("\n") + 1
        raise InputError(name, line, f"not valid {encoding} text") from error


def detect_encoding(name: str | Path, data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
    )
    if found["encoding"] is None:
        raise InputError(name, None, "not text")
    return found["encoding"]


def unify_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def split_lines(text: str) -> list[str]:
    """Lines as an editor counts them; `splitlines` would also cut at form feeds and the like."""
    return text.removesuffix("\n").split("\n") if text else []
