"""Adapts each kind of base corrector."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Protocol, Self, runtime_checkable

from csc.engines.distribution import Distribution
from csc.engines.scorer import Estimate, ModelScorer, Query, Scorer
from csc.errors import CscError
from csc.models.opening import open_model
from csc.text.files import read_text, split_lines
from csc.text.han import is_han
from csc.text.tables import tsv_rows, two_columns


@runtime_checkable
class ProbabilityCorrector(Protocol):
    """A user's own corrector. An optional `name` ties saved filters to it."""

    def predict(self, sentences: list[str]) -> Sequence[Sequence[Mapping[str, float]]]:
        """For each character of each sentence, the probabilities of the likeliest characters."""


class KnownAnswers:
    """A text-only corrector whose answers are already known."""

    def __init__(self, answers: Iterable[tuple[str, str]], name: str = "the proposals") -> None:
        self.name = name
        self.answers = {source.strip(): proposal.strip() for source, proposal in answers}

    @classmethod
    def read(cls, file: str | PathLike[str]) -> Self:
        """From `source<TAB>proposal` lines."""
        path = Path(file)
        rows = two_columns(path, tsv_rows(split_lines(read_text(path))), "a tab")
        return cls(((source, proposal) for _, source, proposal in rows), str(path))

    def __call__(self, text: str) -> str:
        if text.strip() not in self.answers:
            raise CscError(f"{self.name}: no proposal for {text[:40]!r}")
        return text.replace(text.strip(), self.answers[text.strip()])


@dataclass
class TextOnly:
    correct: Callable[[str], str]
    name = "a text-only corrector"
    fingerprint = "text-only"

    def suggestion(self, text: str) -> str:
        proposal = self.correct(text) if text.strip() else text
        if not isinstance(proposal, str):
            raise CscError(
                f"a text-only corrector must return a str, not {type(proposal).__name__}"
            )
        return proposal


class ObjectScorer:
    def __init__(self, corrector: ProbabilityCorrector) -> None:
        self.corrector = corrector
        self.name = self.fingerprint = str(getattr(corrector, "name", type(corrector).__name__))

    def estimates(self, texts: Sequence[str], floor: float) -> list[Estimate]:
        distributions = [
            {
                position: Distribution.from_mapping(likely)
                for position, (char, likely) in enumerate(zip(text, prediction, strict=True))
                if is_han(char) and any(p >= floor and c != char for c, p in likely.items())
            }
            for text, prediction in zip(texts, self._predict(texts), strict=True)
        ]
        return list(map(Estimate, distributions))

    def at(self, queries: Sequence[Query]) -> list[Distribution]:
        predictions = self._predict([query.text for query in queries])
        return [
            Distribution.from_mapping(prediction[query.position])
            for query, prediction in zip(queries, predictions, strict=True)
        ]

    def _predict(self, texts: Sequence[str]) -> Sequence[Sequence[Mapping[str, float]]]:
        predictions = self.corrector.predict(list(texts)) if texts else []
        if list(map(len, predictions)) != list(map(len, texts)):
            raise CscError(f"{self.name}.predict must give one mapping for each character")
        return predictions


def open_base(base: Any, device: str) -> Scorer | TextOnly:
    if base is None or isinstance(base, str | PathLike):
        path = Path(base or "")
        if path.is_file() and path.suffix != ".ckpt":
            return TextOnly(KnownAnswers.read(path))
        return ModelScorer(open_model(base and fspath(base)), device)
    scorer = getattr(base, "base", base)
    if isinstance(scorer, ModelScorer):
        return scorer
    if isinstance(base, ProbabilityCorrector):
        return ObjectScorer(base)
    if callable(base):
        return TextOnly(base)
    raise CscError(
        f"a {type(base).__name__} is not a base corrector: give a Corrector, a model's name or "
        "folder, an object with `predict`, a function from text to text, or a file of proposals"
    )
