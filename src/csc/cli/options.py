"""Options and output that several commands share."""

import json
from argparse import ArgumentParser
from dataclasses import asdict

from csc.types import Correction


def add_decision_options(parser: ArgumentParser) -> None:
    parser.add_argument("--threshold", metavar="T", type=float, help="least confidence of an edit")
    parser.add_argument(
        "--error-rate",
        metavar="R",
        type=float,
        help="share of faulty sentences that the filter's confidence assumes",
    )
    parser.add_argument(
        "--device", default="auto", help="auto (the default), cpu, cpu-fp32, cuda, cuda:N or mps"
    )


def add_json_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--json", action="store_true", help="print source, target and edits as JSON"
    )


def shown(result: Correction, as_json: bool, line_end: str = "\n") -> str:
    if as_json:
        return json.dumps(asdict(result), ensure_ascii=False) + "\n"
    return result.target + line_end
