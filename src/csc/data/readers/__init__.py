"""Reads every supported kind of data file."""

from pathlib import Path

from csc.data.readers import records, sighan, tables, wang271k
from csc.data.readers.contents import Contents
from csc.data.readers.sighan import Part
from csc.errors import InputError
from csc.text.files import read_text, split_lines
from csc.types import Pair

__all__ = ["Contents", "Part", "read", "read_pairs"]


def read(path: Path, part: Part = "train") -> Contents:
    """`part` chooses between the halves of a SIGHAN release."""
    if path.is_dir() or path.suffix.lower() == ".zip":
        return sighan.read_release(path, part)
    suffix = Path(path.name.lower().removesuffix(".xz")).suffix
    text = read_text(path)
    if sighan.is_training_file(text):
        return sighan.read_training_file(path, text)
    if suffix == ".sgml" or text.lstrip().startswith("<SENTENCE>"):
        return wang271k.read(path, text)
    if suffix in (".json", ".jsonl", ".ndjson") or records.starts_like_json(text):
        return records.read(path, text)
    if suffix == ".csv":
        return tables.read(path, text, ",")
    lines = split_lines(text)
    if suffix == ".tsv" or tables.is_table(lines):
        return tables.read(path, text, "\t")
    return Contents(clean=[line for line in map(str.strip, lines) if line])


def read_pairs(path: Path, part: Part = "train") -> list[Pair]:
    contents = read(path, part)
    if not contents.pairs:
        raise InputError(path, None, "holds no pairs; expected `source<TAB>target` on each line")
    return contents.pairs
