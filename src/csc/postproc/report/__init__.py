"""`csc filter report`: what a filter does to its base, on labelled pairs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from csc.errors import CscError
from csc.metrics.counts import score
from csc.postproc.classifier import held_out_margins
from csc.postproc.features import PAPER_FEATURES, Feature, resolve_features
from csc.postproc.flow import Flow
from csc.postproc.judge import BASE_PANEL
from csc.postproc.labelling import Examples, label, topped_up
from csc.postproc.report.figures import (
    calibration_bins,
    calibration_error,
    classification,
    scores_at,
)
from csc.postproc.report.page import drawn, new_plot, page, paragraph, section, table
from csc.postproc.think_twice import ThinkTwice
from csc.postproc.trial import Trial
from csc.types import Pair

_BASELINE_THRESHOLD = 0.5
_THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_ERROR_RATES = (0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.02)
_SUBSETS = {
    "pro + rank": ("pro", "rank"),
    "topP + topK": ("top_p", "top_k"),
    "sos + sop": ("sos", "sop"),
    "unc + sim": ("uncertainty", "similarity"),
    "all the paper's": PAPER_FEATURES,
}

Predictions = dict[str, list[str]]


def write_report(flow: Flow, think_twice: ThinkTwice, given: Sequence[Pair], path: Path) -> None:
    """`flow` is the filter, or the corrector that it is a part of."""
    path.parent.mkdir(parents=True, exist_ok=True)
    trial = Trial(flow, topped_up(flow, given))
    features = {BASE_PANEL: resolve_features(["paper", *think_twice.features])}
    examples = label(flow, think_twice.examiner, trial.pairs, features, trial.add)[BASE_PANEL]
    if not trial.right:
        raise CscError("nothing to report: the corrector changes none of these sentences")
    predictions = {"base": trial.best_guesses()}
    if not think_twice.is_text_only:
        predictions["probability ≥ 0.5"] = trial.best_guesses(_BASELINE_THRESHOLD)
    predictions["filter"] = trial.corrected()
    parts = [
        paragraph(
            f"Base: {flow.base.name}. {len(given):,} sentences, {examples.faulty.sum():,} of them "
            f"faulty. {len(trial.right):,} proposals, {sum(trial.right):,} of them right. The "
            f"filter keeps a confidence of {flow.threshold:g} or more. Figures are percent."
        ),
        _side_by_side(given, predictions),
        _subsets(examples, think_twice.features),
        _thresholds(trial, given),
        _error_rates(trial, predictions),
        _calibration(trial, think_twice.error_rate),
    ]
    path.write_text(page("Think Twice report", parts), "utf-8")


def _scores(
    given: Sequence[Pair], predictions: list[str], level: str, tasks: Iterable[str]
) -> dict[str, float]:
    result = score(given, predictions[: len(given)])
    figures = {
        f"{task} {short}": result[level][task][name]
        for task in tasks
        for name, short in (("precision", "P"), ("recall", "R"), ("f1", "F1"))
    }
    return figures | ({"FPR": result["fpr"]} if level == "sentence" else {})


def _side_by_side(given: Sequence[Pair], predictions: Predictions) -> str:
    tasks = ("detection", "correction")
    return section(
        "Base, threshold and filter",
        "The paper's Table 3. Sentence scores are strict. FPR counts clean sentences changed.",
        *(
            table(
                f"by {level}", {k: _scores(given, v, level, tasks) for k, v in predictions.items()}
            )
            for level in ("sentence", "character")
        ),
    )


def _subsets(examples: Examples, own: list[Feature]) -> str:
    subsets = {title: resolve_features(names) for title, names in _SUBSETS.items()}
    try:
        rows = {
            title: classification(held_out_margins(data) > 0, data.right)
            for title, features in (subsets | {"this filter's": own}).items()
            for data in [examples.labelled(features).thinned()]
        }
    except CscError as error:
        return section("Feature subsets", f"Not drawn: {error}")
    axes, places = new_plot("", "percent"), np.arange(len(rows))
    for shift, name in ((-0.2, "right kept"), (0.2, "wrong dropped")):
        bars = axes.bar(places + shift, [100 * row[name] for row in rows.values()], 0.4, label=name)
        axes.bar_label(bars, fmt="%.0f")
    axes.set(xticks=places, xticklabels=list(rows), ylim=(0, 105))
    return section(
        "Feature subsets",
        "The paper's Figure 6: a new SVM on each subset, cross-validated on these proposals.",
        drawn(axes),
        table("features", rows),
    )


def _thresholds(trial: Trial, given: Sequence[Pair]) -> str:
    rows = {
        f"{threshold:g}": classification(
            np.array(trial.confidences) >= threshold, np.array(trial.right)
        )
        | _scores(given, trial.corrected(threshold), "sentence", ["correction"])
        for threshold in _THRESHOLDS
    }
    return section(
        "Thresholds",
        "The paper's Table 5. The first four columns count proposals, the rest sentences.",
        table("threshold", rows),
    )


def _error_rates(trial: Trial, predictions: Predictions) -> str:
    rows = {
        name: {
            f"{rate:.0%}": scores_at(trial.pairs, texts, rate)["sentence"]["correction"]["f1"]
            for rate in _ERROR_RATES
        }
        for name, texts in predictions.items()
    }
    axes = new_plot("faulty sentences (%)", "correction F1")
    for name, row in rows.items():
        axes.plot(100 * np.array(_ERROR_RATES), [100 * f1 for f1 in row.values()], "o-", label=name)
    axes.set(xlim=(52, 0), ylim=(0, None))
    return section(
        "F1 as typos get rarer",
        "The paper's Figure 7: the same sentences, with the clean ones weighted up.",
        drawn(axes),
        table("faulty sentences", rows),
    )


def _calibration(trial: Trial, error_rate: float) -> str:
    weights = trial.weights(error_rate)
    bins = calibration_bins(np.array(trial.confidences), np.array(trial.right), weights)
    axes = new_plot("confidence", "share that is right")
    confidence, accuracy, share = zip(*bins, strict=True)
    axes.bar(confidence, share, 0.04, color="#ccc", label="share of proposals")
    axes.plot((0, 1), (0, 1), ":", color="#666", label="perfect")
    axes.plot(confidence, accuracy, "o-", label="filter")
    return section(
        "Calibration",
        f"The expected calibration error is {calibration_error(bins):.3f}, with sentences weighted "
        f"to the {error_rate:.1%} faulty that the filter assumes.",
        drawn(axes),
    )
