"""From a file to its prose, and from edits back into the file."""

import re
from collections.abc import Callable
from pathlib import PurePath

from csc.errors import CscError, InputError
from csc.formats.document import Document, Plan
from csc.formats.html import html_prose
from csc.formats.markdown import markdown_prose, mdx_prose
from csc.formats.plain import plain_prose
from csc.formats.prose import Prose
from csc.formats.subtitles import srt_prose, vtt_prose
from csc.formats.text_document import TextDocument
from csc.formats.unreadable import refuse_unreadable
from csc.formats.word import WordDocument

__all__ = ["FORMATS", "MAX_BYTES", "SUFFIXES", "Document", "Plan", "check_size", "open_document"]

MAX_BYTES = 50_000_000

_READERS: dict[str, Callable[[str], Prose]] = {
    "text": plain_prose,
    "markdown": markdown_prose,
    "mdx": mdx_prose,
    "html": html_prose,
    "srt": srt_prose,
    "vtt": vtt_prose,
}
FORMATS = (*_READERS, "docx")
SUFFIXES = {
    **dict.fromkeys((".txt", ".text"), "text"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **{f".{name}": name for name in ("mdx", "srt", "vtt", "docx")},
}

# Programs read these, although they end in .txt.
_PROGRAM_NAME = re.compile(
    r"CMake(?:Lists|Cache)|conanfile|meson_options|robots|(?:app-)?ads|security|runtime|apt"
    r"|(?:.*[-_.])?(?:requirements|constraints)(?:[-_.].*)?|requires|packages|entry_points"
    r"|top_level|SOURCES|(?:install_)?manifest|compile_flags|vocab|merges|tokens|labels|classes"
    r"|(?:.*[-_.])?(?:stop_?words?|(?:user_?)?dict)|(?:sha\d+|md5|check)sums?"
    r"|.*\.(?:cmake|py|js|json|xml|ya?ml|toml|ini|conf|sql|sh|csv|tsv|html?)",
    re.I,
)
_PROGRAM_START = re.compile(r"""\s*(?:#!/|<\?xml|<!doctype|<html|(?:\[\s*)?\{\s*"|\[\s*")""", re.I)
_NOT_KNOWN = "the file may not be prose; name its format with --as"


def open_document(
    name: str, data: bytes, encoding: str | None = None, read_as: str | None = None
) -> Document:
    """Without `read_as`, `name` tells the format. A file of unknown type is never written."""
    check_size(name, len(data))
    if read_as and read_as not in FORMATS:
        raise CscError(f"unknown file format {read_as!r}: choose {', '.join(FORMATS)}")
    refuse_unreadable(name, data, by_suffix=not read_as)
    found = read_as or _format_of(PurePath(name))
    if found == "docx":
        return WordDocument(name, data)

    def text_unless_code(text: str) -> Prose:
        prose = plain_prose(text)
        if not found or _PROGRAM_START.match(text):
            prose.hold(0, len(text), _NOT_KNOWN)
        return prose

    is_sure = found and (read_as or found != "text")
    return TextDocument(name, data, encoding, _READERS[found] if is_sure else text_unless_code)


def _format_of(path: PurePath) -> str:
    found = SUFFIXES.get(path.suffix.lower(), "")
    for_programs = _PROGRAM_NAME.fullmatch(path.stem) or path.parent.name == "requirements"
    return "" if found == "text" and for_programs else found


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(name, None, f"larger than the limit of {MAX_BYTES // 10**6} MB")
