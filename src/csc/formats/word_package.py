"""The zip file of a Word document: finds and parses the parts with prose, and packs them again."""

import io
import zipfile
import zlib
from copy import copy
from typing import Any
from urllib.parse import unquote

from lxml import etree

from csc.errors import InputError

MAX_GROWTH = 100_000_000
"""Bytes by which the unpacked content may exceed the file."""
BODY = "document.main"

_OTHER_KINDS = ("header", "footer", "footnotes", "endnotes")
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_RELATIONSHIPS = "_rels/.rels"
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, ValueError)


class Package:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                self._check_size(archive.infolist())
                self.kinds = self._prose_entries(archive)
                """The kind of each entry with prose, the body first."""
                self.roots = {entry: self._parse(archive, entry) for entry in self.kinds}
        except _BROKEN as error:
            raise InputError(name, None, f"not a whole, unencrypted .docx ({error})") from error

    def repacked(self, roots: dict[str, Any]) -> bytes:
        packed = io.BytesIO()
        try:
            with zipfile.ZipFile(io.BytesIO(self.data)) as old, zipfile.ZipFile(packed, "w") as new:
                new.comment = old.comment
                for entry in old.infolist():
                    if (root := roots.get(entry.filename)) is None:
                        with old.open(entry) as file:
                            content = file.read(entry.file_size + 1)
                    else:
                        content = etree.tostring(root, encoding="UTF-8", standalone=True)
                    new.writestr(copy(entry), content)
        except _BROKEN as error:
            raise InputError(self.name, None, f"not written: it is damaged ({error})") from error
        return packed.getvalue()

    def _check_size(self, entries: list[zipfile.ZipInfo]) -> None:
        """With Word's two methods of packing, zipfile unpacks no more than an entry declares."""
        if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise InputError(self.name, None, "packed in a way that Word does not allow")
        if sum(entry.file_size for entry in entries) > len(self.data) + MAX_GROWTH:
            cause = f"unpacks to over {MAX_GROWTH // 10**6} MB more than its size"
            raise InputError(self.name, None, cause)

    def _prose_entries(self, archive: zipfile.ZipFile) -> dict[str, str]:
        types = self._content_types(archive)
        # A default type may also fall on entries that nothing refers to.
        bodies = [entry for entry in types if types[entry] == _CONTENT_TYPE.format(BODY)]
        main = self._main_part(archive)
        if not (body := min(bodies, key=lambda entry: _part_name(entry) != main, default=None)):
            raise InputError(self.name, None, "a zip file, but not a Word document")
        return {body: BODY} | {
            entry: kind
            for kind in _OTHER_KINDS
            for entry in types
            if types[entry] == _CONTENT_TYPE.format(kind)
        }

    def _content_types(self, archive: zipfile.ZipFile) -> dict[str, str | None]:
        declared = self._parse(archive, "[Content_Types].xml")
        by_name, by_extension = (
            {_part_name(each.get(key, "")): each.get("ContentType") for each in declared.iter(tag)}
            for tag, key in (("{*}Override", "PartName"), ("{*}Default", "Extension"))
        )
        return {
            entry: by_name.get(name) or by_extension.get(name.rpartition(".")[2])
            for entry in archive.namelist()
            if (name := _part_name(entry)) != "[content_types].xml"
        }

    def _main_part(self, archive: zipfile.ZipFile) -> str:
        if _RELATIONSHIPS in archive.namelist():
            for each in self._parse(archive, _RELATIONSHIPS).iter("{*}Relationship"):
                if each.get("Type", "").endswith("/officeDocument"):
                    return _part_name(each.get("Target", ""))
        return "word/document.xml"

    def _parse(self, archive: zipfile.ZipFile, entry: str) -> Any:
        try:
            with archive.open(entry) as file:
                tree = etree.parse(file, etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError as error:
            raise InputError(self.name, None, f"{entry} is not valid XML: {error.msg}") from error
        if tree.docinfo.doctype:
            raise InputError(self.name, None, f"{entry} has a DOCTYPE, which Word does not allow")
        return tree.getroot()


def _part_name(name: str) -> str:
    return unquote(name).removeprefix("./").lstrip("/").lower()
