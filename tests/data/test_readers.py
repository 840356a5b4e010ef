import json
import lzma
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from csc.data.readers import read
from csc.errors import InputError

PAIRS = [("今天天汽很好，我们去公园", "今天天气很好，我们去公园"), ('他说"你好"', '他说"你好"')]
TSV = "".join(f"{source}\t{target}\n" for source, target in PAIRS)
ESSAY = """<ESSAY title="信">
<TEXT>
<PASSAGE id="A-1">這個問提很難，我門不會。</PASSAGE>
<PASSAGE id="A-2">他說錯了畫。</PASSAGE>
</TEXT>
<MISTAKE id="A-1" location="4">
<WRONG>問提很難，我門</WRONG>
<CORRECTION>問題很難，我門</CORRECTION>
</MISTAKE>
<MISTAKE id="A-1" location="9">
<WRONG>提很難，我門</WRONG>
<CORRECTION>提很難，我們</CORRECTION>
</MISTAKE>
<MISTAKE id="A-2" location="1">
<WRONG>畫</WRONG>
<CORRECTION>話</CORRECTION>
</MISTAKE>
</ESSAY>
"""


def wang(text, location, wrong, right):
    return (
        f"<SENTENCE>\n<TEXT>{text}</TEXT>\n<MISTAKE>\n<LOCATION>{location}</LOCATION>\n"
        f"<WRONG>{wrong}</WRONG>\n<CORRECTION>{right}</CORRECTION>\n</MISTAKE>\n</SENTENCE>\n"
    )


@pytest.fixture(scope="module")
def reading(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")

    def run(name, content):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read(folder / name)

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", TSV),
        ("a.txt", TSV),
        ("a.tsv.xz", lzma.compress(TSV.encode())),
        *(("a.tsv", TSV.encode(encoding)) for encoding in ("utf-8-sig", "utf-16", "gb18030")),
        ("a.tsv", TSV.replace("\n", "\r\n")),
        ("a.tsv", "校对表\t\t\n原文\t正确\t备注\n" + TSV.replace("\n", "\t无\n")),
        ("a.tsv", "before\tafter\n" + TSV),
        ("a.tsv", "source\ttarget\n\n" + TSV.replace("\n", "\t\n\t\n")),
        ("a.tsv", "target\tsource\n" + "".join(f"{t}\t{s}\n" for s, t in PAIRS)),
        ("a.tsv", TSV.replace('他说"你好"', '"他说""你好"""')),
        ("a.csv", TSV.replace('他说"你好"', '"他说""你好"""').replace("\t", ",")),
        *((name, TSV.replace("\t", ";")) for name in ("a.csv", "a.tsv", "a.txt")),
        ("a.csv", "id;原文;正确\n" + "".join(f"7;{s};{t}\n" for s, t in PAIRS)),
        ("a.csv", TSV),
        ("a.csv", "sep=;\n" + TSV.replace("\t", ";")),
        ("a.jsonl", "\n".join(json.dumps({"source": s, "target": t}) for s, t in PAIRS)),
        (
            "a.json",
            json.dumps([{"original_text": s, "correct_text": t} for s, t in PAIRS], indent=1),
        ),
    ],
    ids=lambda value: value if value[:2] == "a." else "",
)
def test_pairs_read_the_same_however_they_were_saved(reading, name, content):
    assert reading(name, content).pairs == PAIRS


@pytest.mark.parametrize("row", ["{}\t{}", "{};{}", '"{}","{}"', '{{"src": "{}", "tgt": "{}"}}'])
def test_pairs_may_differ_in_length(reading, row):
    pairs = [("我去图馆,看书", "我去图书馆,看书"), ("进行进行", "进行"), ("医一院", "医院")]
    text = "".join(row.format(f"{source} ", target) + "\n" for source, target in pairs)
    assert reading("a.csv", text).pairs == pairs


def test_every_row_of_the_sets_with_all_kinds_of_error_reads(data_folder):
    patterns = ("c2ec/*.tsv", "midu/*.tsv", "commits/*.tsv", "cctc/documents-*.jsonl")
    paths = [path for pattern in patterns for path in data_folder.glob(pattern)]
    assert len(paths) == 8
    for path in paths:
        assert len(read(path).pairs) == path.read_bytes().count(b"\n")


def test_prose_with_commas_and_semicolons_is_clean_text(reading):
    lines = ["天气很好,我们去公园", "有人唱歌;有人跳舞"]
    assert reading("a.txt", "\n".join(lines)).clean == lines


def test_clean_text(reading):
    assert reading("a.txt.xz", lzma.compress("\t第一句\n\n第二句".encode())).clean == [
        "第一句",
        "第二句",
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", TSV + "今天天气很好\t生活\n", "a.tsv:3: .* too unlike"),
        ("a.tsv", TSV + "你好\n", "a.tsv:3: expected a source and a target"),
        ("a.tsv", "id\ttext\n1\t今天天气很好\n", "a.tsv:2: '1' and '今天天气很好' are too unlike"),
        ("a.csv", "天汽好;天气好\n今天天气很好;0\n", "a.csv:2: .* too unlike"),
        ("a.csv", "source,target\n今天天气很好,\n", "a.csv:2: .* too unlike"),
        (
            "a.jsonl",
            '{"input": "今天天气好吗", "output": "很好，适合出门"}',
            "a.jsonl:1: .* too unlike",
        ),
        ("a.tsv", TSV.encode() + b"\xe4\xbd\t\xff\n" + TSV.encode(), "a.tsv:3: not valid utf-8"),
        ("a.jsonl", '{"source": "好", "target": "好"}\n{"source"', "a.jsonl:2: not valid JSON"),
        ("a.jsonl", '\n{"text": "好"}', "a.jsonl:2: expected an object"),
        ("a.json", '[\n{"src": "天汽", "tgt": "天气", "wrong_ids": [0]}]', "a.json:2: wrong_ids"),
        ("a.json", '[{"source": "好", "target": "好"},', "never closed"),
        (
            "a.sgml",
            wang("天汽", 2, "汽", "气") + wang("天汽", 1, "汽", "气"),
            "a.sgml:11: '汽' is not at",
        ),
        ("a.sgml", wang("天汽", 2, "汽", "气")[:-12], "a.sgml:1: <SENTENCE> is never closed"),
        ("a.sgml", ESSAY, "a.sgml:14: '畫' is not at position 1"),
        ("a.txt.xz", b"not xz", "not a whole xz file"),
        ("a.zip", b"not zip", "cannot be read as a zip"),
    ],
    ids=range(16),
)
def test_faults_name_file_line_and_cause(reading, name, content, message):
    with pytest.raises(InputError, match=message):
        reading(name, content)


def test_wang271k_skips_its_script_conversion_labels(reading):
    contents = reading("a.sgml", wang("天汽<好>", 2, "汽", "气") + wang("其余的", 2, "余", "馀"))
    assert (contents.pairs, contents.skipped) == ([("天汽<好>", "天气<好>")], 1)


def test_a_sighan_zip_with_the_published_quirks(tmp_path):
    sample = '<DOC Nid="1">\n<P>不怕措折</P>\n<TEXT>\n<MISTAKE wrong_position=3>\n'
    sample += "<WRONG>措折</WRONG>\n<CORRECT>挫折</CORRECT>\n</MISTAKE>\n</TEXT>\n</DOC>\n"
    broken = b'<ESSAY>\n<PASSAGE id="B">\xe4\xbd</PASSAGE></ESSAY>'
    with zipfile.ZipFile(tmp_path / "release.zip", "w") as archive:
        archive.writestr("r/Training/B1_training.sgml", ESSAY.encode() + broken)
        archive.writestr("r/SampleSet/Bakeoff2013_SampleSet_WithError_1.txt", sample)
        archive.writestr("r/FinalTest /FinalTest_SubTask2.txt", "(NID=01) 遇到逆竟時\r\n")
        archive.writestr("r/FinalTest /FinalTest_SubTask2_Truth.txt", "01, 4, 境\r\n")
    train = read(tmp_path / "release.zip")
    assert train.pairs == [
        ("不怕措折", "不怕挫折"),
        ("这个问提很难，我门不会。", "这个问题很难，我们不会。"),
    ]
    assert train.skipped == 2
    assert read(tmp_path / "release.zip", "test").pairs == [("遇到逆竟时", "遇到逆境时")]


@pytest.mark.parametrize(
    ("release", "train", "test"),
    [
        ("sighan7csc_release1.0", 700, 1000),
        ("clp14csc_release1.1", 3437, 1062),
        ("sighan8csc_release1.0", 2339, 1100),
    ],
)
def test_the_real_releases(data_folder, release, train, test):
    for part, size in (("train", train), ("test", test)):
        contents = read(data_folder / "sighan" / "release" / release, part)
        assert len(contents.pairs) + contents.skipped == size
        assert contents.skipped < 0.02 * size


@given(
    st.lists(st.lists(st.tuples(*[st.sampled_from('天气"\\,[]{}a😀')] * 2), min_size=1), min_size=1)
)
def test_any_pairs_survive_json(reading, rows):
    pairs = [tuple(map("".join, zip(*row, strict=True))) for row in rows]
    records = [{"source": source, "target": target} for source, target in pairs]
    assert reading("a.json", json.dumps(records, indent=2, ensure_ascii=False)).pairs == pairs


@given(
    st.sampled_from(["a.tsv", "a.csv", "a.json", "a.sgml", "a.txt"]),
    st.lists(
        st.sampled_from([*'天\t\n",[]{}:1', *ESSAY.split("\n"), *wang("天", 1, "天", "气").split()])
    ),
)
def test_any_file_gives_pairs_or_a_message(reading, name, pieces):
    try:
        assert all(
            len(s) == len(t) or set(s) & set(t) for s, t in reading(name, "".join(pieces)).pairs
        )
    except InputError as error:
        assert name in str(error)
