import pytest
import torch

from csc.engines import devices
from csc.errors import CscError
from csc.training.adaptation import _has_bf16


@pytest.fixture
def gpus(monkeypatch):
    """Gives the machine GPUs of these capabilities."""
    capabilities = []
    monkeypatch.setattr(devices.ctypes, "CDLL", lambda name: None)
    for name, function in {
        "is_available": lambda: True,
        "device_count": lambda: len(capabilities),
        "get_device_capability": capabilities.__getitem__,
        "get_arch_list": lambda: ["sm_75", "sm_80", "sm_100", "compute_100"],
        "is_bf16_supported": lambda including_emulation=True: including_emulation,
    }.items():
        monkeypatch.setattr(torch.cuda, name, function)
    devices._best_device.cache_clear()
    yield capabilities.extend
    devices._best_device.cache_clear()


@pytest.mark.parametrize(
    ("capabilities", "device"),
    [
        ([(6, 1)], "cpu"),
        ([(7, 0)], "cpu"),
        ([(8, 9)], "cuda"),
        ([(12, 0)], "cuda"),
        ([(6, 1), (7, 5)], "cuda:1"),
    ],
)
def test_auto_takes_a_gpu_that_pytorch_was_built_for(gpus, capabilities, device):
    gpus(capabilities)
    assert devices.resolve_device("auto") == device


def test_an_old_gpu_is_refused_by_name_and_has_no_bf16(gpus):
    gpus([(6, 1)])
    with pytest.raises(CscError, match="not built for the GPU 'cuda'"):
        devices.resolve_device("cuda")
    assert not _has_bf16("cuda")
