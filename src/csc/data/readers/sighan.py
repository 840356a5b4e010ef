"""The SIGHAN 2013, 2014 and 2015 releases as published, converted to simplified characters."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from csc.data.readers.contents import Contents
from csc.data.readers.markup import apply_mistake, blocks, content
from csc.errors import InputError
from csc.metrics.official import parse_answers
from csc.text.files import read_bytes, split_lines, unify_line_ends
from csc.text.scripts import simplified_pair
from csc.types import Pair

Part = Literal["train", "test"]

_TRAINING = re.compile(
    r"(?:[BC]1_training|SIGHAN15_CSC_[AB]2_Training)\.sgml|Bakeoff2013_SampleSet_With.*\.txt"
)
_TEST_INPUT = re.compile(r"(?:CLP14|SIGHAN15)_CSC_TestInput\.txt|FinalTest_SubTask2\.txt")
_TEST_TRUTH = re.compile(r"(?:CLP14|SIGHAN15)_CSC_TestTruth\.txt|FinalTest_SubTask2_Truth\.txt")
_PASSAGE = re.compile(r'<PASSAGE id="([^"]*)">(.*?)</PASSAGE>', re.S)
_MISTAKE = re.compile(r'<MISTAKE id="([^"]*)" location="([^"]*)">(.*?)</MISTAKE>', re.S)
_MISTAKE_2013 = re.compile(r"<MISTAKE wrong_position=([^>]*)>(.*?)</MISTAKE>", re.S)
_INPUT_LINE = re.compile(r"\s*\((?:pid|NID)=([^)]*)\)\s*(.*)")

# A pair, or what is wrong with it.
_Row = Pair | InputError


def is_training_file(text: str) -> bool:
    return text.lstrip().startswith(("<ESSAY", "<DOC Nid"))


def read_training_file(path: Path, text: str) -> Contents:
    return _collect(_training_rows(path, text), skip_bad=bool(_TRAINING.fullmatch(path.name)))


def read_release(path: Path, part: Part) -> Contents:
    if part == "train":
        files = [_training_rows(*file) for file in _files(path, _TRAINING)]
    else:
        both = zip(_files(path, _TEST_INPUT), _files(path, _TEST_TRUTH), strict=False)
        files = [_test_rows(*inputs, *truth) for inputs, truth in both]
    if not files:
        raise InputError(path, None, f"not a SIGHAN release: it has no {part} files")
    return _collect((row for rows in files for row in rows), skip_bad=True)


def _files(path: Path, wanted: re.Pattern[str]) -> list[tuple[Path, str]]:
    if path.is_dir():
        found = {file: read_bytes(file) for file in path.rglob("*") if wanted.fullmatch(file.name)}
    else:
        try:
            with zipfile.ZipFile(path) as archive:
                names = [name for name in archive.namelist() if wanted.fullmatch(Path(name).name)]
                found = {path / name: archive.read(name) for name in names}
        except (OSError, zipfile.BadZipFile) as error:
            raise InputError(path, None, f"cannot be read as a zip file ({error})") from error
    # Four published files hold invalid UTF-8.
    return [
        (file, unify_line_ends(found[file].decode("utf-8-sig", "replace")))
        for file in sorted(found)
    ]


def _collect(rows: Iterator[_Row], skip_bad: bool) -> Contents:
    contents = Contents()
    for row in rows:
        if isinstance(row, Pair):
            contents.pairs.append(simplified_pair(row))
        elif skip_bad:
            contents.skipped += 1
        else:
            raise row
    return contents


def _training_rows(path: Path, text: str) -> Iterator[_Row]:
    for line, essay in blocks(path, text, "ESSAY"):
        for passage in _PASSAGE.finditer(essay):
            mistakes = [
                (line + essay.count("\n", 0, match.start()), match[2], match[3])
                for match in _MISTAKE.finditer(essay)
                if match[1] == passage[1]
            ]
            passage_line = line + essay.count("\n", 0, passage.start())
            yield _annotated(path, passage_line, passage[2], mistakes)
    for line, document in blocks(path, text, "DOC"):
        mistakes = [
            (line + document.count("\n", 0, match.start()), match[1], match[2])
            for match in _MISTAKE_2013.finditer(document)
            if match[1] != "0"
        ]
        yield _annotated(path, line, content(document, "P"), mistakes)


def _annotated(path: Path, line: int, source: str, mistakes: list[tuple[int, str, str]]) -> _Row:
    target = source
    for mistake_line, location, body in mistakes:
        right = content(body, "CORRECTION") or content(body, "CORRECT")
        try:
            target = apply_mistake(source, target, location, content(body, "WRONG"), right)
        except ValueError as error:
            return InputError(path, mistake_line, str(error))
    if "\ufffd" in source + target:
        return InputError(path, line, "holds bytes that are not UTF-8")
    return Pair(source, target)


def _test_rows(path: Path, text: str, truth_path: Path, truth: str) -> Iterator[_Row]:
    answers = parse_answers(truth_path, truth)
    for line, row in enumerate(split_lines(text), 1):
        if match := _INPUT_LINE.match(row):
            source, fixes = match[2].rstrip(), answers.get(match[1])
            if fixes is None or any(i > len(source) or len(c) != 1 for i, c in fixes.items()):
                yield InputError(path, line, "its answer is missing or does not fit it")
            else:
                yield Pair(source, "".join(fixes.get(i, c) for i, c in enumerate(source, 1)))
