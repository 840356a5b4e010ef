"""The shipped model and filters. The first run downloads the backbone."""

import json

import pytest

from csc import Corrector
from csc.bundle import DEFAULT_MODEL
from csc.data.readers import read_pairs
from csc.metrics.counts import score
from csc.text.differences import differences

FIXED = [
    ("今天天汽很好", "今天天气很好"),
    ("😀𠮷 请在App里输人密码。", "😀𠮷 请在App里输入密码。"),
    ("　　[MASK]：“我们已径到了……”\r\n", "　　[MASK]：“我们已经到了……”\r\n"),
    ("孩子们高高兴兴的跑出了教室。", "孩子们高高兴兴地跑出了教室。"),
    ("這個問提很難回答。", "這個問題很難回答。"),
]
CLEAN = [
    "春眠不觉晓，处处闻啼鸟。",
    "会议定于下周三上午九点在二楼举行。",
    "她把頭髮剪短了。",
    "東京へ行きます。",
]


@pytest.mark.parametrize(("source", "target"), [*FIXED, *zip(CLEAN, CLEAN, strict=True)])
def test_examples(corrector, source, target):
    assert corrector.correct(source).target == target


def test_a_result_does_not_depend_on_the_rest_of_the_batch(corrector, pairs):
    texts = [source for source, _ in pairs + FIXED]
    assert corrector.correct_batch(texts) == [corrector.correct(text) for text in texts]


def test_a_long_line_without_a_full_stop(corrector):
    start = "我们从学校门口出发，坐车去郊外的植物园参观，" * 60
    [edit] = corrector.correct(start + "今天天汽很好").edits
    assert (edit.start, edit.replacement) == (len(start) + 3, "气")


def test_int8_agrees_with_float(pairs):
    texts = [source for source, _ in pairs]
    int8, exact = (
        Corrector(filter=False, device=d).correct_batch(texts) for d in ("cpu", "cpu-fp32")
    )
    assert sum(a.target != b.target for a, b in zip(int8, exact, strict=True)) <= 1


def test_real_typos(corrector, data_folder):
    pairs = read_pairs(data_folder / "lemon/dev/new.tsv")[:300]
    one_for_one = Corrector(corrector.base, corrector.filter, select="wrong-character,particle")
    result = score(pairs, [c.target for c in one_for_one.correct_batch(p.source for p in pairs)])
    assert result["sentence"]["correction"]["f1"] > 0.5
    assert result["fpr"] < 0.08


def test_missing_extra_doubled_and_swapped_characters(corrector, data_folder):
    if not (path := data_folder.parent / "cases/sentences.jsonl").exists():
        pytest.skip("the cases are not beside CSC_DATA")
    kinds = ("missing-character", "extra-character", "doubled", "swapped", "space-inside-word")
    cases = [
        case
        for case in map(json.loads, path.read_text("utf-8").splitlines())
        if case["kind"] in kinds
    ]
    results = corrector.correct_batch(case["source"] for case in cases)
    fixed = [result.target == case["target"] for case, result in zip(cases, results, strict=True)]
    assert sum(fixed) >= 0.85 * len(cases)


def test_a_text_only_correctors_insertions_and_deletions_are_judged(csc):
    rows = [
        ("学校图馆每天开放", "学校图书馆每天都开放", "学校图书馆每天开放"),
        ("请定期到医一院复查身体", "请定到医院复查身体", "请定期到医院复查身体"),
    ]
    done = csc(
        "filter", "apply", stdin="".join(f"{source}\t{answer}\n" for source, answer, _ in rows)
    )
    assert done.out.splitlines() == [kept for *_, kept in rows]


def test_the_shipped_text_only_filter(csc):
    lines = (
        "今天天汽很好\t今天天气很号\n\n我们已径到了学校门口\t我们已经到了学校的门口\r\n没有制表符\n"
    )
    done = csc("filter", "apply", stdin=lines)
    assert done.out == "今天天气很好\n\n我们已经到了学校门口\r\n"
    assert done.code == 2 and "<stdin>:4: expected" in done.err


def test_it_fits_its_budget():
    files = list(DEFAULT_MODEL.iterdir())
    assert {path.suffix for path in files} == {".json", ".safetensors"}
    assert sum(path.stat().st_size for path in files) <= 32e6


def test_awkward_inputs(corrector, data_folder):
    if not (path := data_folder.parent / "cases/inputs.jsonl").exists():
        pytest.skip("the cases are not beside CSC_DATA")
    cases = read_pairs(path)
    results = corrector.correct_batch(case.source for case in cases)
    for (source, target), result in zip(cases, results, strict=True):
        assert result.target == target
        assert [(e.start, e.end, e.replacement) for e in result.edits] == differences(
            source, target
        )
        assert all(source[e.start : e.end] == e.original for e in result.edits)
