"""From a file to its prose, and from edits back into the file."""

from pathlib import PurePath

from csc.errors import InputError
from csc.formats.document import Document, TextDocument
from csc.formats.html import html_prose
from csc.formats.markdown import markdown_prose
from csc.formats.plain import plain_prose
from csc.formats.subtitles import subtitle_prose
from csc.formats.word import WordDocument

MAX_BYTES = 50_000_000

_READERS = {
    suffix: reader
    for reader, suffixes in {
        plain_prose: ".txt .text",
        markdown_prose: ".md .markdown .mdx",
        html_prose: ".html .htm .xhtml",
        subtitle_prose: ".srt .vtt",
    }.items()
    for suffix in suffixes.split()
}
SUFFIXES = (*_READERS, ".docx")


def open_document(name: str, data: bytes, encoding: str | None = None) -> Document:
    """The suffix of `name` tells the format. An unknown one is plain text."""
    check_size(name, len(data))
    suffix = PurePath(name).suffix.lower()
    if suffix == ".docx":
        return WordDocument(name, data)
    return TextDocument(name, data, encoding, _READERS.get(suffix, plain_prose))


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(name, None, f"larger than the limit of {MAX_BYTES // 10**6} MB")
