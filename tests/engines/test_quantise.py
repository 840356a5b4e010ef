import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from csc.engines.quantise import overflow_probe, quantise
from csc.engines.quantised import PROBE_WIDTH, int8_overflows, open_session, run


@pytest.mark.parametrize("kind", ["MatMul", "Gemm"])
def test_int8_is_close_despite_outliers_and_ignores_its_neighbours(tmp_path, kind):
    rng = np.random.default_rng(0)
    weight, bias = rng.normal(size=(256, 300)).astype("f"), rng.normal(size=300).astype("f")
    inputs = rng.normal(size=(20, 256)).astype("f")
    inputs[:, 7] *= 40
    inputs[3] *= 1000
    inputs[4] = 0
    constants = {"w": weight} if kind == "MatMul" else {"w": weight.T, "b": bias}
    options = {} if kind == "MatMul" else {"transB": 1}
    graph = helper.make_graph(
        [helper.make_node(kind, ["input0", *constants], ["y"], **options)],
        "product",
        [helper.make_tensor_value_info("input0", onnx.TensorProto.FLOAT, [None, 256])],
        [helper.make_tensor_value_info("y", onnx.TensorProto.FLOAT, [None, 300])],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=10)
    quantise(model, {"input0": inputs[5:]})
    onnx.save(model, tmp_path / "model.onnx")
    assert (tmp_path / "model.onnx").stat().st_size < weight.nbytes / 3
    onnx.save(overflow_probe(PROBE_WIDTH), tmp_path / "probe.onnx")
    session = open_session(tmp_path / "model.onnx", 1, int8_overflows(tmp_path / "probe.onnx"))
    [together] = run(session, [inputs])
    expected = inputs @ weight + constants.get("b", 0)
    errors = np.linalg.norm(together - expected, axis=1)
    assert (errors <= 0.025 * np.linalg.norm(expected, axis=1) + 1e-6).all()
    assert np.array_equal(run(session, [inputs[:1]])[0], together[:1])
