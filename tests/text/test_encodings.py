import codecs
import io

import pytest

from csc.errors import InputError
from csc.text.files import decode, detect_encoding
from csc.text.stream import line_batches
from csc.text.windows_codecs import BIG5, GBK

SIMPLIFIED = "阅览室已经完成改造，欢迎大家前来参观。\r\n"
TRADITIONAL = "閱覽室已經完成改造，歡迎大家前來參觀。\r\n"
SCRIPT = "var a = 1;\n" * 30_000


def windows_gbk(text):
    return b"\x80".join(part.encode("gbk") for part in text.split("€"))


def hong_kong(text):
    return b"\xa3\xe1".join(part.encode("big5hkscs") for part in text.split("€"))


def saved(text, encoding):
    return encoding(text) if callable(encoding) else text.encode(encoding)


@pytest.mark.parametrize(
    ("before", "between"), [("", ""), (SCRIPT, ""), ("", SCRIPT)], ids=["short", "late", "apart"]
)
@pytest.mark.parametrize(
    ("first", "last", "encoding"),
    [
        (TRADITIONAL, "門票十€，約翰‧史密斯／三～五人，￥5\n", "cp950"),
        (TRADITIONAL, "佢哋喺度食緊嘢①\n", "big5hkscs"),
        (TRADITIONAL, "佢哋畀咗十€\n", hong_kong),
        (SIMPLIFIED, "门票十元ａ\n", "gbk"),
        (SIMPLIFIED, "€门票個亐十€，或€5\n", windows_gbk),
        (TRADITIONAL, "門票十€\n", windows_gbk),
        (SIMPLIFIED, "门票十€，𠮷\n", "gb18030"),
        *((SIMPLIFIED, "Àр一€ａ\n", name) for name in ("utf-8", "utf-16", "utf-16-be")),
    ],
    ids=range(10),
)
def test_files_and_streams_read_as_written(before, between, first, last, encoding):
    text = before + first + between + last
    data = saved(text, encoding)
    found = detect_encoding("a.txt", data)
    assert decode("a.txt", data, found) == text
    assert text.encode(found) == data
    lines = [line for batch in line_batches(io.BytesIO(data)) for line in batch]
    assert "".join(line.text + line.end for line in lines) == text


@pytest.mark.parametrize(
    ("line", "encoding"), [(SIMPLIFIED, "utf-8"), (SIMPLIFIED, windows_gbk), (TRADITIONAL, "cp950")]
)
def test_a_damaged_byte_is_reported_at_its_line(line, encoding):
    data = saved(f"€{line}" * 2, encoding) + b"\xff\n" + saved(line, encoding)
    with pytest.raises(InputError, match=r"a\.txt:3: not valid"):
        decode("a.txt", data, detect_encoding("a.txt", data))
    with pytest.raises(InputError, match="<stdin>:3: not valid"):
        list(line_batches(io.BytesIO(data)))


@pytest.mark.parametrize("encoding", [GBK, BIG5])
def test_the_windows_codecs_read_a_byte_at_a_time(encoding):
    text = "十€，€5個€"
    pieces = (bytes([byte]) for byte in text.encode(encoding))
    assert "".join(codecs.iterdecode(pieces, encoding)) == text
