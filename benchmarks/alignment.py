"""The paper's Figure 5: cosines of meaning with glyph and pinyin, before and after training."""

import argparse
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure
from torch.nn import functional

from csc.bundle import DEFAULT_MODEL, Bundle
from csc.data.batches import collate
from csc.hanzi.pinyin import word_syllables
from csc.models.miats import Miats
from csc.models.saved import load_miats
from csc.training.correction import MiatsTask
from csc.types import Pair


@torch.no_grad()
def cosines(network: Miats, text: str) -> list[np.ndarray]:
    encoding = network.eval()(*collate([Pair(text, text)], network.vocabulary)[:2])
    meaning, *sides = (
        functional.normalize(states[0, 1:-1], dim=-1)
        for states in (encoding.semantic, *encoding.sides)
    )
    return [(meaning @ side.T).numpy() for side in sides]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", default="自然语言处理")
    parser.add_argument("--model", type=Path, default=DEFAULT_MODEL, help="with both side towers")
    parser.add_argument("--out", type=Path, default=Path("alignment.png"))
    args = parser.parse_args()
    torch.manual_seed(0)
    networks = {"before": MiatsTask().network, "after": load_miats(Bundle(args.model, "model"))}
    figure = Figure(figsize=(7.4, 6.4), layout="constrained")
    grid, labels = figure.subplots(2, 2), word_syllables(args.text)
    for column, (stage, network) in enumerate(networks.items()):
        for row, matrix in enumerate(cosines(network, args.text)):
            axes, tower = grid[row, column], ("glyph", "pinyin")[row]
            image = axes.imshow(matrix, cmap="RdBu_r", vmin=-0.6, vmax=0.6)
            axes.set(title=f"{stage} training", xlabel=tower, ylabel="meaning")
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_ticks(range(len(labels)), labels)
            others = matrix[~np.eye(len(matrix), dtype=bool)].mean()
            print(f"{tower}, {stage}: diagonal {matrix.diagonal().mean():.2f}, others {others:.2f}")
    figure.colorbar(image, ax=grid, shrink=0.6, label="cosine")
    figure.savefig(args.out, dpi=90)


if __name__ == "__main__":
    main()
