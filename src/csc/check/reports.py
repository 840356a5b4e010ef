"""Findings as people, programs and code hosts read them."""

import difflib
import json
import re
import shutil
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from wcwidth import wcswidth

from csc.check.findings import Finding
from csc.errors import InputError
from csc.formats import Document
from csc.types import Edit

RULE = "wrong-character"

# These would move the cursor, or turn the rest of the line around.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_INDENT = "    "


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def message(finding: Finding) -> str:
    edit, part = finding.edit, f" in the {finding.part}" if finding.part else ""
    return f"{edit.original} → {edit.replacement} ({edit.confidence:.2f}){part}"


def as_text(finding: Finding) -> str:
    """The sentence is cut to the terminal's width, as the mark would not follow it around."""
    sentence, index = printable(finding.sentence), finding.index
    room = max((shutil.get_terminal_size((200, 0)).columns - len(_INDENT)) // 2 - 2, 8)
    start = max(min(index - room // 2, len(sentence) - room), 0)
    before = "..." * (start > 0) + sentence[start:index]
    after = sentence[index : start + room] + "..." * (start + room < len(sentence))
    return (
        f"{printable(finding.file)}:{finding.line}:{finding.column}: {message(finding)}\n"
        f"{_INDENT}{before}{after}\n{_INDENT}{' ' * wcswidth(before)}^^\n"
    )


def as_github(finding: Finding) -> str:
    """A workflow command, which GitHub shows beside the line."""
    file = quote_for_github(finding.file).replace(":", "%3A").replace(",", "%2C")
    place = f"line={finding.line},col={finding.column},endColumn={finding.end_column}"
    text = quote_for_github(f"{message(finding)}: {printable(finding.sentence)}")
    return f"::warning file={file},{place},title=csc::{text}\n"


def quote_for_github(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def as_json(findings: Sequence[Finding], _: Sequence[InputError]) -> str:
    return _dumped(
        [
            {
                "file": finding.file,
                "line": finding.line,
                "column": finding.column,
                "part": finding.part,
                "original": finding.edit.original,
                "replacement": finding.edit.replacement,
                "confidence": finding.edit.confidence,
                "sentence": finding.sentence,
                "index": finding.index,
            }
            for finding in findings
        ]
    )


def as_sarif(findings: Sequence[Finding], errors: Sequence[InputError]) -> str:
    rule = {"id": RULE, "shortDescription": {"text": "A wrong character (错别字)"}}
    notifications = [{"level": "error", "message": _sarif_text(str(error))} for error in errors]
    run = {
        "tool": {"driver": {"name": "csc", "version": version("csc"), "rules": [rule]}},
        "invocations": [
            {"executionSuccessful": not errors, "toolExecutionNotifications": notifications}
        ],
        "columnKind": "unicodeCodePoints",
        "results": list(map(_sarif_result, findings)),
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return _dumped({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _sarif_result(finding: Finding) -> dict[str, Any]:
    path = Path(finding.file)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endColumn": finding.end_column,
    }
    result = {
        "ruleId": RULE,
        "level": "warning",
        "message": _sarif_text(message(finding)),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "properties": {"confidence": finding.edit.confidence, "sentence": finding.sentence},
    }
    if path.suffix.lower() == ".docx":  # Its lines are paragraphs, which no tool could patch.
        return result
    replacement = {"deletedRegion": region, "insertedContent": {"text": finding.edit.replacement}}
    change = {"artifactLocation": {"uri": uri}, "replacements": [replacement]}
    return result | {"fixes": [{"artifactChanges": [change]}]}


def _sarif_text(text: str) -> dict[str, str]:
    """Braces would be placeholders, and brackets a link."""
    return {"text": re.sub(r"[\[\]]", r"\\\g<0>", re.sub("[{}]", r"\g<0>\g<0>", text))}


def _dumped(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"


def as_diff(document: Document, edits: list[Edit]) -> str:
    versions = (document.source, document.edited_source(edits))
    old, new = (_LINE.findall(document.mark + text) for text in versions)
    name = printable(document.name) + "\t" * (" " in document.name)  # For `patch`, a tab ends it.
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
        for line in difflib.unified_diff(old, new, name, name)
    )


AS_FOUND = {"text": as_text, "github": as_github}
AT_THE_END = {"json": as_json, "sarif": as_sarif}
