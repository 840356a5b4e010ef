"""Chooses the engine for a device."""

import ctypes
from functools import cache
from typing import TYPE_CHECKING

from csc.engines.engine import Engine
from csc.engines.network import Network
from csc.errors import CscError

if TYPE_CHECKING:
    import torch

DEVICES = "auto, cpu, cpu-fp32, cuda, cuda:N or mps"


def resolve_device(device: str) -> str:
    if device == "auto":
        return "cuda" if _has_cuda() else "cpu"
    if device != "cpu":
        _torch_device(device)
    return device


def open_engine(network: Network, device: str) -> Engine:
    if device == "cpu":
        from csc.engines.cache import exported
        from csc.engines.quantised import QuantisedEngine

        return QuantisedEngine(exported(network))
    from csc.engines.pytorch import TorchEngine

    return TorchEngine(network.load(), _torch_device(device))


def _torch_device(name: str) -> "torch.device":
    import torch

    kind, _, number = name.partition(":")
    counts = {"cpu-fp32": lambda: 1, "cuda": torch.cuda.device_count, "mps": torch.mps.device_count}
    if kind not in counts or not (number or "0").isdecimal():
        raise CscError(f"unknown device {name!r}: choose {DEVICES}")
    if int(number or 0) >= counts[kind]():
        raise CscError(f"PyTorch finds no device {name!r} on this machine")
    return torch.device("cpu" if kind == "cpu-fp32" else name)


@cache
def _has_cuda() -> bool:
    """Looks for the driver first, to spare machines without one the import of PyTorch."""
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    import torch

    return torch.cuda.is_available()
