"""Exports a network to ONNX and quantises it. Runs as a process of its own: see `cache`."""

import logging
import pickle
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch

from csc.engines import quantised
from csc.engines.cache import FAILURE
from csc.engines.handle import ModelHandle
from csc.engines.quantise import large_products, overflow_probe, quantise
from csc.errors import CscError

# Only to find the outsized channels, which are the same in any text.
_SAMPLE_TEXT = (
    "今天下午三点，市图书馆举办了一场关于古代天文学的讲坐，吸引了200多名读者。"
    "她轻轻地推开门，问道：“你怎么还没睡？”医生建议患者每日服药两次，并定期复查血压。"
    "合同自双方签字之日起生效；新版App修复了登录失败的问题。孩子们在河边玩得很开心！"
)


def export(handle: ModelHandle, folder: Path) -> None:
    parts = handle.load()
    texts = [_SAMPLE_TEXT[start : start + 30] for start in range(0, 120, 30)]
    inputs = handle.inputs(texts, 32)
    with torch.no_grad():
        states, *_ = parts.body(*map(torch.from_numpy, inputs))
    head_inputs = [states.flatten(0, 1).numpy(), inputs[0].ravel()]
    _export_part(parts.body, inputs, 2, folder / quantised.BODY)
    _export_part(parts.head, head_inputs, 1, folder / quantised.HEAD)
    onnx.save(overflow_probe(quantised.PROBE_WIDTH), folder / quantised.PROBE)
    np.save(folder / quantised.EMBEDDINGS, parts.embeddings.detach().half().numpy())


def to_onnx(
    module: torch.nn.Module, inputs: Sequence[np.ndarray], free_axes: int
) -> onnx.ModelProto:
    shapes = dict.fromkeys(range(free_axes), torch.export.Dim.DYNAMIC)
    program = torch.onnx.export(
        module.eval(),
        tuple(map(torch.from_numpy, inputs)),
        dynamic_shapes=[shapes] * len(inputs),
        input_names=[f"input{index}" for index in range(len(inputs))],
        opset_version=20,
        verbose=False,
    )
    assert program
    return program.model_proto


def _export_part(
    module: torch.nn.Module, inputs: Sequence[np.ndarray], free_axes: int, path: Path
) -> None:
    model = to_onnx(module, inputs, free_axes)
    quantise(model, _product_inputs(model, inputs, path))
    # ONNX Runtime maps external data, so rows of the embedding table that go unused stay on disk.
    onnx.save(model, path, save_as_external_data=True, location=f"{path.name}.data")


def _product_inputs(
    model: onnx.ModelProto, inputs: Sequence[np.ndarray], scratch: Path
) -> dict[str, np.ndarray]:
    names = sorted({node.input[0] for node in large_products(model)})
    outputs = len(model.graph.output)
    model.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, names))
    onnx.save(model, scratch)
    del model.graph.output[outputs:]
    values = quantised.run(quantised.open_session(scratch, 1), inputs)[outputs:]
    return {name: v.reshape(-1, v.shape[-1]) for name, v in zip(names, values, strict=True)}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    target = Path(sys.argv[1])
    try:
        export(pickle.load(sys.stdin.buffer), target)
    except CscError as error:
        (target / FAILURE).write_text(str(error), "utf-8")
        sys.exit(1)
    except Exception as error:
        sys.exit(repr(error)[:500])  # The last line of output is shown as the cause.
