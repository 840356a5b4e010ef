"""`csc check`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from csc.check.settings import FORMATS, WRITE_THRESHOLD, Settings, nearest_settings, read_settings
from csc.cli.options import add_corrector_options, open_corrector
from csc.errors import CscError
from csc.formats import FORMATS as FILE_FORMATS
from csc.formats import MAX_BYTES

_UNNAMED = "<stdin>"
_ADDED_TO = ("dictionary", "exclude", "extend_select", "ignore")


def run(arguments: list[str]) -> int:
    args = _parser().parse_intermixed_args(arguments)
    paths = [Path(name) for name in args.paths if name != "-"]
    reads_stdin = "-" in args.paths or not args.paths
    if reads_stdin and args.mode == "interactive":
        raise CscError("--interactive reads its answers from standard input, so it needs a PATH")
    settings = _settings(args, paths or [Path(args.stdin_filename)])
    from csc.check.run import Piped, Run

    piped = None
    if reads_stdin:
        typed = not args.paths and sys.stdin.isatty()
        data = b"" if typed else sys.stdin.buffer.read(MAX_BYTES + 1)
        read_as = args.read_as or ("text" if args.stdin_filename == _UNNAMED else None)
        piped = Piped(args.stdin_filename, data, read_as)
        if not (args.paths or data):
            raise CscError("nothing to check: give a PATH, such as `.`, or text on standard input")
    return Run(open_corrector(settings), settings, args.mode).check(paths, piped, args.read_as)


def _settings(args: Namespace, paths: list[Path]) -> Settings:
    """Options override the settings file, but add to most of its lists."""
    saved = read_settings(args.config) if args.config else nearest_settings(paths)
    args.exclude = args.exclude and [(Path(), args.exclude)]
    given: dict[str, Any] = {
        name: [*getattr(saved, name), *value] if name in _ADDED_TO else value
        for name in Settings.model_fields
        if (value := getattr(args, name, None)) is not None
    }
    return Settings(**dict(saved) | given)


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
        help=f"least confidence of a fix that --write makes ({WRITE_THRESHOLD})",
    )
    parser.add_argument(
        "--as",
        dest="read_as",
        metavar="FORMAT",
        choices=FILE_FORMATS,
        help="read the named files as one of %(choices)s",
    )
    parser.add_argument("--encoding", help="of text files; by default it is detected")
    parser.add_argument("--exclude", metavar="PATTERN", action="append", help="as in .gitignore")
    parser.add_argument(
        "--config", metavar="FILE", type=Path, help="in place of the nearest csc.toml"
    )
    parser.add_argument(
        "--stdin-filename", metavar="NAME", default=_UNNAMED, help="tells the format of stdin"
    )
    add_corrector_options(parser)
    parser.set_defaults(mode="list", device=None)
    return parser
