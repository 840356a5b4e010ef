import re

import pyromark
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from csc.errors import CscError, InputError
from csc.formats import open_document
from csc.types import Edit, applied

CUE = "WEBVTT\n\n00:01.000 --> 00:02.000\n"


def opened(suffix, text):
    return open_document(f"a.{suffix}", (CUE * (suffix in ("srt", "vtt")) + text).encode(), "utf-8")


@pytest.mark.parametrize(
    ("suffix", "text", "wrong", "right", "expected"),
    [
        ("md", "坚持断**链身体**", "断链", "锻炼", "坚持锻**炼身体**"),
        ("md", "[学史](a)历", "史历", "历史", "[学历](a)史"),
        ("md", "> 我们进行进\n> 行了讨论", "(?<=进行)进行", "", "> 我们进行\n> 了讨论"),
        ("md", "**重要**的", "(?=的)", "，", "**重要**，的"),
        ("md", "去[图](a)馆", "(?=馆)", "书", "去[图](a)书馆"),
        ("md", "**人大常委**说", "人大常委", "人大常委会", "**人大常委会**说"),
        ("md", "用Visual\nstudio", "Visual studio", "Visual Studio", "用Visual\nStudio"),
        ("md", "用C星和C星", "C星", "C*", "用C\\*和C\\*"),
        ("md", "甲\\*乙", r"\*", "乘", "甲&#20056;乙"),
        ("md", "A与B", "与", "&", "A&B"),
        ("md", "|甲|\n|-|\n|A或B|", "或", "|<b>", "|甲|\n|-|\n|A&#124;&lt;b>B|"),
        ("md", "<div>\nC星\n</div>", "星", "*", "<div>\nC&#42;\n</div>"),
        ("html", "<p>A与B", "与", "&<", "<p>A&amp;&lt;B"),
        ("html", "医&#19968;院", "一", "", "医院"),
        ("html", "&#22270;&#39302;", "(?=馆)", "书", "&#22270;书&#39302;"),
        ("html", "A&amp;b", "A&b", "A&B公司", "A&amp;B公司"),
        ("html", "<b>维吾尔族</b>\n  自治区", "尔族自", "尔自", "<b>维吾尔</b>\n  自治区"),
        ("txt", "我们进行进\n行了讨论。", "(?<=进行)进行", "", "我们进行\n了讨论。"),
        ("txt", "用Javascript", "Javascript", "JavaScript<b>", "用JavaScript<b>"),
        ("vtt", "<i>A与</i>B", "与", "&", "<i>A&amp;</i>B"),
        ("vtt", "天&#27773;好", "汽", "气", "天&#27668;好"),
        ("srt", "<i>A与</i>B", "与", "&", "<i>A&</i>B"),
        ("srt", "<i>去图</i>\n馆吧", "图馆", "图书馆", "<i>去图</i>\n书馆吧"),
    ],
)
def test_written(edits_of, suffix, text, wrong, right, expected):
    document = opened(suffix, text)
    assert document.edited(edits_of(document, wrong, right)) == opened(suffix, expected).data


@pytest.mark.parametrize(
    ("suffix", "text", "wrong", "right"),
    [
        ("md", "医**一**院", "一", ""),
        ("md", "医[一](a)院", "一", ""),
        ("md", "甲**乙丙**丁", "丙", "。"),
        ("md", "甲\n一\n乙", "一", ""),
        ("md", "一 乙", "一", "#"),
        ("md", "甲`a`乙", "甲a乙", "丙"),
        ("md", "[天汽]\n\n[天气]: a", "汽", "气"),
        ("md", "甲与amp;", "与", "&"),
        ("html", "医<b>一</b>院", "一", ""),
        ("html", "<p>甲<p>乙", "甲\n乙", "甲乙"),
        ("txt", "甲\n一\n乙", "一", ""),
        ("txt", "甲乙", "乙", "丙\n丁"),
        ("srt", "甲\n一", "一", ""),
        ("srt", "甲乙", "乙", "<i>"),
        ("vtt", "甲一->", "一", "-"),
    ],
)
def test_only_listed(edits_of, suffix, text, wrong, right):
    document = opened(suffix, text)
    edits = edits_of(document, wrong, right)
    assert list(document.plan(edits).refused) == edits and document.spans(edits[0])
    with pytest.raises(InputError, match=r":\d: not written"):
        document.edited(edits)


def test_edits_that_only_together_empty_an_element(edits_of):
    document = opened("html", "甲一<b>一一</b>一乙")
    plan = document.plan(edits_of(document, "一", ""))
    assert document.written(plan).decode() == "甲<b>一</b>乙" and len(plan.refused) == 1


def test_overlapping_edits_are_an_error():
    with pytest.raises(CscError, match="overlap"):
        opened("txt", "甲乙丙").plan([Edit(0, 2, "甲乙", "丁", 1), Edit(1, 1, "", "戊", 1)])


WORDS = st.text("天汽好𠮷a，", min_size=1, max_size=4)
INLINE = {
    "txt": ["{}", "{}。\n", "{}\r\n", "{}\n\n"],
    "md": ["{}", "**{}**", "[{}](a)", "`{}`", "{}\n", "{}&amp;", "{}\\*", "\n\n# {}\n", "\n\n- {}"],
    "html": ["{}", "<b>{}</b>", "<code>{}</code>", "{}\n ", "{}&#27773;", "<p>{}", "{}<br>"],
    "srt": ["{}", "<i>{}</i>", "{}\n", "{{\\an8}}{}"],
    "vtt": ["{}", "<c.a>{}</c>", "{}\n", "{}&lt;", "<ruby>{}<rt>a</rt></ruby>"],
}


def seen(suffix, text):
    """The elements and the text of a file, as another parser finds them."""
    if suffix in ("txt", "srt"):
        markup = r"</?i>|\{\\an8\}|\n"
        return re.findall(markup, text), "".join(re.sub(markup, "", text).split())
    root = html.fromstring(f"<div>{pyromark.html(text) if suffix == 'md' else text}</div>")
    elements = [
        (each.tag, each.items(), each.text if each.tag == "code" else bool(each.text_content()))
        for each in root.iter()
    ]
    for reading in root.iter("rt"):
        reading.text = ""
    return elements, "".join(root.text_content().split())


@pytest.mark.parametrize("suffix", INLINE)
@given(data=st.data())
def test_the_prose_is_corrected_and_the_markup_unchanged(some_edits, suffix, data):
    parts = data.draw(st.lists(st.tuples(st.sampled_from(INLINE[suffix]), WORDS), max_size=6))
    text = "首" + "".join(form.format(word) for form, word in parts)
    document = opened(suffix, text)
    plan = document.plan(data.draw(some_edits(document.prose.text)))
    after = document.written(plan).decode().removeprefix(CUE)
    corrected = applied(document.prose.text, plan.splices)
    assert "".join(opened(suffix, after).prose.text.split()) == "".join(corrected.split())
    markup, words = seen(suffix, after)
    assert markup == seen(suffix, text)[0]
    assert "<code>" in text or "`" in text or words == "".join(corrected.split())
