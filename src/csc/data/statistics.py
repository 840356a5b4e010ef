"""Describes a set of sentences and its typos."""

from collections import Counter
from typing import Any

from csc.data.readers import Contents
from csc.hanzi.shapes import shape_likeness
from csc.hanzi.sounds import Sound, character_sound_likeness
from csc.metrics.kinds import KINDS, comparable_changes
from csc.text.differences import kind


def describe(contents: Contents) -> dict[str, Any]:
    lengths = [len(pair.source) for pair in contents.pairs] + list(map(len, contents.clean))
    faulty = [pair for pair in contents.pairs if pair.source != pair.target]
    changes = [(pair.source, change) for pair in faulty for change in comparable_changes(*pair)]
    errors = Counter(kind(source, change) for source, change in changes)
    typos = Counter(
        (wrong, right)
        for source, (start, end, new) in changes
        if end - start == len(new)
        for wrong, right in zip(source[start:end], new, strict=True)
        if wrong != right
    )
    kinds = dict.fromkeys(("same_syllable", "similar_syllable", "similar_shape", "other"), 0)
    for typo, times in typos.items():
        kinds[typo_kind(*typo)] += times
    return {
        "sentences": len(lengths),
        "faulty": len(faulty),
        "skipped": contents.skipped,
        "characters": sum(lengths),
        "longest": max(lengths, default=0),
        "errors": {name: errors[name] for name in KINDS},
        "typos": typos.total(),
        "kinds": kinds,
        "commonest": {f"{wrong}→{right}": times for (wrong, right), times in typos.most_common(10)},
    }


def typo_kind(wrong: str, right: str) -> str:
    sound = character_sound_likeness(wrong, right)
    if sound:
        return "same_syllable" if sound == Sound.SAME else "similar_syllable"
    return "similar_shape" if shape_likeness(wrong, right) else "other"
