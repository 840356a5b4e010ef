"""Word documents: the paragraphs of the body, tables, headers, footers and notes."""

import io
import re
import zipfile
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from copy import copy, deepcopy
from typing import Any, NamedTuple

from lxml import etree

from csc.errors import InputError
from csc.formats.document import Document
from csc.formats.prose import Prose
from csc.formats.tracked_changes import Tracker
from csc.types import Edit

MAX_GROWTH = 100_000_000
"""Bytes by which the unpacked content may exceed the file."""

_PARTS = ("document.main", "header", "footer", "footnotes", "endnotes")
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
# Deleted text, readings, and the copy of a text box that is kept for old programs.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}rt", "{*}Fallback")
_SPACES = {"tab": "\t", "br": "\v", "cr": "\v"}
_LINE_END = re.compile("[\r\n]")
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, ValueError)


class _Piece(NamedTuple):
    start: int
    entry: str
    number: int
    """Of its `w:t` among those of the entry."""


class WordDocument(Document):
    """Each paragraph is a line of `source`, the body's first."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                self._check_size(archive.infolist())
                self._kinds = self._prose_entries(archive)
                self._roots = {entry: self._parse(archive, entry) for entry in self._kinds}
        except _BROKEN as error:
            raise InputError(name, None, f"not a whole, unencrypted .docx ({error})") from error
        self.prose = Prose()
        self._pieces: list[_Piece] = []
        self.source = "".join(self._read())

    def _check_size(self, entries: list[zipfile.ZipInfo]) -> None:
        """With Word's two methods of packing, zipfile unpacks no more than an entry declares."""
        if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise InputError(self.name, None, "packed in a way that Word does not allow")
        if sum(entry.file_size for entry in entries) > len(self.data) + MAX_GROWTH:
            cause = f"unpacks to over {MAX_GROWTH // 10**6} MB more than its size"
            raise InputError(self.name, None, cause)

    def _prose_entries(self, archive: zipfile.ZipFile) -> dict[str, str]:
        overrides = list(self._parse(archive, "[Content_Types].xml").iter("{*}Override"))
        entries = {
            override.get("PartName", "").lstrip("/"): kind
            for kind in _PARTS
            for override in overrides
            if override.get("ContentType") == _CONTENT_TYPE.format(kind)
        }
        if _PARTS[0] not in entries.values():
            raise InputError(self.name, None, "a zip file, but not a Word document")
        return entries

    def _parse(self, archive: zipfile.ZipFile, entry: str) -> Any:
        try:
            with archive.open(entry) as file:
                tree = etree.parse(file, etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError as error:
            raise InputError(self.name, None, f"{entry} is not valid XML: {error.msg}") from error
        if tree.docinfo.doctype:
            raise InputError(self.name, None, f"{entry} has a DOCTYPE, which Word does not allow")
        return tree.getroot()

    def _read(self) -> Iterator[str]:
        offset = 0
        for entry, root in self._roots.items():
            numbers = {element: number for number, element in enumerate(_texts(root))}
            for paragraph in root.iter(_tag(root, "p")):
                if next(paragraph.iterancestors(*_UNSEEN), None) is not None:
                    continue
                for element, text in _content(paragraph):
                    if element in numbers:
                        self._pieces.append(_Piece(offset, entry, numbers[element]))
                    self.prose.add(text, offset if element in numbers else None)
                    offset += len(text)
                    yield text
                self.prose.end_block()
                offset += 1
                yield "\n"

    def _piece(self, offset: int) -> _Piece:
        return self._pieces[bisect_right(self._pieces, offset, key=lambda piece: piece.start) - 1]

    def part(self, offset: int) -> str | None:
        kind = self._kinds[self._piece(offset).entry]
        return None if kind == _PARTS[0] else kind

    def edited(self, edits: list[Edit]) -> bytes:
        if not edits:
            return self.data
        touched = {self._piece(edit.start).entry for edit in edits}
        roots = {entry: deepcopy(self._roots[entry]) for entry in touched}
        texts = {entry: list(_texts(root)) for entry, root in roots.items()}
        tracker = Tracker(self._roots.values())
        # From the end, since a change leaves the text before it in its element.
        for edit in sorted(edits, key=lambda edit: -edit.start):
            start, entry, number = self._piece(edit.start)
            tracker.replace(texts[entry][number], edit.start - start, edit.replacement)
        try:
            return self._repacked(roots)
        except _BROKEN as error:
            raise InputError(self.name, None, f"not written: it is damaged ({error})") from error

    def _repacked(self, roots: dict[str, Any]) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(self.data)) as old, zipfile.ZipFile(packed, "w") as new:
            new.comment = old.comment
            for entry in old.infolist():
                if (root := roots.get(entry.filename)) is None:
                    with old.open(entry) as file:
                        content = file.read(entry.file_size + 1)
                else:
                    content = etree.tostring(root, encoding="UTF-8", standalone=True)
                new.writestr(copy(entry), content)
        return packed.getvalue()


def _tag(element: Any, name: str) -> str:
    """Strict and transitional documents have different namespaces."""
    return etree.QName(etree.QName(element).namespace, name).text


def _texts(root: Any) -> Iterator[Any]:
    return root.iter(_tag(root, "t"))


def _content(paragraph: Any) -> Iterator[tuple[Any, str]]:
    """A text box within a paragraph has paragraphs of its own."""
    for run in paragraph.iter(_tag(paragraph, "r")):
        if next(run.iterancestors(paragraph.tag, *_UNSEEN)) is not paragraph:
            continue
        for child in run.iterchildren("{*}t", *(f"{{*}}{name}" for name in _SPACES)):
            space = _SPACES.get(etree.QName(child).localname)
            if text := space or _LINE_END.sub(" ", child.text or ""):
                yield child, text
