"""FASPell's similarities, Think Twice's sos and sop: 1 - edit distance / longer length."""

from statistics import fmean

from rapidfuzz.distance.Levenshtein import normalized_similarity

from csc.hanzi.characters import character


def shape_similarity(first: str, second: str) -> float:
    """Over the two decompositions into strokes."""
    return normalized_similarity(
        character(first).strokes or first, character(second).strokes or second
    )


def sound_similarity(first: str, second: str) -> float:
    """The closest two readings in each language that has both characters, averaged."""
    languages = zip(
        *(character(char).readings.split(";") for char in (first, second)), strict=False
    )
    scores = [
        max(normalized_similarity(a, b) for a in ours.split(",") for b in theirs.split(","))
        for ours, theirs in languages
        if ours and theirs
    ]
    return fmean(scores) if scores else 0.0
