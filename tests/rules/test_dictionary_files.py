import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from csc.errors import CscError
from csc.rules.dictionary.entries import Entries


def entries(text):
    found = Entries()
    found.add("words.txt", text.split("\n"))
    return found


@pytest.mark.parametrize(
    "text",
    [
        *(f"按装{between}安装" for between in (",", "\t", ";", " → ", "—>", "——>", " => ", ",→,")),
        "正确写法,错误写法\n安装,按装",
        "規範詞形\t不規範詞形\n安装\t按装",
        "备注\t正确\t错误\n常见, 易错; a → b\t安装\t按装",
        'note,right,wrong\n"a, b # c",安装,按装',
        'sep=,\nwrong,right,note\n按装,安装,"常见, 另见\n帐号,账号"',
        "before,after\n按装,安装",
        "wrong → right\n按装 → 安装",
        "word,note\n按装 → 安装,常见",
        '"# 常见, 易错",""\n"按装 → 安装",""',
        '"按装","安装"',
    ],
)
def test_ways_to_write_a_pair(text):
    assert entries(text) == Entries({"安装"}, {"按装": "安装"})


@pytest.mark.parametrize(
    "pairs",
    [
        {"帐号": "账号", "登陆": "登录", "很好": "很棒"},
        {"王小明": "王晓明", "刘德花": "刘德华"},
        {"按裝": "安裝", "己经": "已经", "史历": "历史", "粘度": "黏度"},
        {"Javascript": "JavaScript"},
    ],
)
def test_misspellings_need_no_header(pairs):
    assert entries("\n".join(map(",".join, pairs.items()))).pairs == pairs


@pytest.mark.parametrize("form", ["{} → {}", "wrong,right\n{},{}"])
@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("维吾尔族自治区", "维吾尔自治区"),
        ("Javascript", "JavaScript"),
        ("Mac OS", "macOS"),
        ("人大常委", "人大常委会"),
        ("安装", "按装"),
        ("己所不欲，勿失于人", "己所不欲，勿施于人"),
    ],
)
def test_a_stated_pair_may_be_anything(form, wrong, right):
    assert entries(form.format(wrong, right)) == Entries({right}, {wrong: right})


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("姓名,部门\n张三,财务", 1),
        ("对的,错的\n安装,按装", 1),
        ("good,bad\n安装,按装", 2),
        ("good,bad\n王晓明,王小明", 2),
        ("安裝\t按裝", 1),
        ("按装,安装\n部署,布署", 2),
        ("按装,安装\n张三,财务", 2),
        ("时代,时带", 1),
        ("北京,南京", 1),
        ("氯化钠,氯化钾", 1),
        ("财务,财务部", 1),
        ("阿莫西林,Amoxicillin", 1),
    ],
)
def test_columns_that_may_be_no_pairs_are_refused(text, line):
    with pytest.raises(CscError, match=f"words.txt:{line}: cannot tell.*`wrong,right`"):
        entries(text)


@pytest.mark.parametrize(
    "line",
    [
        *(f"刘德花{between}周杰轮" for between in ("、", "，", "：", "；", "=", " | ", " ", "←")),
        *(f"按装{between}安装" for between in ("/", "-", "（", " vs ")),
        *(f"按装 → 安装{note}" for note in (",常见", "（常见）", " 常见", "/安置", " → 安置")),
        "按装、安妆 → 安装",
        "Javascript=JavaScript",
        "甲,乙,丙",
    ],
)
def test_several_things_on_a_line_are_never_one_word(line):
    with pytest.raises(CscError, match=r"words\.txt:2: expected one word a line.*double quotes"):
        entries(f"阿莫西林\n{line}")


def test_words_with_marks_and_the_columns_of_jieba():
    words = {"卡尔·马克思", "C#", "Visual Studio", "Windows 11", "维生素B12", "和/或"}
    text = "\n".join([*words, "云计算 5", "凱特琳 nz", "easy_install 3 eng", '"你好，世界" # 注'])
    assert entries(text) == Entries(words | {"云计算", "凱特琳", "easy_install", "你好，世界"})


@given(st.lists(st.text('按装 \t,;#"\\→->=、，word1_', min_size=1).map(str.strip).filter(bool)))
def test_any_word_reads_back_from_quotes(words):
    lines = ('"{}"'.format(re.sub(r"\W", r"\\\g<0>", word)) for word in words)
    assert entries("\n".join(lines)) == Entries(set(words))


def test_entries_given_in_python_are_taken_as_they_are():
    found = Entries()
    found.add_pair("甲, 乙", "#甲→乙")
    found.add_word("丙、丁")
    assert found == Entries({"#甲→乙", "丙、丁"}, {"甲, 乙": "#甲→乙"})
    with pytest.raises(CscError, match="both as right and as wrong"):
        found.add_word("甲, 乙")
    with pytest.raises(CscError, match="empty side"):
        found.add_pair("", "甲")
