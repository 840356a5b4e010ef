"""Every example of a released manual still runs. Hours of work and downloads are only parsed."""

import re
import shlex
import shutil
from pathlib import Path

import docx
import pytest

from csc.check.settings import read_settings

EXAMPLES = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("examples-*.md"))
LONG_WORK = (
    "csc.training.adaptation.adapt",
    "csc.serve.server.serve",
    "csc.cli.data._download",
    "csc.cli.data._glyphs",
    "csc.cli.filter._report",
)


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", EXAMPLES, re.S)


@pytest.fixture
def labelled(pairs):
    """Both the tiny model and the documented confusions get some of these right, and some wrong."""
    words = [f"第{number}个{word}很好" for number in range(12) for word in ("天汽", "汽车")]
    mixed = [
        (source, target if number % 2 else source) for number, (source, target) in enumerate(pairs)
    ]
    return mixed + [(text, text.replace("天汽", "天气")) for text in words]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, tiny_model):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(tiny_model, "my-model")


@pytest.mark.parametrize("code", blocks("python"), ids=range(len(blocks("python"))))
def test_python(code, labelled, capsys):
    names = {"pairs": labelled, "my_function": lambda text: text.replace("汽", "气")}
    exec(f"from csc.postproc import ThinkTwice\n{code}", names)
    if "print(" in code:
        assert re.search("今天天气很好|医生开了阿莫西林", capsys.readouterr().out)
    else:
        assert names["think_twice"].correct("今天天气很好").target == "今天天气很好"


def test_settings():
    [settings] = blocks("toml")
    Path("csc.toml").write_text(settings, "utf-8")
    assert read_settings(Path("csc.toml")).write_threshold == 0.95


@pytest.fixture
def files(labelled, tiny_checkpoint):
    for name in ("docs", "runs/tiny", "runs/default", "runs/second-stage"):
        Path(name).mkdir(parents=True)
        shutil.copy(tiny_checkpoint, name)
    for name in ("docs/a.md", "notes.md", "draft.txt", "clean.txt"):
        Path(name).write_text("今天天汽很好。\n", "utf-8")
    for name in ("pairs.tsv", "gold.tsv", "held-out.tsv"):
        Path(name).write_text("".join(f"{a}\t{b}\n" for a, b in labelled), "utf-8")
    Path("predicted.txt").write_text("".join(f"{b}\n" for _, b in labelled), "utf-8")
    for name in ("SIGHAN15_CSC_TestTruth.txt", "result.txt"):
        Path(name).write_text("A2-1, 3, 气\n", "utf-8")
    for name in ("notes.docx", "book.docx"):
        docx.Document().save(name)


@pytest.mark.parametrize("line", dict.fromkeys("".join(blocks("sh")).splitlines()))
def test_commands(csc, files, monkeypatch, line):
    for name in LONG_WORK:
        monkeypatch.setattr(name, lambda *_, **__: {})
    if "filter fit" in line and "runs/data" in line:
        monkeypatch.setattr("csc.cli.filter._fit", lambda _: None)
    words = shlex.split(re.sub("[<>].*", "", line), comments=True)
    arguments = words[words.index("csc") + 1 :]
    if arguments[0] == "fit":
        with pytest.raises(SystemExit, match="0"):
            csc(*arguments, "--print_config")
        return
    done = csc(*arguments, stdin="今天天汽很好\t今天天气很号\n")
    assert done.code == 0 or (done.code, arguments[0]) == (1, "check"), done.err
    assert "apply" not in arguments or done.out == "今天天气很好\n"
