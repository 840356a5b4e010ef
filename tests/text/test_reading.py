import pytest
from hypothesis import given
from hypothesis import strategies as st

from csc.text.alignment import aligned
from csc.text.han import is_han
from csc.text.prose import proofread
from csc.types import Edit


def replacing(table):
    def find_edits(sentences):
        return [
            [Edit(i, i + 1, c, table(c), 1.0) for i, c in enumerate(sentence.text) if table(c)]
            for sentence in sentences
        ]

    return find_edits


def corrected(text, **table):
    return proofread([text], replacing(table.get))[0].target


@given(
    st.text(st.one_of(st.sampled_from("天气這個，。\n a/😀𠮷の"), st.characters()), max_size=300)
)
def test_a_reckless_corrector_still_only_swaps_han_for_han_at_exact_offsets(text):
    [result] = proofread([text], replacing(lambda char: "错a"[ord(char) % 2]))
    changed = [i for i, (a, b) in enumerate(zip(text, result.target, strict=True)) if a != b]
    assert [edit.start for edit in result.edits] == changed
    for edit in result.edits:
        assert text[edit.start : edit.end] == edit.original
        assert is_han(edit.original) and edit.replacement in "错錯"


def test_traditional_text_is_corrected_in_traditional():
    assert corrected("這個問提很難", 提="题") == "這個問題很難"
    assert corrected("台灣的台北", 灣="湾") == "台灣的台北"
    assert corrected("這是誰？我看著他。", 著="着") == "這是誰？我看著他。"


def test_only_a_stray_traditional_character_may_be_simplified():
    assert corrected("我们对於这个问题", 於="于") == "我们对于这个问题"
    for text in ("这个“學”字怎么写", "这块门匾上写的是學習园地"):
        assert corrected(text, 學="学") == text


def test_simplified_text_gets_no_traditional_character():
    assert corrected("这个问提很难", 提="題") == "这个问提很难"


@pytest.mark.parametrize(
    "text",
    [
        "明日は天汽が悪いです。",
        "오늘은 天汽 좋아요",
        "见 https://example.com/wiki/天汽 一文",
        "保存在C:\\文档\\天汽.txt中",
        "保存在/home/li/天汽.txt中",
        "见 ./图片/天汽 和 文档/天汽/说明.md",
        "附件是天汽_01.docx",
        "写信给天汽@example.com或a@天汽.中国",
        "これは昨日のニュースです。天汽予報。",
        "汽",
    ],
)
def test_what_is_not_chinese_prose_stays(text):
    assert corrected(text, 汽="气") == text


@pytest.mark.parametrize(
    "text",
    [
        "访问https://example.com查看天汽",
        "天汽/温度",
        "时速80km/h时天汽好",
        "天汽见report.pdf",
        "天汽问a@b.cn",
    ],
)
def test_prose_next_to_an_address_or_a_slash_is_corrected(text):
    assert corrected(text, 汽="气") == text.replace("汽", "气")


def test_a_repeated_sentence_is_read_once():
    seen = []

    def find_edits(sentences):
        seen.extend(sentence.text for sentence in sentences)
        return replacing({"汽": "气"}.get)(sentences)

    results = proofread(["天汽好。天汽好。", "天汽好。"], find_edits)
    assert [result.target for result in results] == ["天气好。天气好。", "天气好。"]
    assert seen == ["天汽好。"]


@pytest.mark.parametrize(
    ("proposal", "expected"),
    [
        ("今天天气很好，我们出门", "今天天气很好，我们出门"),
        ("今天天气很好，我们一起出门", "今天天气很好，我们出门"),
        ("今天天气很好，出门", "今天天气很好，我们出门"),
        ("今天天汽非常棒，我们出门", "今天天汽很好，我们出门"),
        ("天天汽很好，我们出门吧", "今天天汽很好，我们出门"),
        ("", "今天天汽很好，我们出门"),
    ],
)
def test_alignment_keeps_only_one_for_one_swaps(proposal, expected):
    assert aligned("今天天汽很好，我们出门", proposal) == expected


@given(st.text("天气好a😀"), st.text("天气好a😀"))
def test_alignment_keeps_the_length(source, proposal):
    assert len(aligned(source, proposal)) == len(source)
