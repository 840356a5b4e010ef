"""A base corrector with a filter after it."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import asdict
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from csc.bundle import Bundle
from csc.engines.devices import resolve_device
from csc.engines.pretrained import PretrainedNetwork
from csc.engines.scorer import NetworkScorer
from csc.errors import CscError, check_share
from csc.postproc.bases import TextOnly, open_base
from csc.postproc.decision import decide
from csc.postproc.features import Feature, resolve_features
from csc.postproc.judge import Judge
from csc.postproc.labelling import Trial, label
from csc.postproc.proposals import Proposal, Search, gather, search_base, suggested
from csc.text.prose import Sentence, as_texts, proofread
from csc.types import Correction, Edit

REFERENCE = "google-bert/bert-base-chinese"
TEXT_ONLY_FILTER = Path(__file__).parent / "text_only_filter"

_PAPER_SEARCH = Search(floor=0.01, candidates=1, best_only=True, skip_clear_cases=False)
_PROPOSALS_AT_ONCE = 512  # Each holds a probability for every token of the vocabulary.


class ThinkTwice:
    def __init__(
        self,
        base: Any = None,
        features: str | Iterable[str | Feature] = "default",
        threshold: float = 0.5,
        error_rate: float = 0.5,
        reference: str = REFERENCE,
        device: str = "auto",
        search: Search | None = None,
    ) -> None:
        """Drops the needless changes of `base`.

        Args:
            base: A `Corrector`, a model's folder or Hugging Face name, a `ProbabilityCorrector`,
                a function from text to text, or a file of proposals. By default the shipped model.
            features: "default", "paper", or a list of presets, names and `Feature`s.
            threshold: The least confidence of an edit that is kept.
            error_rate: The share of faulty sentences that confidences assume.
            reference: The masked LM that gives second opinions.
            device: As for `Corrector`.
            search: Which proposals are judged. "paper" judges only the base's best guesses.
        """
        self.base = open_base(base, device)
        self.device = (
            self.base.device if isinstance(self.base, NetworkScorer) else resolve_device(device)
        )
        self.features = resolve_features(features)
        self.threshold = check_share("threshold", threshold)
        self.error_rate = check_share("error rate", error_rate, ends=False)
        self.search = search or (_PAPER_SEARCH if features in ("paper", ["paper"]) else Search())
        self.reference_name: tuple[str, str | None] = (reference, None)
        self.judge: Judge | None = None

    @property
    def is_text_only(self) -> bool:
        return isinstance(self.base, TextOnly)

    @cached_property
    def reference(self) -> NetworkScorer:
        """Opened only once there is a proposal to judge."""
        network = PretrainedNetwork(*self.reference_name)
        if isinstance(self.base, NetworkScorer) and self.base.fingerprint == network.fingerprint:
            return self.base
        return NetworkScorer(network, self.device)

    def fit(self, pairs: Iterable[tuple[str, str]]) -> Self:
        """Learns from `(source, target)` pairs that the base was not trained on."""
        trial = label(self, pairs)
        self.judge = Judge.fit(*self._by_cost(), lambda some: trial.labelled(f.name for f in some))
        return self

    def fitted(self) -> Judge:
        if self.judge is None:
            raise CscError("this filter is not fitted: call fit, or open one with ThinkTwice.load")
        return self.judge

    def _by_cost(self) -> tuple[list[Feature], list[Feature]]:
        """The features that come free with a proposal, and those computed only in case of doubt."""
        # With no probabilities from the base, no case is clear.
        if self.is_text_only or not self.search.skip_clear_cases:
            return [], self.features
        free = [feature for feature in self.features if set(feature.needs) <= {"first"}]
        return free, [feature for feature in self.features if feature not in free]

    def confidences(self, trial: Trial) -> np.ndarray:
        """Of each proposal of a trial."""
        return self.fitted().confidences(
            lambda some, indices: trial.labelled(f.name for f in some).values[indices],
            len(trial.right),
            self.error_rate,
        )

    def correct(self, text: str) -> Correction:
        return self.correct_batch([text])[0]

    def correct_batch(self, texts: Iterable[str]) -> list[Correction]:
        texts = as_texts(texts)
        return self.keep(texts, self.suggestions(texts))

    def keep(self, texts: Sequence[str], suggestions: Sequence[str] | None) -> list[Correction]:
        self.fitted()
        return proofread(texts, lambda found: self.find_edits(found, self.threshold), suggestions)

    def suggestions(self, texts: Sequence[str]) -> list[str] | None:
        return list(map(self.base.suggestion, texts)) if isinstance(self.base, TextOnly) else None

    def propose(self, sentences: Sequence[Sentence]) -> list[list[Proposal]]:
        if isinstance(self.base, TextOnly):
            return list(map(suggested, sentences))
        return search_base(self.base, sentences, self.search)

    def measure(
        self, proposals: Sequence[Proposal], features: Sequence[Feature]
    ) -> list[list[Any]]:
        """For each proposal, each feature's values."""
        needs = {need for feature in features for need in feature.needs}
        scorer = None if isinstance(self.base, TextOnly) else self.base
        rows = []
        for start in range(0, len(proposals), _PROPOSALS_AT_ONCE):
            some = [copy(proposal) for proposal in proposals[start : start + _PROPOSALS_AT_ONCE]]
            gather(some, needs, scorer, lambda: self.reference, self.search.window)
            rows += [[feature.compute(proposal) for feature in features] for proposal in some]
        return rows

    def find_edits(self, sentences: Sequence[Sentence], threshold: float) -> list[list[Edit]]:
        decided = map(decide, self.judged(sentences))
        return [[edit for edit in edits if edit.confidence >= threshold] for edits in decided]

    def judged(self, sentences: Sequence[Sentence]) -> list[list[tuple[Proposal, float]]]:
        """Each sentence's proposals with their confidences."""
        found = self.propose(sentences)
        flat = [each for proposals in found for each in proposals]

        def values(features: Sequence[Feature], indices: np.ndarray) -> np.ndarray:
            rows = self.measure([flat[index] for index in indices], features)
            return np.array([[value for part in row for value in part] for row in rows], float)

        confidences = iter(self.fitted().confidences(values, len(flat), self.error_rate).tolist())
        return [[(each, next(confidences)) for each in proposals] for proposals in found]

    def save(self, folder: str | PathLike[str]) -> None:
        arrays = self.fitted().arrays()
        name, revision = self.reference_name
        if "reference" in vars(self) and isinstance(self.reference.network, PretrainedNetwork):
            origin = self.reference.network.origin
            name, revision = (
                (name, origin.revision) if origin.revision else (str(origin.folder.resolve()), None)
            )
        description = {
            "base": {"name": self.base.name, "fingerprint": self.base.fingerprint},
            "reference": {"name": name, "revision": revision},
            "features": [feature.name for feature in self.features],
            "search": asdict(self.search),
            "threshold": self.threshold,
            "error_rate": self.error_rate,
        }
        Bundle(Path(folder), "filter").write(description, arrays)

    @classmethod
    def load(
        cls,
        folder: str | PathLike[str] | None = None,
        base: Any = None,
        features: Iterable[Feature] = (),
        error_rate: float | None = None,
        device: str = "auto",
    ) -> Self:
        """Opens a saved filter, by default the shipped one for text-only correctors.

        Args:
            folder: Where it was saved.
            base: Its base corrector. A model is found by its saved name if this is left out.
            features: Those of its features that are not built in.
            error_rate: In place of the saved one.
            device: As for `Corrector`.
        """
        bundle = Bundle(Path(folder or TEXT_ONLY_FILTER).expanduser(), "filter")
        own = {feature.name: feature for feature in features}
        with bundle.reading() as saved:
            if base is None:
                base = _saved_base(bundle, saved["base"])
            loaded = cls(
                base,
                [own.get(name, name) for name in saved["features"]],
                saved["threshold"],
                saved["error_rate"] if error_rate is None else error_rate,
                device=device,
                search=Search(**saved["search"]),
            )
            loaded.reference_name = saved["reference"]["name"], saved["reference"]["revision"]
            loaded.judge = Judge.from_arrays(*loaded._by_cost(), bundle.weights())
            loaded.check_fitted_for(saved["base"]["name"], saved["base"]["fingerprint"])
        return loaded

    def check_fitted_for(self, name: str, fingerprint: str) -> None:
        earlier = self.base.network.predecessors if isinstance(self.base, NetworkScorer) else ()
        if fingerprint not in (self.base.fingerprint, *earlier):
            raise CscError(
                f"the filter was fitted for {name} ({fingerprint[:12]}), not for {self.base.name} "
                f"({self.base.fingerprint[:12]}); fit one with `csc filter fit`"
            )

    def on(self, base: Any, error_rate: float | None = None) -> Self:
        """This filter after another copy of its base."""
        self.fitted()
        twin = copy(self)
        twin.base = open_base(base, self.device)
        twin.check_fitted_for(self.base.name, self.base.fingerprint)
        if error_rate is not None:
            twin.error_rate = check_share("error rate", error_rate, ends=False)
        return twin


def _saved_base(bundle: Bundle, base: dict[str, str]) -> Any:
    if base["fingerprint"] == TextOnly.fingerprint or base["fingerprint"] == base["name"]:
        raise CscError(f"{bundle.folder} is a filter for {base['name']}: pass that as `base`")
    return bundle.folder if Bundle(bundle.folder, "model").exists() else base["name"]
