"""Rewrites an ONNX graph's large matrix products to int8.

ONNX Runtime's own quantiser takes one scale for a whole batch of activations, so a sentence's
result would depend on its neighbours. Here each token has its own.
"""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

_SMALLEST_SIDE = 256  # Below this, quantising the input costs more than it saves.
_LEVELS = 127
_ZERO = np.uint8(128)
_TINY = np.float32(1e-12)


def large_products(model: onnx.ModelProto) -> list[onnx.NodeProto]:
    shapes = {tensor.name: tensor.dims for tensor in model.graph.initializer}
    return [
        node
        for node in model.graph.node
        if node.op_type in ("MatMul", "Gemm")
        and min(shapes.get(node.input[1], [0])) >= _SMALLEST_SIDE
    ]


def quantise(model: onnx.ModelProto, samples: Mapping[str, np.ndarray]) -> None:
    """`samples` holds typical values [n, width] of each large product's input."""
    graph = model.graph
    products = {node.output[0] for node in large_products(model)}
    rewriter = _Rewriter(graph, samples)
    for node in graph.node:
        if node.output[0] in products:
            rewriter.product(node)
        else:
            rewriter.nodes.append(onnx.NodeProto.FromString(node.SerializeToString()))
    used = {name for node in rewriter.nodes for name in node.input}
    for index in reversed(range(len(graph.initializer))):
        if graph.initializer[index].name not in used:
            del graph.initializer[index]
    del graph.node[:]
    graph.node.extend(rewriter.nodes)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def overflow_probe(width: int) -> onnx.ModelProto:
    """Multiplies its input by a matrix of the largest int8 weights."""
    weight = numpy_helper.from_array(np.full((width, width), _LEVELS, np.int8), "weight")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["input0", "weight"], ["sums"])],
        "probe",
        [helper.make_tensor_value_info("input0", onnx.TensorProto.UINT8, [None, width])],
        [helper.make_tensor_value_info("sums", onnx.TensorProto.INT32, [None, width])],
        [weight],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=10)


class _Rewriter:
    def __init__(self, graph: onnx.GraphProto, samples: Mapping[str, np.ndarray]) -> None:
        self.graph, self.samples = graph, samples
        self.nodes: list[onnx.NodeProto] = []
        self.weights = {tensor.name: tensor for tensor in graph.initializer}
        self.after_gelu = {node.output[0] for node in graph.node if node.op_type == "Gelu"}
        self.names: Iterator[str] = (f"int8_{number}" for number in count())
        self.inputs: dict[str, tuple[str, str, np.ndarray]] = {}
        self.step, self.zero = self.constant(np.float32(1 / _LEVELS)), self.constant(_ZERO)

    def product(self, node: onnx.NodeProto) -> None:
        name, weight_name, *bias = node.input
        if name not in self.inputs:
            self.inputs[name] = self.quantised_input(name)
        integers, token_scales, damping = self.inputs[name]
        weight = numpy_helper.to_array(self.weights[weight_name])
        transposed = any(option.name == "transB" and option.i for option in node.attribute)
        weight = (weight.T if transposed else weight) * damping[:, None]
        column_steps = np.maximum(np.abs(weight).max(0), _TINY) / _LEVELS
        weight = np.round(weight / column_steps).astype(np.int8)
        operands = (
            integers,
            self.constant(weight),
            self.step,
            self.constant(column_steps),
            self.zero,
        )
        result = self.node("MatMulIntegerToFloat", *operands, domain="com.microsoft")
        result = self.node("Mul", result, token_scales)
        if bias:
            self.node("Add", result, *bias)
        self.nodes[-1].output[0] = node.output[0]

    def quantised_input(self, name: str) -> tuple[str, str, np.ndarray]:
        """Moves half of each outsized channel's size into the weights, as SmoothQuant does.

        GELU's outliers belong to a few tokens instead, which per-token scales already absorb.
        """
        peaks = np.abs(self.samples[name]).max(0)
        damping = np.ones_like(peaks)
        if name not in self.after_gelu:
            damping = np.sqrt(np.maximum(peaks, np.median(peaks) + _TINY))
            name = self.node("Mul", name, self.constant(1 / damping))
        scales = self.node("ReduceMax", self.node("Abs", name), self.constant(np.array([-1])))
        scales = self.node("Max", scales, self.constant(_TINY))
        unit = self.node("Div", name, scales)
        return self.node("QuantizeLinear", unit, self.step, self.zero), scales, damping

    def constant(self, value: Any) -> str:
        name = next(self.names)
        self.graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def node(self, kind: str, *inputs: str, domain: str | None = None) -> str:
        name = next(self.names)
        self.nodes.append(helper.make_node(kind, inputs, [name], domain=domain))
        return name
