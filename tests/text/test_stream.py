import pytest
from hypothesis import given
from hypothesis import strategies as st

from csc.errors import InputError
from csc.text.stream import line_batches


class Trickle:
    def __init__(self, *blocks):
        self.blocks = [block for block in blocks if block]

    def read1(self, size):
        return self.blocks.pop(0) if self.blocks else b""


@given(st.text("天气\r\n a😀\u2028", max_size=30), st.integers(1, 7))
def test_lines_join_up_to_the_input_however_it_arrives(text, size):
    data = f"{text}\n".encode()
    blocks = [data[start : start + size] for start in range(0, len(data), size)]
    lines = [line for batch in line_batches(Trickle("开头\n".encode(), *blocks)) for line in batch]
    assert "".join(line.text + line.end for line in lines) == f"开头\n{text}\n"
    assert [line.number for line in lines] == list(range(1, text.count("\n") + 3))


def test_carriage_returns_alone_end_lines():
    [lines] = line_batches(Trickle("第一行\r第二行\r".encode()))
    assert lines == [(1, "第一行", "\r"), (2, "第二行", "\r")]


def test_the_encoding_is_judged_on_a_whole_line_that_is_not_ascii():
    data = "阅览室已经完成改造。\n".encode("gbk")
    batches = line_batches(Trickle(b"abc\n" + data[:3], data[3:]))
    assert [line.text for batch in batches for line in batch] == ["abc", "阅览室已经完成改造。"]


def test_a_line_comes_out_before_the_next_is_read():
    stream = Trickle("第一行\n第".encode(), "二行".encode())
    assert next(line_batches(stream))[0].text == "第一行"
    assert stream.blocks


def test_lines_before_a_bad_byte_come_out_and_its_line_is_named():
    batches = line_batches(Trickle("第一行\n".encode(), "第二行\n".encode() + b"\xff\n"))
    assert [next(batches)[0].text, next(batches)[0].text] == ["第一行", "第二行"]
    with pytest.raises(InputError, match="<stdin>:3: not valid utf-8"):
        next(batches)
