"""Runs a command, and says what it cost."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

CSC = Path(sys.executable).with_name("csc")


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """Peak resident memory."""
    first_output: float
    """Seconds until the first line."""
    output: str


def timed(*command: str | Path, stdin: str = "", statuses: tuple[int, ...] = (0,)) -> Run:
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
        given.write(stdin.encode())
        given.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=given, stdout=subprocess.PIPE, stderr=errors)
        first = process.stdout.readline()
        first_output = time.perf_counter() - start
        output = first + process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) not in statuses:
            errors.seek(0)
            raise SystemExit(f"{command} failed:\n{errors.read().decode()}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(seconds, usage.ru_maxrss * unit / 1e6, first_output, output.decode())
