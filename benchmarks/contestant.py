"""Times one corrector on the sentences of standard input. `speed.py` runs it for each one."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

SINGLES = 80


def load_peer() -> Any:
    """bert-base-chinese stands in for MacBERT4CSC, which has its shape and so its cost."""
    from pycorrector import MacBertCorrector

    def echo(_: Any, __: Any, inputs: dict, output: Any) -> None:
        # pycorrector relies on a model that repeats [CLS] and [SEP].
        output.logits.scatter_(-1, inputs["input_ids"][..., None], 100.0)

    peer = MacBertCorrector("google-bert/bert-base-chinese")
    peer.model.register_forward_hook(echo, with_kwargs=True)
    return peer


def load_csc() -> Any:
    from csc import Corrector

    return Corrector()


def seconds(call: Callable[[Any], Any], argument: Any) -> float:
    start = time.perf_counter()
    call(argument)
    return time.perf_counter() - start


def main() -> None:
    corrector = {"peer": load_peer, "csc": load_csc}[sys.argv[1]]()
    if not (given := sys.stdin.read()):
        return
    texts = json.loads(given)
    corrector.correct_batch(texts.pop("warm-up"))
    figures = {
        name: sum(map(len, batch)) / seconds(corrector.correct_batch, batch)
        for name, batch in texts.items()
    }
    singles = [seconds(corrector.correct, text) for text in texts["CCTC"][:SINGLES]]
    print(json.dumps(figures | {"single": 1000 * statistics.median(singles)}))


if __name__ == "__main__":
    main()
