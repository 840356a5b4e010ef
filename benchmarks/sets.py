"""The labelled sets under CSC_DATA, and how the benchmarks print."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from csc.data.locations import find_files
from csc.data.readers import read_pairs
from csc.types import Pair

MEASURE = {
    "C2EC": "c2ec/test.tsv",
    "Midu": "midu/test.tsv",
    "CCTC-documents": "cctc/documents-test.jsonl",
    "commits": "commits/dev.tsv",
    "LEMON": "lemon/test/*.tsv",
    "SIGHAN15": "sighan/test15.tsv",
    "CSCD-NS": "cscd-ns/test.tsv",
    "CCTC": "cctc/test.tsv",
    "ECSpell": "ecspell/*-test.tsv",
    "SIGHAN13": "sighan/test13.tsv",
    "SIGHAN14": "sighan/test14.tsv",
    "SIGHAN15-Traditional": "sighan/test15-traditional.tsv",
}
TUNE = {
    "C2EC": "c2ec/dev.tsv",
    "Midu": "midu/dev.tsv",
    "commits": "commits/dev.tsv",
    "LEMON": "lemon/dev/*.tsv",
    "CCTC": "cctc/dev.tsv",
}
OF_EVERY_KIND = ("C2EC", "Midu", "commits")


def load(pattern: str, every: int = 1) -> dict[str, list[Pair]]:
    """Each file's pairs, by its name."""
    if "CSC_DATA" not in os.environ:
        raise SystemExit("Set CSC_DATA to the data folder that docs/data.md describes.")
    paths = find_files([str(Path(os.environ["CSC_DATA"], pattern))])
    return {path.stem: read_pairs(path)[::every] for path in paths}


def joined(pattern: str) -> list[Pair]:
    return [pair for pairs in load(pattern).values() for pair in pairs]


def headline(results: Iterable[dict[str, Any]]) -> list[float]:
    """Strict sentence correction precision, recall and F1, then FPR, each a mean over `results`."""
    rows = [[*result["sentence"]["correction"].values(), result["fpr"]] for result in results]
    return [fmean(column) for column in zip(*rows, strict=True)]


def print_row(name: str, cells: Sequence[float | str]) -> None:
    shown = (cell if isinstance(cell, str) else f"{100 * cell:.1f}" for cell in cells)
    print(f"{name:<44}" + "".join(f"{cell:>11}" for cell in shown), flush=True)


def print_heading(title: str) -> None:
    print()
    print_row(title, ("precision", "recall", "F1", "FPR"))
