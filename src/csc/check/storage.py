"""Reads users' files, and replaces them without ever leaving one half written."""

import os
import shutil
import signal
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from csc.errors import InputError
from csc.formats import check_size

_STOPS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


def load(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(path, None, "not a regular file")
        check_size(str(path), status.st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from error


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A request to stop takes effect afterwards. Only the main thread may arrange that."""
    received: list[int] = []
    stops = [getattr(signal, name) for name in _STOPS if hasattr(signal, name)]
    handlers = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in stops
        if threading.current_thread() is threading.main_thread()
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)
        for number in received:
            signal.raise_signal(number)


@_uninterrupted()
def replace_content(path: Path, old: bytes, new: bytes) -> None:
    """By one rename onto the file that `path` links to, if that still holds `old`."""
    real = path.resolve()
    try:
        status = real.stat()
        if not (status.st_mode & 0o222 and os.access(real, os.W_OK)):
            raise InputError(path, None, "not written: it is read-only")
        scratch = NamedTemporaryFile(dir=real.parent, prefix=".csc-", delete=False)  # noqa: SIM115
        try:
            with scratch:
                scratch.write(new)
                scratch.flush()
                os.fsync(scratch.fileno())
            _copy_ownership(status, scratch.name)
            shutil.copystat(real, scratch.name)
            os.utime(scratch.name)
            if real.read_bytes() != old:
                raise InputError(path, None, "not written: it changed while it was being checked")
            Path(scratch.name).replace(real)
        finally:
            Path(scratch.name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(path, None, f"not written: {error.strerror or error}") from error


def _copy_ownership(status: os.stat_result, name: str) -> None:
    if not hasattr(os, "chown"):  # Windows has none.
        return
    for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
        with suppress(PermissionError):  # Only root may give a file away.
            os.chown(name, owner, group)
