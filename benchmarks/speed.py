"""csc beside pycorrector, on the same text and cores. See docs/performance.md."""

import argparse
import json
import sys
from pathlib import Path
from statistics import fmean, median

from processes import CSC, timed
from sets import joined

CONTESTANT = Path(__file__).with_name("contestant.py")


def report(measure: str, peer: float, ours: float, more_is_better: bool = False) -> None:
    lead = ours / peer if more_is_better else peer / ours
    print(f"{measure:<40}{peer:>12,.2f}{ours:>12,.2f}{lead:>9.1f}x")


def median_seconds(*command: str | Path) -> float:
    return median(timed(*command).seconds for _ in range(3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer_python", help="the Python of an environment with pycorrector")
    parser.add_argument(
        "--sentences", type=int, default=400, help="of CCTC; half as many of CSCD-NS"
    )
    args = parser.parse_args()
    documents, posts = (
        [pair.source for pair in joined(f"{name}/test.tsv")] for name in ("cctc", "cscd-ns")
    )
    # Ten stretches from all over the set, since documents differ in their typos.
    starts = range(0, len(documents), len(documents) // 10 + 1)
    stretches = [
        text for start in starts for text in documents[start : start + args.sentences // 10]
    ]
    texts = {"warm-up": posts[-16:], "CCTC": stretches, "CSCD-NS": posts[: args.sentences // 2]}
    timed(CSC, "correct", "今天天汽很好")  # Fills the caches.
    # Ours runs before and after the peer, in case the machine's speed drifts.
    order = [(sys.executable, "csc"), (args.peer_python, "peer"), (sys.executable, "csc")]
    runs = [timed(python, CONTESTANT, name, stdin=json.dumps(texts)) for python, name in order]
    before, peer, after = (json.loads(run.output.splitlines()[-1]) for run in runs)
    ours = {name: fmean((before[name], after[name])) for name in peer}

    print(f"{'':<40}{'pycorrector':>12}{'csc':>12}")
    for name in ("CCTC", "CSCD-NS"):
        report(f"{name}, characters a second", peer[name], ours[name], more_is_better=True)
    report("one sentence, median ms", peer["single"], ours["single"])
    report("peak memory, MB", runs[1].megabytes, runs[0].megabytes)
    loading = median_seconds(args.peer_python, CONTESTANT, "peer")
    for text in ("一句话", "今天天汽很好"):
        report(f"peer loads; csc correct {text}, s", loading, median_seconds(CSC, "correct", text))
    print(f"csc --help: {median_seconds(CSC, '--help'):.2f} s")
    print(f"import csc: {median_seconds(sys.executable, '-c', 'import csc'):.2f} s")


if __name__ == "__main__":
    main()
