"""`csc check`."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from csc.check.settings import FORMATS, Settings, nearest_settings, read_settings
from csc.cli.options import add_corrector_options, open_corrector
from csc.errors import CscError


def run(arguments: list[str]) -> int:
    args = _parser().parse_intermixed_args(arguments)
    paths = [Path(name) for name in args.paths if name != "-"]
    reads_stdin = "-" in args.paths or not args.paths
    if reads_stdin and args.mode == "interactive":
        raise CscError("--interactive reads its answers from standard input, so it needs a PATH")
    settings = _settings(args, paths or [Path(args.stdin_filename)])
    from csc.check.run import Run
    from csc.formats import MAX_BYTES

    piped = None
    if reads_stdin:
        typed = not args.paths and sys.stdin.isatty()
        piped = args.stdin_filename, b"" if typed else sys.stdin.buffer.read(MAX_BYTES + 1)
        if not (args.paths or piped[1]):
            raise CscError("nothing to check: give a PATH, such as `.`, or text on standard input")
    return Run(open_corrector(settings), settings, args.mode).check(paths, piped)


def _settings(args: Namespace, paths: list[Path]) -> Settings:
    """Options override the settings file, but add to its dictionaries and exclusions."""
    saved = read_settings(args.config) if args.config else nearest_settings(paths)
    args.exclude = args.exclude and [(Path(), args.exclude)]
    given: dict[str, Any] = {
        name: [*getattr(saved, name), *value] if isinstance(value, list) else value
        for name in (field.name for field in fields(Settings))
        if (value := getattr(args, name, None)) is not None
    }
    return replace(saved, **given)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        "csc check",
        description="Proofreads text, Markdown, HTML, SRT, VTT and .docx files.",
        epilog="The exit status is 0 if nothing is left to fix, 1 if something is, 2 on an error.",
    )
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a file, a folder, or - for stdin")
    modes = parser.add_mutually_exclusive_group()
    for mode, help_text in {
        "write": "make the surest fixes, and list the rest",
        "diff": "print what --write would change",
        "interactive": "ask about each fix, and make those accepted",
    }.items():
        modes.add_argument(
            f"--{mode}", dest="mode", action="store_const", const=mode, help=help_text
        )
    parser.add_argument("--format", choices=FORMATS, help="of the findings")
    parser.add_argument(
        "--write-threshold",
        metavar="T",
        type=float,
        help=f"least confidence of a fix that --write makes ({Settings.write_threshold})",
    )
    parser.add_argument("--encoding", help="of text files; by default it is detected")
    parser.add_argument("--exclude", metavar="PATTERN", action="append", help="as in .gitignore")
    parser.add_argument(
        "--config", metavar="FILE", type=Path, help="in place of the nearest csc.toml"
    )
    parser.add_argument(
        "--stdin-filename", metavar="NAME", default="<stdin>", help="tells the format of stdin"
    )
    add_corrector_options(parser)
    parser.set_defaults(mode="list", device=None)
    return parser
