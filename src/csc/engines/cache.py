"""Keeps each network's quantised export, under the network's fingerprint."""

import hashlib
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

import platformdirs

from csc.engines.network import Network
from csc.errors import CscError

FAILURE = "failure.txt"
_EXPORT_VERSION = 1  # Raise it whenever the same weights would export differently.


def cache_folder() -> Path:
    return Path(os.environ.get("CSC_CACHE") or platformdirs.user_cache_dir("csc"))


def exported(network: Network) -> Path:
    """The folder of the export. It appears by one rename, so it is whole if it is there."""
    key = hashlib.sha256(f"{_EXPORT_VERSION}/{network.fingerprint}".encode()).hexdigest()[:24]
    folder = cache_folder() / "engines" / key
    if not folder.is_dir():
        from filelock import FileLock

        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_suffix(".lock")):
                if not folder.is_dir():
                    _export(network, folder)
        except OSError as error:
            advice = "set CSC_CACHE to a folder that can be written"
            raise CscError(f"cannot write to {folder.parent} ({error}); {advice}") from error
    return folder


def _export(network: Network, folder: Path) -> None:
    for left_by_a_killed_export in folder.parent.glob(f"{folder.name}-*"):
        shutil.rmtree(left_by_a_killed_export, ignore_errors=True)
    network.fetch()
    print(
        f"Preparing the model {network.name!r} for this CPU (once, under a minute).",
        file=sys.stderr,
    )
    scratch = Path(mkdtemp(prefix=f"{folder.name}-", dir=folder.parent))
    try:
        # In another process, so that this one never holds PyTorch and the float weights.
        done = subprocess.run(
            [sys.executable, "-P", "-m", "csc.engines.export", scratch],
            input=pickle.dumps(network),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        if (scratch / FAILURE).exists():
            raise CscError((scratch / FAILURE).read_text("utf-8"))
        if done.returncode:
            cause = done.stdout.decode(errors="replace").strip()[-1500:] or "it was killed"
            raise CscError(
                f"could not export {network.name}; the device cpu-fp32 needs no export.\n{cause}"
            )
        scratch.chmod(0o755)
        scratch.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
