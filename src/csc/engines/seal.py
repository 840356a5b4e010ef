"""Tells a whole export from a damaged one."""

import hashlib
from pathlib import Path

import numpy as np

SEAL = "checksum.txt"
_BLOCK = 1 << 18


def seal(folder: Path) -> None:
    """Also lets every user read it: ONNX writes its weights for their owner alone."""
    (folder / SEAL).write_bytes(_checksum(folder))
    for path in folder.iterdir():
        path.chmod(0o644)
    folder.chmod(0o755)


def is_intact(folder: Path) -> bool:
    try:
        return (folder / SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _checksum(folder: Path) -> bytes:
    """Runs at every start, so it hashes each block's sum: a fraction of the cost of even a CRC."""
    digest = hashlib.sha256()
    for path in sorted({*folder.glob("[!.]*.onnx*"), *folder.glob("[!.]*.npy")}):
        digest.update(f"{path.name} {path.stat().st_size}".encode())
        with path.open("rb") as file:
            while block := file.read(_BLOCK):
                digest.update(np.frombuffer(block.ljust(_BLOCK, b"\0"), "<u8").sum().tobytes())
    return digest.hexdigest().encode()
