import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest


@contextmanager
def running(*options):
    command = [Path(sys.executable).with_name("csc"), "serve", "--port=0", "--device=cpu", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            url = next(line.split()[-1] for line in process.stdout if line.startswith("Serving"))
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                yield SimpleNamespace(url=url, client=client, process=process)
        finally:
            process.kill()


@pytest.fixture(scope="session")
def start_server():
    return running


@pytest.fixture(scope="package")
def server():
    with running("--allow-origin=https://wiki.example") as started:
        yield started
