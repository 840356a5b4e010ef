"""Could a probe on a lower layer pass clean sentences, and spare them the layers above?

Trains a small detector on the default model's frozen lower layers. Then finds how much of CCTC it
passes at the cut-off that keeps a given share of the LEMON sentences which the model fixes.
"""

import random
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from sets import joined
from torch import nn

from csc import Corrector
from csc.data.batches import Batch, collate
from csc.data.files import find_files
from csc.data.readers import read
from csc.data.typos import TypoMaker
from csc.models.saved import load_network
from csc.types import Pair

LAYERS = (3, 6)
LINES_PER_FILE = 300


def main() -> None:
    corrector, rng, typos = Corrector(), random.Random(0), TypoMaker()
    network = load_network(corrector.scorer.network.bundle)
    encoder = network.semantic.encoder.bfloat16()
    del encoder.encoder.layer[max(LAYERS) :]

    def states(pairs: list[Pair]) -> Iterator[tuple[Batch, list[torch.Tensor]]]:
        by_length = defaultdict(list)
        for pair in pairs:
            by_length[len(pair.source)].append(pair)
        for length, alike in by_length.items():
            for start in range(0, len(alike) if length <= 126 else 0, 16):
                batch = collate(alike[start : start + 16], network.vocabulary)
                hidden = encoder(batch.token_ids, output_hidden_states=True).hidden_states
                yield batch, [hidden[layer].mT for layer in LAYERS]

    files = find_files(["$CSC_DATA/corpus/*.xz"])
    lines = [line for path in files for line in read(path).clean[:LINES_PER_FILE]]
    training = list(states([Pair(typos.mistype(line, rng), line) for line in lines]))
    faulty = [pair for pair in joined("lemon/dev/*.tsv") if pair.source != pair.target]
    results = corrector.correct_batch(pair.source for pair in faulty)
    fixed = list(states([p for p, r in zip(faulty, results, strict=True) if r.target == p.target]))
    documents = list(states(joined("cctc/dev.tsv")[::4]))

    for index, layer in enumerate(LAYERS):
        probe = nn.Sequential(nn.Conv1d(768, 128, 3, padding=1), nn.GELU(), nn.Conv1d(128, 1, 1))
        optimizer, steps = torch.optim.AdamW(probe.parameters(), 1e-3), training * 3
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(steps))
        for batch, hidden in rng.sample(steps, len(steps)):
            logits = probe(hidden[index].float())[:, 0, 1:-1]
            wrong = (batch.token_ids != batch.target_ids)[:, 1:-1].float()
            nn.functional.binary_cross_entropy_with_logits(
                logits, wrong, reduction="sum"
            ).backward()
            optimizer.step(), schedule.step(), optimizer.zero_grad()
        with torch.no_grad():
            needed, real = (
                np.hstack([probe(hidden[index].float())[:, 0, 1:-1].amax(1) for _, hidden in some])
                for some in (fixed, documents)
            )
        lengths = [len(row) for batch, _ in documents for row in batch.token_ids]
        for kept in (0.99, 0.97):
            passed = np.average(real < np.quantile(needed, 1 - kept), weights=lengths)
            saved = passed * (1 - layer / 12)
            print(
                f"layer {layer}, {kept:.0%} of fixes kept: {passed:.0%} passed, {saved:.0%} saved"
            )


if __name__ == "__main__":
    main()
