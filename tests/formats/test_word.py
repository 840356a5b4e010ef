import io
import zipfile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from csc.errors import InputError
from csc.formats import open_document
from csc.types import Edit

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def package(body, footnotes="", prologue="", **more):
    parts = {"document": ("document.main", body), "footnotes": ("footnotes", footnotes)}
    overrides = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{TYPE}.{kind}+xml"/>'
        for name, (kind, _) in parts.items()
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", f"<Types>{overrides}</Types>")
        for name, (_, xml) in parts.items():
            archive.writestr(
                f"word/{name}.xml", f'{prologue}<w:{name} xmlns:w="{W}">{xml}</w:{name}>'
            )
        for name, content in more.items():
            archive.writestr(name, content)
    return data.getvalue()


def run(text):
    return f"<w:r><w:rPr><w:b/></w:rPr><w:t>{text}</w:t></w:r>"


def fixed(data, wrong="汽", right="气"):
    document = open_document("a.docx", data)
    places = (at for at, char in enumerate(document.prose.text) if char in wrong)
    return document.edited([document.place(Edit(at, at + 1, "汽", right, 1)) for at in places])


def select(data, path, part="document"):
    root = etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read(f"word/{part}.xml"))
    return root.xpath(path, namespaces={"w": W})


def rejected(data):
    return "".join(select(data, "//w:t[not(../../@w:author='csc')]/text() | //w:delText/text()"))


def test_a_real_document():
    made = docx.Document()
    paragraph = made.add_paragraph("今天天")
    paragraph.add_run("汽很 ").bold = True
    made.add_table(1, 1).cell(0, 0).text = "表里的天汽\t不错"
    made.sections[0].header.paragraphs[0].text = "页眉天汽"
    made.save(data := io.BytesIO())
    before = open_document("a.docx", data.getvalue())
    assert before.prose.text == "今天天汽很 \n表里的天汽\t不错\n页眉天汽"
    assert before.part(before.source.index("页")) == "header"
    after = fixed(data.getvalue())
    assert open_document("a.docx", after).prose.text == before.prose.text.replace("汽", "气")
    assert select(after, "//w:del/w:r[w:rPr/w:b]/w:delText/text()") == ["汽"]
    assert select(after, "//w:ins/w:r[w:rPr/w:b]/w:t/text()") == ["气"]
    assert docx.Document(io.BytesIO(after)).paragraphs[0].runs[-1].text == "很 "
    old, new = (zipfile.ZipFile(io.BytesIO(each)) for each in (data.getvalue(), after))
    changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert sorted(changed) == ["word/document.xml", "word/header1.xml"]


def test_footnotes_text_boxes_and_earlier_revisions():
    box = f"<w:r><w:txbxContent><w:p>{run('框中')}</w:p></w:txbxContent></w:r>"
    deleted = '<w:del w:id="1"><w:r><w:delText>删</w:delText></w:r></w:del>'
    inserted = f'<w:ins w:id="2" w:author="甲">{run("天汽好")}</w:ins>'
    field = "<w:r><w:instrText>天汽</w:instrText></w:r>"
    data = package(
        f"<w:p>{run('今')}{box}{deleted}{field}{inserted}</w:p>", f"<w:p>{run('注汽')}</w:p>"
    )
    assert open_document("a.docx", data).prose.text == "今天汽好\n框中\n注汽"
    after = fixed(data)
    assert select(after, "//w:p/w:ins/@w:author") == ["甲", "csc", "甲"]
    assert select(after, "//w:ins//w:t/text()", "footnotes") == ["气"]
    ids = select(after, "//@w:id") + select(after, "//@w:id", "footnotes")
    assert len(ids) == len(set(ids))


def test_a_word_is_one_revision():
    after = fixed(package(f"<w:p>{run('坚持断链身体')}</w:p>"), "断链", "某")
    assert ["".join(each.itertext()) for each in select(after, "//w:del | //w:ins")] == [
        "断链",
        "某某",
    ]


@given(st.lists(st.tuples(st.text("天汽 😀", max_size=4), st.booleans()), max_size=6))
def test_accepting_gives_the_fix_and_rejecting_the_original(runs):
    body = "".join(f"<w:ins>{run(text)}</w:ins>" if new else run(text) for text, new in runs)
    text, data = "".join(text for text, _ in runs), package(f"<w:p>{body}</w:p>")
    after = fixed(data)
    assert open_document("a.docx", after).prose.text == text.replace("汽", "气")
    assert rejected(after) == text
    assert "汽" in text or after == data


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: package("<w:p/>")[:-40], "not a whole, unencrypted .docx"),
        (lambda: package("<w:p>"), "word/document.xml is not valid XML"),
        (lambda: package("", prologue='<!DOCTYPE a [<!ENTITY b "c">]>'), "DOCTYPE"),
        (lambda: package("", padding=bytes(101_000_000)), "unpacks to over 100 MB"),
    ],
)
def test_bad_files(make, message):
    with pytest.raises(InputError, match=message):
        open_document("a.docx", make())
