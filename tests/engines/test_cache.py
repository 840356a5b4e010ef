import os
import subprocess
import sys

from csc import Corrector
from csc.engines.cache import exported


def test_two_processes_export_once_clear_a_killed_export_and_import_no_torch(tiny_model, tmp_path):
    key = exported(Corrector(tiny_model).scorer.network).name
    (tmp_path / "engines" / f"{key}-killed").mkdir(parents=True)
    (tmp_path / "engines" / f"{key}-killed" / "body.onnx").write_text("half")
    program = (
        "import sys, csc;"
        "corrector = csc.Corrector(sys.argv[1], device='cpu');"
        "assert corrector.correct('今天天汽很好').target == '今天天气很好';"
        "assert not {'torch', 'lightning', 'transformers', 'sklearn'} & set(sys.modules)"
    )
    environment = os.environ | {"CSC_CACHE": str(tmp_path)}
    command = [sys.executable, "-c", program, tiny_model]
    both = [subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) for _ in range(2)]
    messages = b"".join(process.communicate()[1] for process in both).decode()
    assert [process.returncode for process in both] == [0, 0], messages
    assert messages.count("Preparing") == 1
    assert [path.name for path in (tmp_path / "engines").iterdir() if path.is_dir()] == [key]


def test_with_no_network_and_no_cache_the_message_says_what_to_do(tmp_path):
    offline = {"HF_HUB_CACHE": str(tmp_path), "CSC_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-m", "csc", "correct", "今天天汽很好"]
    done = subprocess.run(command, env=os.environ | offline, capture_output=True, text=True)
    assert done.returncode == 2
    assert "HF_ENDPOINT" in done.stderr and "Traceback" not in done.stderr


def test_onnx_runtime_keeps_no_telemetry(tiny_model, tmp_path):
    environment = os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    command = [sys.executable, "-m", "csc", "correct", "--model", tiny_model, "今天天汽很好"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    assert not list(tmp_path.rglob("Microsoft"))
