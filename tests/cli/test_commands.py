import json
import subprocess
import sys

import pytest


def test_one_line_out_for_each_line_in(csc, tiny_model):
    done = csc("correct", "--model", tiny_model, stdin="今天天汽很好\r\n\n abc\u2028\n今天天汽很好")
    assert done.out == "今天天气很好\r\n\n abc\u2028\n今天天气很好\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_json_from_a_file_in_any_common_encoding(csc, tiny_model, encoding):
    done = csc(
        "correct", "--model", tiny_model, "--json", stdin="😀！今天天汽很好\r\n".encode(encoding)
    )
    edit = {"start": 5, "end": 6, "original": "汽", "replacement": "气", "rule": "wrong-character"}
    assert json.loads(done.out) == {
        "source": "😀！今天天汽很好",
        "target": "😀！今天天气很好",
        "edits": [edit | {"confidence": pytest.approx(1, abs=0.2)}],
    }


def test_an_answer_comes_while_the_input_is_still_open(tiny_model):
    command = [sys.executable, "-m", "csc", "correct", "--model", tiny_model]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as process:
        process.stdin.write("今天天汽很好\n".encode())
        assert process.stdout.readline().decode() == "今天天气很好\n"


def test_help_imports_nothing_heavy():
    program = "import sys, csc.cli; sys.argv[1:] = ['--help']; csc.cli.main(); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "correct" in output and "numpy" not in output


def test_an_unknown_command(csc):
    done = csc("corect")
    assert done.code == 2 and "unknown command 'corect'" in done.err


def test_noise_is_seeded_and_stats_reads_it(csc, pairs, tmp_path):
    text = "".join(f"{target}\n" for _, target in pairs)
    first, again, other = (
        csc("data", "noise", "--rate", "0.3", "--seed", seed, stdin=text).out for seed in (1, 1, 2)
    )
    assert first == again != other
    assert [line.split("\t")[1] for line in first.splitlines()] == text.splitlines()
    (tmp_path / "made.tsv").write_text(first, "utf-8")
    facts = json.loads(csc("data", "stats", tmp_path / "made.tsv", "--json").out)
    assert facts["sentences"] == 35 and 10 < facts["faulty"] < 35


def test_stats(csc, pairs_file):
    assert "faulty      24" in csc("data", "stats", pairs_file).out
    assert csc("data", "stats", "missing.tsv").err == "csc: missing.tsv: no such file\n"
