import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from csc.metrics.counts import score
from csc.metrics.official import parse_answers
from csc.metrics.tracker import CorrectionScores
from csc.types import Pair

ROWS = [
    ("天汽好", "天气好", "天气好"),  # fixed
    ("天汽好", "天气好", "天器好"),  # found, but fixed wrongly
    ("添汽好", "天气好", "天汽好"),  # half fixed
    ("天汽好", "天气好", "天汽好"),  # missed
    ("天气好", "天气好", "天气号"),  # false alarm
    ("天气好", "天气好", "天气好"),
    ("天气好", "天气好", "天气好"),
]
PAIRS, PREDICTIONS = [Pair(s, t) for s, t, _ in ROWS], [row[2] for row in ROWS]


def precision_and_recall(result, level):
    return [(task["precision"], task["recall"]) for task in result[level].values()]


def test_a_worked_example():
    result = score(PAIRS, PREDICTIONS)
    assert precision_and_recall(result, "sentence") == [(2 / 4, 2 / 4), (1 / 4, 1 / 4)]
    assert precision_and_recall(result, "official") == [(2 / 3, 2 / 4), (1 / 2, 1 / 4)]
    assert precision_and_recall(result, "character") == [(3 / 4, 3 / 5), (2 / 4, 2 / 5)]
    assert result["official"]["correction"]["f1"] == pytest.approx(1 / 3)
    assert result["fpr"] == 1 / 3


def test_a_prediction_of_another_length_is_wrong_but_its_fixes_count():
    result = score(PAIRS[:1], ["哦天气好"])
    assert result["sentence"]["correction"]["recall"] == 0
    assert precision_and_recall(result, "character")[1] == (1 / 2, 1)


EVERY_KIND = [
    ("wrong", "天汽好", "天气好"),
    ("particle", "跑的快", "跑得快"),
    ("missing", "去图馆", "去图书馆"),
    ("extra", "医一院", "医院"),
    ("repetition", "再进行进行吧", "再进行吧"),
    ("swapped", "学史历", "学历史"),
    ("rewrite", "他门口走", "他们走"),
]


@pytest.mark.parametrize(("kind", "source", "target"), EVERY_KIND)
def test_each_kind_of_error_is_scored_under_its_name(kind, source, target):
    result = score([Pair(source, target)] * 2, [target, source])
    assert precision_and_recall(result, "sentence") == [(1, 1 / 2)] * 2
    assert {name: k for name, k in result["kinds"].items() if any(k.values())} == {
        kind: {"precision": 1, "recall": 1 / 2, "f1": 2 / 3, "errors": 2, "edits": 1}
    }


@pytest.mark.parametrize(
    ("kind", "wrong", "right"), [("repetition", "进行进行", "进行"), ("missing", "谢你", "谢谢你")]
)
@pytest.mark.parametrize("frame", ["天{}好，{}吧", "{1}吧，天{0}好"])
def test_a_fix_counts_whichever_copy_the_alignment_takes(kind, wrong, right, frame):
    pair = Pair(frame.format("汽", wrong), frame.format("气", right))
    result = score([pair], [frame.format("汽", right)])
    assert result["kinds"][kind]["f1"] == result["character"]["correction"]["precision"] == 1
    assert result["kinds"]["wrong"]["recall"] == result["sentence"]["correction"]["recall"] == 0


def test_the_wrong_character_in_the_right_gap_is_only_detected():
    result = score([Pair("去图馆", "去图书馆")], ["去图片馆"])
    assert precision_and_recall(result, "sentence") == [(1, 1), (0, 0)]


@given(*[st.text("甲乙丙", max_size=6)] * 3)
def test_a_sentence_is_corrected_just_when_it_reads_as_its_target(source, target, prediction):
    for made in (prediction, target):
        recall = score([Pair(source, target)], [made])["sentence"]["correction"]["recall"]
        assert recall == (source != target == made)


def test_the_commands_and_the_metric_take_every_kind(csc, tmp_path):
    _, sources, targets = zip(*EVERY_KIND, strict=True)
    document = Pair("。\n".join(sources), "。\n".join(targets))
    gold, predicted = tmp_path / "gold.jsonl", tmp_path / "predicted.txt"
    gold.write_text(json.dumps(document._asdict()))
    predicted.write_text(document.target, "utf-8")
    kinds = json.loads(csc("score", gold, predicted, "--json").out)["kinds"]
    assert {name: k["f1"] for name, k in kinds.items()} == {row[0]: 1 for row in EVERY_KIND}
    assert "repetition" in csc("score", gold, predicted).out
    facts = json.loads(csc("data", "stats", gold, "--json").out)
    assert facts["errors"] == dict.fromkeys(kinds, 1)
    metric = CorrectionScores()
    metric.update([0], [document], [document.target])
    assert metric.compute()["kinds/missing/recall"] == 1


def test_the_metric_counts_each_id_once():
    metric = CorrectionScores()
    metric.update(range(7), PAIRS, PREDICTIONS)
    metric.update([0], PAIRS[:1], PREDICTIONS[:1])
    assert metric.compute()["sentence/correction/f1"] == 0.25


def test_the_command(csc, tmp_path):
    gold, predicted = tmp_path / "gold.tsv", tmp_path / "predicted.txt"
    gold.write_text("".join(f"{s}\t{t}\n" for s, t in PAIRS), "utf-8")
    predicted.write_text(" \r\n".join(PREDICTIONS) + "\n\n", "utf-8-sig")
    assert json.loads(csc("score", gold, predicted, "--json").out) == score(PAIRS, PREDICTIONS)
    assert "25.00%" in csc("score", gold, predicted).out
    assert "holds pairs" in csc("score", gold, gold).err
    predicted.write_text("天气好", "utf-8")
    assert "has 1 sentences, but GOLD has 7" in csc("score", gold, predicted).err


@pytest.mark.parametrize(
    "stem", ["sighan8csc_release1.0/Tool/SIGHAN15", "clp14csc_release1.1/Tool/CLP14"]
)
def test_the_official_toy_figures(csc, data_folder, stem):
    files = (data_folder / f"sighan/release/{stem}_Toy_{kind}.txt" for kind in ("Truth", "Result"))
    result = json.loads(csc("score", *files, "--json").out)
    assert precision_and_recall(result, "official") == [(4 / 5, 4 / 7), (3 / 4, 3 / 7)]
    assert result["fpr"] == 1 / 3


@given(st.lists(st.dictionaries(st.integers(1, 200), st.sampled_from("天气𠮷"))))
def test_official_answers_parse_back(answers):
    cells = (", ".join(f"{i}, {char}" for i, char in answer.items()) or "0" for answer in answers)
    text = "".join(f"\tA-{number}, {cell} \n" for number, cell in enumerate(cells))
    assert list(parse_answers("file", text).values()) == answers
