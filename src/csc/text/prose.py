"""From users' texts to the sentences a corrector reads, and from its edits back."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from csc.text.han import HAN, is_han
from csc.text.scripts import (
    simplified_pair,
    to_simplified,
    to_traditional,
    traditional_lead,
    traditional_positions,
)
from csc.text.sentences import sentence_spans
from csc.text.verbatim import address_positions, foreign_line_positions, is_foreign
from csc.types import Correction, Edit, Pair

# Sentences in work at once: enough to fill batches of equal length, few enough for flat memory.
CHUNK = 2048
_PROGRESS_STEP = 256

_SHORT_QUOTATION = re.compile(r'[“‘「『《（("][^”’」』》）)"]{1,8}[”’」』》）)"]')


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    written: str
    text: str
    """What the corrector reads: `written` in simplified characters."""
    traditional: bool
    protected: frozenset[int]
    suggestion: str = ""
    """A text-only corrector's version of `text`."""

    def part_of(self, version: str) -> str:
        """This sentence as `version` of the whole text has it, in the script of `text`."""
        part = version[self.start : self.start + len(self.written)]
        return simplified_pair(Pair(part, self.written)).source if self.traditional else part

    def place(self, edit: Edit) -> Edit | None:
        """An edit of `text` as an edit of the whole text, or None if it is not allowed."""
        original, replacement = self.written[edit.start], edit.replacement
        if self.traditional:
            corrected = self.text[: edit.start] + replacement + self.text[edit.end :]
            replacement = to_traditional(corrected)[edit.start]
        elif traditional_lead(replacement) > 0:
            return None
        allowed = is_han(original) and is_han(replacement) and edit.start not in self.protected
        if not allowed or replacement == original:
            return None
        start = self.start + edit.start
        return Edit(start, start + 1, original, replacement, round(edit.confidence, 4))


FindEdits = Callable[[list[Sentence]], Sequence[Sequence[Edit]]]
Progress = Callable[[int], object]
"""Is told how many more characters are done."""


def sentences(text: str, suggestion: str = "") -> Iterator[Sentence]:
    """The Chinese sentences of `text`. `suggestion` is a version of it of the same length."""
    mostly_traditional = traditional_lead(text) > 0
    addresses, foreign = address_positions(text), foreign_line_positions(text)
    for start, end in sentence_spans(text):
        written = text[start:end]
        # One character alone has no context to be judged by.
        if len(HAN.findall(written)) < 2 or start in foreign or is_foreign(written):
            continue
        traditional = traditional_lead(written) + mostly_traditional > 0
        protected = [index - start for index in range(start, end) if index in addresses]
        if not traditional:
            protected += _traditional_on_purpose(written)
        read = to_simplified(written) if traditional else written
        sentence = Sentence(start, written, read, traditional, frozenset(protected))
        yield replace(sentence, suggestion=sentence.part_of(suggestion)) if suggestion else sentence


def _traditional_on_purpose(sentence: str) -> list[int]:
    """In simplified text, one Traditional character is a slip; several, or a quoted one, stay."""
    places = traditional_positions(sentence)
    if len({sentence[place] for place in places}) > 1:
        return places
    quotations = [range(*match.span()) for match in _SHORT_QUOTATION.finditer(sentence)]
    return [place for place in places if any(place in quoted for quoted in quotations)]


def chunked_sentences(
    texts: Sequence[str], suggestions: Sequence[str] | None = None
) -> Iterator[list[tuple[int, Sentence]]]:
    """The sentences of all `texts`, each with the index of its text."""
    numbered = (
        (index, sentence)
        for index, text in enumerate(texts)
        for sentence in sentences(text, suggestions[index] if suggestions else "")
    )
    while chunk := list(islice(numbered, CHUNK)):
        yield chunk


def proofread(
    texts: Sequence[str], find_edits: FindEdits, suggestions: Sequence[str] | None = None
) -> list[Correction]:
    edits = placed_edits(texts, find_edits, suggestions)
    return [Correction.from_edits(*both) for both in zip(texts, edits, strict=True)]


def placed_edits(
    texts: Sequence[str],
    find_edits: FindEdits,
    suggestions: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> list[list[Edit]]:
    """What `find_edits` finds in each distinct sentence, as edits of the texts."""
    edits: list[list[Edit]] = [[] for _ in texts]
    for chunk in chunked_sentences(texts, suggestions):
        placed = edits_of_sentences([sentence for _, sentence in chunk], find_edits, progress)
        for (index, _), found in zip(chunk, placed, strict=True):
            edits[index] += found
    return edits


def edits_of_sentences(
    chunk: Sequence[Sentence], find_edits: FindEdits, progress: Progress | None = None
) -> list[list[Edit]]:
    distinct = {(sentence.text, sentence.suggestion): sentence for sentence in chunk}
    # Steps of like length still fill their batches.
    keys = sorted(distinct, key=lambda key: len(key[0]))
    step = _PROGRESS_STEP if progress else CHUNK
    copies = Counter(sentence.text for sentence in chunk)
    found: dict[tuple[str, str], Sequence[Edit]] = {}
    for start in range(0, len(keys), step):
        some = keys[start : start + step]
        found |= zip(some, find_edits([distinct[key] for key in some]), strict=True)
        if progress:
            progress(sum(len(text) * copies[text] for text, _ in some))
    return [
        list(filter(None, map(sentence.place, found[sentence.text, sentence.suggestion])))
        for sentence in chunk
    ]


def as_texts(texts: Iterable[str]) -> list[str]:
    """Checks the argument of a `correct_batch`."""
    if isinstance(texts, str):
        raise TypeError("correct_batch takes a list of texts; for one text, call correct")
    listed = list(texts)
    for text in listed:
        if not isinstance(text, str):
            raise TypeError(f"a text must be a str, not {type(text).__name__}")
    return listed
