"""The public face of a model and its filter."""

from collections.abc import Sequence
from os import PathLike
from typing import Literal

from csc.bundle import Bundle
from csc.engines.scorer import NetworkScorer
from csc.errors import CscError, check_share
from csc.inference.dictionary import Dictionary
from csc.inference.editor import Editor
from csc.inference.networks import SavedMiats, open_network
from csc.postproc.think_twice import ThinkTwice

PLAIN_THRESHOLD = 0.5

Files = str | PathLike[str] | Sequence[str | PathLike[str]]


class Corrector(Editor):
    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        filter: str | PathLike[str] | ThinkTwice | Literal[False] | None = None,
        threshold: float | None = None,
        dictionary: Files | Dictionary | None = None,
        *,
        device: str = "auto",
        error_rate: float | None = None,
    ) -> None:
        """Corrects wrong characters in Chinese text.

        Args:
            model: A model folder, or a Hugging Face masked-LM corrector by name or folder.
                By default the shipped model.
            filter: A filter or its folder, or False for none. By default the one in the model's
                folder, if there is one.
            threshold: The least confidence of an edit. By default the filter's or model's own.
            dictionary: A file of words to protect and `wrong → right` pairs, several such files,
                or a `Dictionary`.
            device: auto, cpu, cpu-fp32, cuda, cuda:N or mps.
            error_rate: The share of faulty sentences that the filter's confidence assumes.
        """
        if isinstance(dictionary, str | PathLike):
            dictionary = [dictionary]
        if isinstance(dictionary, Sequence):
            dictionary = Dictionary.read(*dictionary) if dictionary else None
        if not isinstance(dictionary, Dictionary | None):
            raise TypeError("dictionary takes a file, a list of files, or a csc.Dictionary")
        network = open_network(model)
        scorer = NetworkScorer(network, device)
        own_threshold = PLAIN_THRESHOLD
        if isinstance(network, SavedMiats):
            own_threshold = network.threshold
            if filter is None and Bundle(network.bundle.folder, "filter").exists():
                filter = network.bundle.folder
        think_twice = None
        if isinstance(filter, ThinkTwice):
            think_twice = filter.on(scorer, error_rate)
        elif filter:
            think_twice = ThinkTwice.load(filter, scorer, error_rate=error_rate)
        elif error_rate is not None:
            raise CscError("an error rate is a setting of the filter, and there is no filter")
        if threshold is None:
            threshold = think_twice.threshold if think_twice else own_threshold
        super().__init__(scorer, think_twice, check_share("threshold", threshold), dictionary)
