"""`csc score`."""

import json
from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from csc.data.locations import find_files
from csc.data.readers import read_pairs
from csc.errors import InputError
from csc.metrics.counts import count_changes, score, scores, total
from csc.metrics.official import is_answer_file, parse_answers
from csc.text.files import read_text, split_lines
from csc.types import Pair

_LEVELS = {
    "sentence": "sentence, strict",
    "official": "sentence, official",
    "character": "character",
}
_HEADINGS = f"{'precision':>10}{'recall':>10}{'F1':>10}"


def run(arguments: list[str]) -> None:
    parser = ArgumentParser("csc score", description="Scores any corrector's output.")
    parser.add_argument("gold", metavar="GOLD", help="pairs, or an official SIGHAN truth file")
    parser.add_argument(
        "predicted",
        metavar="PRED",
        type=Path,
        help="one sentence a line, or an official result file",
    )
    parser.add_argument("--json", action="store_true", help="print fractions as JSON")
    args = parser.parse_args(arguments)
    gold, output = find_files([args.gold]), read_text(args.predicted)
    if gold[0].suffix.lower() == ".txt" and is_answer_file(truth := read_text(gold[0])):
        result = _score_answers(gold[0], truth, args.predicted, output)
    else:
        pairs = [pair for path in gold for pair in read_pairs(path, "test")]
        result = score(pairs, _predictions(args.predicted, output, pairs))
    print(json.dumps(result) if args.json else _table(result))


def _score_answers(gold: Path, truth: str, predicted: Path, output: str) -> dict[str, Any]:
    wanted, made = parse_answers(gold, truth), parse_answers(predicted, output)
    if unmatched := sorted(wanted.keys() ^ made.keys()):
        raise InputError(predicted, None, f"{unmatched[0]} is in only one of this file and {gold}")
    return scores(total(count_changes(wanted[name], made[name]) for name in wanted))


def _predictions(path: Path, text: str, pairs: list[Pair]) -> list[str]:
    # A source that is a whole document takes as many lines as it has.
    sizes = [pair.source.count("\n") + 1 for pair in pairs]
    rows = split_lines(text)
    if len(rows) != sum(sizes):
        rows = [row for row in rows if row.strip()]
    if len(rows) != sum(sizes):
        raise InputError(path, None, f"has {len(rows)} sentences, but GOLD has {sum(sizes)}")
    remaining = iter(rows)
    lines = ["\n".join(islice(remaining, size)) for size in sizes]
    if all(line.startswith(f"{pair.source}\t") for line, pair in zip(lines, pairs, strict=True)):
        raise InputError(path, 1, "holds pairs; PRED is the corrected sentence alone on each line")
    # Space around a line is not an edit.
    return [
        pair.source.replace(pair.source.strip(), line.strip(), 1)
        for line, pair in zip(lines, pairs, strict=True)
    ]


def _table(result: dict[str, Any]) -> str:
    rows = [f"{'':<32}{_HEADINGS}"]
    for level, title in _LEVELS.items():
        for task, figures in result[level].items():
            rows.append(f"{title:<20}{task:<12}{_percentages(figures)}")
    rows.append(f"{'clean sentences changed (FPR)':<32}{result['fpr']:>10.2%}")
    kinds = {name: k for name, k in result.get("kinds", {}).items() if k["errors"] or k["edits"]}
    if kinds:
        rows += ["", f"{'kind of error':<20}{'errors':>12}{_HEADINGS}"]
    rows += (f"{name:<20}{k['errors']:>12,}{_percentages(k)}" for name, k in kinds.items())
    return "\n".join(rows)


def _percentages(figures: dict[str, float]) -> str:
    return "".join(f"{figures[name]:>10.2%}" for name in ("precision", "recall", "f1"))
