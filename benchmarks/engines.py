"""The default model's body on each CPU engine: its speed, and how far it strays from float32.

Needs `pip install openvino nncf`. Uninstall `openvino-telemetry` after that, or it reports usage.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import nncf
import numpy as np
import onnx
import openvino
import torch
from sets import joined

from csc.engines.cache import exported
from csc.engines.export import to_onnx
from csc.engines.pytorch import TorchEngine
from csc.engines.quantised import QuantisedEngine
from csc.inference.networks import open_network

LENGTH = 40
Inputs = list[np.ndarray]


def main() -> None:
    network = open_network(None)
    texts = [pair.source for pair in joined("lemon/dev/*.tsv")[::5]]
    singles = [network.inputs([text], len(text) + 2) for text in texts[::8] if len(text) < 100]
    long = [text[: LENGTH - 2] for text in texts if len(text) >= LENGTH]
    batches = [network.inputs(long[start : start + 8], LENGTH) for start in range(0, 160, 8)]
    exact = TorchEngine(network.load(), torch.device("cpu"))
    ours = QuantisedEngine(exported(network))

    with tempfile.TemporaryDirectory() as folder:
        onnx.save(to_onnx(exact.parts.body, batches[0], 2), Path(folder, "body.onnx"))
        model = nncf.quantize(
            openvino.Core().read_model(Path(folder, "body.onnx")),
            nncf.Dataset([network.inputs([text], len(text) + 2) for text in long[-32:]]),
            model_type=nncf.ModelType.TRANSFORMER,
        )
    compiled = openvino.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    half = TorchEngine(network.load(), torch.device("cpu"))
    half.parts.body.bfloat16()

    def on(engine: TorchEngine | QuantisedEngine) -> Callable[[list[Inputs]], list[np.ndarray]]:
        return lambda jobs: engine.map(lambda runner, inputs: runner.body(*inputs)[0], jobs)

    def log_probabilities(states: list[np.ndarray]) -> np.ndarray:
        jobs = [(some[0, 1:-1], i[0][0, 1:-1]) for some, i in zip(states, singles, strict=True)]
        return np.log(np.vstack(exact.map(lambda runner, job: runner.head(*job), jobs)) + 1e-9)

    engines = {
        "ONNX Runtime, int8": on(ours),
        "OpenVINO, int8 by NNCF": lambda jobs: [compiled(inputs)[0] for inputs in jobs],
        "PyTorch, bf16": on(half),
    }
    truth = log_probabilities(on(exact)(singles))
    in_doubt = (truth > np.log(0.02)) & (truth < np.log(0.95))
    print(f"{'tokens a second':<26}{'in batches':>12}{'one by one':>12}{'error of log p':>16}")
    for name, run in engines.items():
        run(batches[:5]), run(batches[:1])
        start = time.perf_counter()
        run(batches)
        middle = time.perf_counter()
        states = [run([inputs])[0] for inputs in singles]
        end = time.perf_counter()
        batched, alone = (sum(inputs[0].size for inputs in jobs) for jobs in (batches, singles))
        error = np.abs(log_probabilities(states) - truth)[in_doubt].mean()
        speeds = f"{batched / (middle - start):>12,.0f}{alone / (end - middle):>12,.0f}"
        print(f"{name:<26}{speeds}{error:>16.3f}", flush=True)


if __name__ == "__main__":
    main()
