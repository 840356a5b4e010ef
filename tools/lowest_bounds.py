"""Runs the tests on the lowest version of each dependency that pyproject.toml allows.

Other arguments go to pytest.
"""

import argparse
import re
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]


def lowest_pins() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"].values()
    requirements = [*project["dependencies"], *(each for extra in extras for each in extra)]
    return [re.sub(r">=([^,;]+)[^;]*", r"==\1", each) for each in requirements if ">=" in each]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--venv", type=Path, help="keep the environment in this folder")
    args, pytest_arguments = parser.parse_known_args()
    with TemporaryDirectory() as scratch:
        builder, folder = venv.EnvBuilder(with_pip=True), (args.venv or Path(scratch)).resolve()
        builder.create(folder)
        python = builder.ensure_directories(folder).env_exe
        install = ["pip", "install", "--quiet", "--editable", ".[dev]", *lowest_pins()]
        for command in (install, ["pytest", *pytest_arguments]):
            if status := subprocess.call([python, "-m", *command], cwd=ROOT):
                return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
