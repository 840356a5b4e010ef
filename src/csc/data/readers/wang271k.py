"""Wang271K's SGML."""

import hashlib
from functools import cache
from pathlib import Path

from csc.data.readers.contents import Contents
from csc.data.readers.markup import apply_mistake, blocks, content
from csc.errors import InputError
from csc.text.files import read_bytes
from csc.types import Pair

GIT_BLOB_ID = "43a6bc3be7e9117e02a990e89c1faeb2aa115343"

# Script conversion left these as "corrections" of text that was right.
_FALSE_LABELS = {("余", "馀"), ("覆", "复")}


def git_blob_id(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()


def read(path: Path, text: str) -> Contents:
    is_published = cache(lambda: git_blob_id(read_bytes(path)) == GIT_BLOB_ID)
    contents = Contents()
    for line, block in blocks(path, text, "SENTENCE"):
        try:
            pair = _pair(path, line, block)
        except InputError:
            if not is_published():
                raise
            pair = None
        if pair and _FALSE_LABELS.isdisjoint(zip(*pair, strict=True)):
            contents.pairs.append(pair)
        else:
            contents.skipped += 1
    if text.strip() and not (contents.pairs or contents.skipped):
        raise InputError(path, 1, "expected <SENTENCE> (Wang271K) or <ESSAY> (SIGHAN) elements")
    return contents


def _pair(path: Path, line: int, block: str) -> Pair:
    head, *mistakes = block.split("<MISTAKE>")
    source = target = content(head, "TEXT")
    if not source:
        raise InputError(path, line, "<SENTENCE> has no <TEXT>")
    line += head.count("\n")
    for mistake in mistakes:
        fields = (content(mistake, tag) for tag in ("LOCATION", "WRONG", "CORRECTION"))
        try:
            target = apply_mistake(source, target, *fields)
        except ValueError as error:
            raise InputError(path, line, str(error)) from error
        line += mistake.count("\n")
    return Pair(source, target)
