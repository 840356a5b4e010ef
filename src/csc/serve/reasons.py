"""Why an edit is proposed, as LanguageTool's clients and the review page tell it."""

from csc.hanzi.shapes import shape_likeness
from csc.hanzi.sounds import Sound, character_sound_likeness
from csc.types import WRONG_CHARACTER, Edit


def likenesses(edit: Edit) -> list[str]:
    """`sound` and `shape`, where every character that is replaced has that in common."""
    if edit.rule != WRONG_CHARACTER or not edit.keeps_length:
        return []
    pairs = [(a, b) for a, b in zip(edit.original, edit.replacement, strict=True) if a != b]
    alike = {
        "sound": all(character_sound_likeness(*pair) >= Sound.FUZZY for pair in pairs),
        "shape": all(shape_likeness(*pair) for pair in pairs),
    }
    return [name for name, holds in alike.items() if holds]
