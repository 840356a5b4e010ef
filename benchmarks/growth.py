"""Time and memory of each command at a usual size and at ten times that."""

import argparse
import random
import tempfile
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

from processes import CSC, Run, timed
from sets import joined

from csc.metrics.counts import changes

PAIRS = joined("lemon/test/*.tsv")
DOCUMENTS = [pair.source for pair in joined("cctc/*.tsv")]


def tsv(rows: Iterable[tuple[str, str]]) -> str:
    return "".join(f"{first}\t{second}\n" for first, second in rows)


def saved(path: Path, text: str) -> Path:
    path.write_text(text, "utf-8")
    return path


def document(characters: int, fresh: float) -> list[str]:
    """CCTC's sentences. Only a share `fresh` are new; the rest repeat one, which is read once."""
    rng, new, lines = random.Random(0), cycle(DOCUMENTS), []
    while characters > 0:
        lines.append(next(new) if rng.random() < fresh else DOCUMENTS[1] + "。")
        characters -= len(lines[-1])
    return lines


def score(size: int, folder: Path, _: float) -> Run:
    pairs = list(islice(cycle(PAIRS), size))
    predicted = saved(folder / "predicted.txt", "\n".join(pair.target for pair in pairs))
    return timed(CSC, "score", saved(folder / "gold.tsv", tsv(pairs)), predicted)


def noise(size: int, folder: Path, _: float) -> Run:
    return timed(CSC, "data", "noise", stdin="\n".join(islice(cycle(DOCUMENTS), size)))


def wang271k(size: int, folder: Path, _: float) -> Run:
    """Up to the first training step, on a generated file."""
    with (folder / "wang.sgml").open("w", encoding="utf-8") as file:
        for source, target in islice(cycle(joined("wang271k/sample.tsv")), size):
            file.write(f"<SENTENCE>\n<TEXT>{source}</TEXT>\n")
            for at, right in changes(source, target).items():
                file.write(
                    f"<MISTAKE>\n<LOCATION>{at + 1}</LOCATION>\n<WRONG>{source[at]}</WRONG>\n"
                )
                file.write(f"<CORRECTION>{right}</CORRECTION>\n</MISTAKE>\n")
            file.write("</SENTENCE>\n")
    options = (f"--data.train=[{file.name}]", f"--trainer.default_root_dir={folder}")
    return timed(CSC, "fit", "--config=tiny", "--trainer.max_steps=1", *options)


def filter_fit(size: int, folder: Path, _: float) -> Run:
    data = saved(folder / "pairs.tsv", tsv(random.Random(0).sample(PAIRS, size)))
    return timed(CSC, "filter", "fit", "--data", data, "--out", folder / "throwaway")


def filter_apply(size: int, folder: Path, _: float) -> Run:
    return timed(CSC, "filter", "apply", stdin=tsv(random.Random(0).sample(PAIRS, size)))


def one_line(size: int, folder: Path, fresh: float) -> Run:
    return timed(CSC, "correct", stdin="".join(document(size, fresh)))


def stream(size: int, folder: Path, fresh: float) -> Run:
    return timed(CSC, "correct", stdin="\n".join(document(size, fresh)))


USUAL_SIZES = {
    score: 10_000,
    noise: 10_000,
    wang271k: 27_133,
    filter_fit: 300,
    filter_apply: 300,
    one_line: 1_000_000,
    stream: 1_000_000,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=", ".join(case.__name__ for case in USUAL_SIZES))
    parser.add_argument(
        "--fresh", type=float, default=1.0, help="share of new sentences in long texts"
    )
    args = parser.parse_args()
    print(f"{'':<14}{'size':>12}{'seconds':>10}{'peak MB':>10}{'first line, s':>15}")
    for case, usual in USUAL_SIZES.items():
        for size in (usual, 10 * usual) if case.__name__ in (args.cases or [case.__name__]) else ():
            with tempfile.TemporaryDirectory() as folder:
                run = case(size, Path(folder), args.fresh)
            figures = f"{run.seconds:>10.1f}{run.megabytes:>10.0f}{run.first_output:>15.1f}"
            print(f"{case.__name__:<14}{size:>12,}{figures}", flush=True)


if __name__ == "__main__":
    main()
