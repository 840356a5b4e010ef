"""Documents that no reader here understands, and what to save them as."""

import re
from pathlib import PurePath

from csc.errors import InputError

_WORD, _TEXT = ".docx", ".txt"
_BY_SUFFIX = {
    suffix: advice
    for suffixes, advice in {
        ".doc .dot": ("a Word 97-2003 document", _WORD),
        ".docm .dotx .dotm": ("a Word template or macro document", _WORD),
        ".wps .wpt": ("a WPS document", _WORD),
        ".rtf": ("RTF", _WORD),
        ".odt .fodt .ott": ("an OpenDocument text", _WORD),
        ".pages": ("a Pages document", _WORD),
        ".mht .mhtml": ("a MIME message or web archive (MHTML)", _WORD),
        ".pdf": ("a PDF", f"{_WORD} or {_TEXT}"),
        ".ofd .caj .xps": ("a fixed-layout document", f"{_WORD} or {_TEXT}"),
        ".epub .mobi .azw3": ("an e-book", f"{_WORD} or {_TEXT}"),
        ".ppt .pptx .odp .dps": ("a presentation", _TEXT),
        ".xls .xlsx .xlsm .ods .et": ("a spreadsheet", _TEXT),
    }.items()
    for suffix in suffixes.split()
}
# Whatever its name, a file that starts so hides its text in escapes or in binary form.
_ENCODED = {
    rb"\{\\rtf": _BY_SUFFIX[".rtf"],
    rb"%PDF-\d": _BY_SUFFIX[".pdf"],
    rb"\xd0\xcf\x11\xe0": ("a Word 97-2003, WPS or encrypted document", f"an unencrypted {_WORD}"),
    rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,9}MIME-Version:": _BY_SUFFIX[".mht"],
}
# Web sites and old programs export these under Word's suffixes.
_MISNAMED = {
    rb"<(?s:.*)<(?:w:wordDocument|pkg:package)": ("Word's XML format", _WORD),
    rb"<": ("HTML", f"{_WORD} or .html"),
    rb"PK(?s:.*)opendocument\.text": _BY_SUFFIX[".odt"],
}
_LEAD = rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*"
_HEAD = 4096

DOCUMENT_SUFFIXES = frozenset(_BY_SUFFIX) | frozenset(
    {".tex", ".rst", ".adoc", ".asciidoc", ".org", ".typ", ".rmd", ".qmd", ".ipynb"}
    | {".ass", ".ssa", ".lrc", ".po"}
)
"""Those of documents without a reader. The second group is text, which can be checked by name."""


def refuse_unreadable(name: str, data: bytes, by_suffix: bool) -> None:
    suffix = PurePath(name).suffix.lower() if by_suffix else ""
    signatures = _ENCODED | (_MISNAMED if suffix in (".doc", ".dot", ".wps", _WORD) else {})
    head = data[:_HEAD].replace(b"\0", b"")  # UTF-16 then starts as ASCII does.
    found = (advice for start, advice in signatures.items() if re.match(_LEAD + start, head))
    if advice := next(found, _BY_SUFFIX.get(suffix)):
        raise InputError(name, None, "not checked: it is {}; save it as {}".format(*advice))
