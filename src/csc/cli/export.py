"""`csc export`."""

from argparse import ArgumentParser
from pathlib import Path


def run(arguments: list[str]) -> None:
    parser = ArgumentParser("csc export", description="Writes a model folder that --model loads.")
    parser.add_argument("checkpoint", metavar="CKPT", type=Path)
    parser.add_argument("folder", metavar="DIR", type=Path)
    args = parser.parse_args(arguments)
    from csc.training.export import export

    size = export(args.checkpoint, args.folder).weights_path.stat().st_size
    print(f"Wrote {args.folder} ({size / 1e6:.1f} MB)")
