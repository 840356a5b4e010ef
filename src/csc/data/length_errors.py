"""Makes characters go missing, stay behind, double and swap, as writing and rewording do."""

import random
from collections.abc import Callable

from csc.data import confusions
from csc.hanzi.words import word_counts
from csc.text.han import is_han

# What rewording leaves behind, the commonest several times.
_LEFT_BEHIND = "的的的的的的了了了是是是在在在有有要会将也就和对为到中上个这从来去以都而一不很更"
_ECHO_REACH = 5
_TRIES = 3

Slip = Callable[[list[str], int, random.Random], str | None]
"""What is typed for the word at an index, or None if this slip does not suit it."""


def with_length_error(words: list[str], at: int, rng: random.Random) -> list[str]:
    """`words` with an error in or beside the word at `at`. The others keep their indices."""
    word, following = words[at], "".join(words[at + 1 : at + 2])
    if not _is_chinese(word):
        return words
    if rng.random() < _SWAPPED_WORDS and _is_chinese(following) and len(word + following) <= 4:
        return [*words[:at], following + word, "", *words[at + 2 :]]
    for slip in rng.choices(list(_SLIPS), list(_SLIPS.values()), k=_TRIES):
        if (typed := slip(words, at, rng)) is not None:
            return [*words[:at], typed, *words[at + 1 :]]
    return words


def _is_chinese(word: str) -> bool:
    return bool(word) and all(map(is_han, word))


def _dropped_character(words: list[str], at: int, rng: random.Random) -> str | None:
    """Where what is left is a commoner word, as 但 is of 但是, the text is seldom wrong."""
    word, place = words[at], rng.randrange(len(words[at]))
    rest, count = word[:place] + word[place + 1 :], word_counts().get
    if len(word) < 2 or not count(word):
        return None
    return None if count(rest, 0) > count(word, 0) and rng.random() < 0.6 else rest


def _dropped_word(words: list[str], at: int, rng: random.Random) -> str | None:
    return "" if len(words[at]) == 1 and len(words) > 3 else None


def _left_behind(words: list[str], at: int, rng: random.Random) -> str | None:
    char, word = rng.choice(_LEFT_BEHIND), words[at]
    return _put_inside(word, char, rng) if rng.random() < 0.2 else _put_beside(word, char, rng)


def _rest_of_another_word(words: list[str], at: int, rng: random.Random) -> str | None:
    """The keyboard offered a word for one of the characters: 枯萎缩."""
    word, side = words[at], rng.randrange(2)
    place = rng.randrange(len(word)) if rng.random() < 0.3 else (len(word) - 1) * (1 - side)
    other = confusions.word_with(word[place], side).draw(rng)
    return other and word[:place] + other + word[place + 1 :]


def _syllable_twice(words: list[str], at: int, rng: random.Random) -> str | None:
    """A first choice of character was never deleted: 书记纪."""
    word, place = words[at], rng.randrange(len(words[at]))
    offer = confusions.same_sound if rng.random() < 0.8 else confusions.near_sound
    char, place = offer(word[place]).draw(rng), place + rng.randrange(2)
    return char and word[:place] + char + word[place:]


def _echo(words: list[str], at: int, rng: random.Random) -> str | None:
    """A character was moved, but also stayed: 将教育将分层."""
    near = "".join(words[:at])[-_ECHO_REACH:] + "".join(words[at:])[:_ECHO_REACH]
    return _put_beside(words[at], rng.choice(list(filter(is_han, near))), rng)


def _stray_key(words: list[str], at: int, rng: random.Random) -> str | None:
    char = confusions.any_character().draw(rng)
    return char and rng.choice((_put_beside, _put_inside))(words[at], char, rng)


def _doubled_character(words: list[str], at: int, rng: random.Random) -> str | None:
    word, place = words[at], rng.randrange(len(words[at]))
    return word[: place + 1] + word[place:]


def _doubled_word(words: list[str], at: int, rng: random.Random) -> str | None:
    before = words[at - 1] if at and _is_chinese(words[at - 1]) and rng.random() < 0.2 else ""
    return words[at] + before + words[at] if len(before + words[at]) <= 4 else None


def _swapped_characters(words: list[str], at: int, rng: random.Random) -> str | None:
    word = words[at]
    if len(word) < 2:
        return None
    place = rng.randrange(len(word) - 1)
    return word[:place] + word[place + 1] + word[place] + word[place + 2 :]


def _put_beside(word: str, char: str, rng: random.Random) -> str:
    return rng.choice((char + word, word + char))


def _put_inside(word: str, char: str, rng: random.Random) -> str:
    place = rng.randint(1, max(len(word) - 1, 1))
    return word[:place] + char + word[place:]


_SWAPPED_WORDS = 0.05
_SLIPS: dict[Slip, float] = {
    _dropped_character: 0.42,
    _dropped_word: 0.45,
    _left_behind: 0.13,
    _rest_of_another_word: 0.08,
    _syllable_twice: 0.035,
    _echo: 0.035,
    _stray_key: 0.03,
    _doubled_character: 0.035,
    _doubled_word: 0.045,
    _swapped_characters: 0.06,
}
