"""A plain Hugging Face fine-tune of BERT-base: a baseline for training speed and the filter."""

import argparse
import json
import tempfile
import time
from pathlib import Path

from sets import joined
from transformers import AutoModelForMaskedLM, Trainer, TrainingArguments

from csc.data.batches import collate, split_pair
from csc.engines.hub import checkout
from csc.types import Pair

BACKBONE = "google-bert/bert-base-chinese"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, help="where to save the model")
    parser.add_argument("--steps", type=int, default=-1, help="by default one epoch")
    parser.add_argument("--fp32", action="store_true", help="Trainer's default, in place of bf16")
    parser.add_argument("--by-length", action="store_true", help="batch sentences of like length")
    args = parser.parse_args()
    vocabulary, tokens = checkout(BACKBONE).vocabulary(), 0
    labelled = joined("sighan/train1?.tsv") + joined("wang271k/sample.tsv")
    pieces = [piece for pair in labelled for piece in split_pair(pair)]

    def as_inputs(rows: list[dict]) -> dict:
        nonlocal tokens
        batch = collate([Pair(row["source"], row["target"]) for row in rows], vocabulary)
        real = batch.token_ids != vocabulary.pad
        tokens += int(real.sum())
        labels = batch.target_ids.masked_fill(batch.target_ids == vocabulary.pad, -100)
        return {"input_ids": batch.token_ids, "attention_mask": real, "labels": labels}

    with tempfile.TemporaryDirectory() as scratch:
        settings = TrainingArguments(
            scratch,
            num_train_epochs=1,
            max_steps=args.steps,
            per_device_train_batch_size=32,
            learning_rate=5e-5,
            bf16=not args.fp32,
            use_cpu=True,
            save_strategy="no",
            remove_unused_columns=False,
            train_sampling_strategy="group_by_length" if args.by_length else "random",
        )
        rows = [piece._asdict() | {"input_ids": piece.source} for piece in pieces]
        model = AutoModelForMaskedLM.from_pretrained(BACKBONE)
        trainer = Trainer(model, settings, as_inputs, rows)
        start = time.perf_counter()
        trainer.train()
    print(json.dumps({"tokens_per_second": tokens / (time.perf_counter() - start)}))
    if args.out:
        model.save_pretrained(args.out)
        (args.out / "vocab.txt").write_text(vocabulary.dumps(), "utf-8")


if __name__ == "__main__":
    main()
