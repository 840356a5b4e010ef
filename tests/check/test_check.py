import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from csc.check.storage import replace_content
from csc.errors import InputError
from csc.formats import SUFFIXES

TYPO, FIXED = "我们已径到了学校门口。", "我们已经到了学校门口。"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def check(csc, corrector, monkeypatch):
    """Runs with the engines that are already loaded."""
    monkeypatch.setattr("csc.inference.corrector.NetworkScorer", lambda *_: corrector.scorer)
    monkeypatch.setattr("csc.postproc.ThinkTwice.reference", corrector.filter.reference)
    return lambda *arguments, **more: csc("check", *arguments, **more)


def write(name, text=TYPO, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def places(done):
    return [(each["file"], each["line"], each["column"]) for each in json.loads(done.out)]


def test_a_finding_marks_its_character(check):
    done = check(write("a.md", f"# 标题\n\n😀 **OK**\x1b{TYPO}\n"))
    heading, sentence, mark = done.out.splitlines()
    assert heading.startswith("a.md:3:13: 径 → 经 (")
    assert (sentence, mark) == (f"    😀 OK {TYPO}", " " * 16 + "^^")
    assert done.code == 1 and done.err.endswith("1 finding in 1 file.\n")
    assert check(write("b.txt", FIXED)).code == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5"])
def test_writing_keeps_everything_else(check, encoding):
    text = "第一行沒有錯。\r\n\r\n這個問提很難回答。\r\n"
    real = write("real/a.txt", text, encoding)
    real.chmod(0o640)
    Path("link.txt").symlink_to(real)
    assert places(check("link.txt", "real", "--format=json")) == [("link.txt", 3, 4)]
    assert check("link.txt", "--write").code == 0
    assert real.read_bytes() == text.replace("提", "題").encode(encoding)
    assert Path("link.txt").is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert list(real.parent.iterdir()) == [real]


def test_less_sure_fixes_are_only_listed(check):
    path, words = write("a.txt", "他叫郗敏形。"), write("words.txt", "郗敏行")
    done = check(path, "--write", "--dictionary", words, "--write-threshold=0.99")
    assert (done.code, path.read_text()) == (1, "他叫郗敏形。") and "形 → 行" in done.out


def test_a_diff_is_a_patch(check):
    path = write("a b.txt", f"\ufeff{TYPO}\r\n\r\n{TYPO}")
    done = check(path, "--diff")
    assert done.code == 1 and path.read_bytes().count(TYPO.encode()) == 2
    subprocess.run(["git", "apply", "-p0"], input=done.out.encode(), check=True)
    assert path.read_bytes().decode() == f"\ufeff{FIXED}\r\n\r\n{FIXED}"


@pytest.mark.parametrize(
    ("answers", "fixed"), [("y\nn\nwhat\ny\n", [0, 2]), ("n\na\n", [1, 2]), ("y\n", [0])]
)
def test_interactive(check, answers, fixed):
    path = write("a.txt", f"{TYPO}\n" * 3)
    assert check(path, "--interactive", stdin=answers).code == 1
    assert [n for n, line in enumerate(path.read_text().split()) if line == FIXED] == fixed


def test_standard_input(check):
    markdown = f"`{TYPO}`\n\n{TYPO}"
    done = check("-", "--stdin-filename=a.md", "--format=json", stdin=markdown)
    assert places(done) == [("a.md", 3, 4)]
    assert check("--write", stdin=TYPO).out == FIXED
    broken = check("--write", "--stdin-filename=a.srt", stdin=TYPO)
    assert (broken.code, broken.out) == (2, TYPO)
    assert check().code == 2


def test_folders(check):
    names = "a.txt b.log build/a.txt docs/a.md docs/b.md docs/keep.md old/a.md .git/a.txt ~$a.docx"
    for name in names.split():
        write(name)
    write(".gitignore", "build/\n*.md\n[z-a\\\n")
    write("docs/.gitignore", "!*.md\n/b.md\n")
    Path("loop").symlink_to(".")

    def files(*arguments):
        return [file for file, *_ in places(check(*arguments, "--format=json"))]

    assert files(".") == ["a.txt", "docs/a.md", "docs/keep.md"]
    assert files("old", "b.log") == ["b.log"]
    assert files(".", "a.txt", "--exclude=a.*") == ["docs/keep.md"]


def test_exclusions_hold_outside_the_working_folder(check, monkeypatch):
    write("book/drafts/a.txt"), write("elsewhere/a.txt")
    monkeypatch.chdir("elsewhere")
    assert check("../book").code == 1 and check("../book", "--exclude=drafts/").code == 0


def test_bad_files_do_not_stop_the_rest(check):
    Path("binary.txt").write_bytes(bytes(range(256)))
    os.mkfifo("pipe.txt")
    with Path("huge.txt").open("wb") as file:
        file.truncate(10**10)
    write("broken.docx"), write("good.txt")
    done = check(".", "missing.md")
    assert done.code == 2 and "good.txt:1:4" in done.out
    causes = ["not text", "not a whole", "larger than", "not a regular", "No such file", "5 errors"]
    assert all(cause in line for cause, line in zip(causes, done.err.splitlines(), strict=True))


def test_formats_for_code_hosts(check):
    path = write("a,b%.txt", f"50%{TYPO}")
    line = check(path, "--format=github").out
    assert line.startswith("::warning file=a%2Cb%25.txt,line=1,col=7,endColumn=8,title=csc::径")
    assert line.endswith(f"50%25{TYPO}\n")
    [run] = json.loads(check(path, "--format=sarif").out)["runs"]
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2Cb%25.txt"},
        "region": {"startLine": 1, "startColumn": 7, "endColumn": 8},
    }


@pytest.mark.parametrize(("name", "table"), [("csc.toml", ""), ("pyproject.toml", "[tool.csc]")])
def test_settings(check, name, table):
    write(f"book/{name}", f'{table}\ndictionary = "w.txt"\nexclude = ["/b.txt"]\nformat = "json"')
    write("book/w.txt", "学校 → 学院"), write("book/b.txt"), write("book/part/b.txt", FIXED)
    assert places(check("book")) == [("book/part/b.txt", 1, 8)]
    assert check("book/part", "--format=text").out.startswith("book/part/b.txt:1:8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("treshold = 0.5", "csc.toml:2: unknown setting 'treshold'"),
        ("threshold = true", "csc.toml:2: threshold must be a number"),
        ("write-threshold = 80", "csc.toml:2: the write threshold must be between 0 and 1"),
        ('encoding = "rot13"', "csc.toml:2: unknown encoding"),
        ("threshold =", "line 2"),
    ],
)
def test_bad_settings(check, line, message):
    write("csc.toml", f"\n{line}\n")
    done = check(".")
    assert done.code == 2 and message in done.err


def test_a_file_that_changed_or_is_read_only_is_left():
    path = write("a.txt", "newer")
    with pytest.raises(InputError, match="changed while"):
        replace_content(path, b"older", b"fixed")
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        replace_content(path, b"newer", b"fixed")
    assert path.read_text() == "newer" and list(Path().iterdir()) == [path]


@pytest.mark.parametrize("step", ["os.fsync", "shutil.copystat", "os.replace"])
def test_a_killed_write_loses_nothing(step):
    path = write("a.txt", "old")
    script = (
        "import os, pathlib, shutil; from csc.check.storage import replace_content;"
        f"{step} = lambda *_: os.kill(os.getpid(), 9);"
        "replace_content(pathlib.Path('a.txt'), b'old', b'new')"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert path.read_text() == "old"


def test_the_hook_takes_every_format(pytestconfig):
    [hook] = yaml.safe_load((pytestconfig.rootpath / ".pre-commit-hooks.yaml").read_text("utf-8"))
    assert all(re.search(hook["files"], f"a{suffix}") for suffix in SUFFIXES)
