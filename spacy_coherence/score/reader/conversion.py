"""From a BERT's published weights to an ONNX graph with 8-bit weights."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from ...support.progress import progress

# Processors without VNNI overflow on the full range of a signed byte.
_LARGEST_WEIGHT = 63
_LARGEST_EMBEDDING = 127
_MICROSOFT = "com.microsoft"
FROZEN = "frozen"  # the states that enter the first layer with adapters


def first_adapted(layers: int) -> int:
    return layers * 2 // 3


def convert(weights: Path, config: Path, output: Path) -> None:
    """The graph takes one text's `pieces` and their `segments`, and gives the `states` and the
    `log_chances` at some `places`. Each matrix of its upper layers also takes an adapter: two
    narrow matrices, whose product is added to it.

    Each matrix is rounded as it is read, so that the model is never in memory at full precision.
    """
    sizes = json.loads(config.read_bytes())
    layers = sizes["num_hidden_layers"]
    with safe_open(weights, "np") as tensors:
        graph = _Graph(tensors)
        states = graph.embed()
        for n in progress(range(layers), "converting the language model", layers):
            if n == first_adapted(layers):
                states = graph.end_frozen_layers(states)
            name = f"bert.encoder.layer.{n}"
            states = graph.layer(states, name, sizes["num_attention_heads"], n == layers - 1)
        graph.predict(states)
    inputs = [
        helper.make_tensor_value_info("pieces", TensorProto.INT64, [1, "length"]),
        helper.make_tensor_value_info("segments", TensorProto.INT64, [1, "length"]),
        helper.make_tensor_value_info("places", TensorProto.INT64, ["places"]),
        *graph.adapters,
    ]
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
        for name in ("log_chances", "states", FROZEN)
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "bert", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)],
        ir_version=8,
    )
    onnx.save(model, output)


class _Graph:
    def __init__(self, tensors: Any) -> None:
        self._tensor = tensors.get_tensor
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.adapters: list[onnx.ValueInfoProto] = []
        self._adapts = False

    def embed(self) -> str:
        name = "bert.embeddings"
        table, scales = _rounded(self._tensor(f"{name}.word_embeddings.weight"), _LARGEST_EMBEDDING)
        rows = self._node("Cast", self._node("Gather", table, "pieces"), to=TensorProto.FLOAT)
        words = self._node("Mul", rows, self._node("Gather", scales[:, None], "pieces"))
        table = self._tensor(f"{name}.position_embeddings.weight")
        places = self._node("Slice", table, np.array([0]), self._node("Shape", "pieces", start=1))
        table = self._tensor(f"{name}.token_type_embeddings.weight")
        places = self._node("Add", places, self._node("Gather", table, "segments"))
        return self._norm(self._node("Add", words, places), name)

    def end_frozen_layers(self, states: str) -> str:
        self._adapts = True
        self.nodes.append(helper.make_node("Identity", [states], [FROZEN]))
        return FROZEN

    def layer(self, states: str, name: str, heads: int, is_last: bool) -> str:
        key, value = (self._dense(states, f"{name}.attention.self.{p}") for p in ("key", "value"))
        if is_last:
            states = self._node("Gather", states, "places", axis=1)
        query = self._dense(states, f"{name}.attention.self.query")
        mixed = self._node(
            "MultiHeadAttention", query, key, value, domain=_MICROSOFT, num_heads=heads
        )
        states = self._residual(states, mixed, f"{name}.attention.output")
        inner = self._gelu(self._dense(states, f"{name}.intermediate.dense"))
        return self._residual(states, inner, f"{name}.output")

    def predict(self, states: str) -> None:
        self.nodes.append(helper.make_node("Identity", [states], ["states"]))
        name, self._adapts = "cls.predictions.transform", False
        states = self._norm(self._gelu(self._dense(states, f"{name}.dense")), name)
        logits = self._product(
            states, "bert.embeddings.word_embeddings.weight", "cls.predictions.bias"
        )
        self.nodes.append(helper.make_node("LogSoftmax", [logits], ["log_chances"]))

    def _residual(self, states: str, change: str, name: str) -> str:
        return self._norm(self._node("Add", states, self._dense(change, f"{name}.dense")), name)

    def _norm(self, states: str, name: str) -> str:
        weight, bias = (self._tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self._node("LayerNormalization", states, weight, bias, epsilon=1e-12)

    def _gelu(self, states: str) -> str:
        return self._node("Gelu", states, domain=_MICROSOFT)

    def _dense(self, states: str, name: str) -> str:
        product = self._product(states, f"{name}.weight", f"{name}.bias")
        if not self._adapts:
            return product
        outputs, inputs = self._tensor(f"{name}.weight").shape
        for part, shape in (("down", [inputs, "rank"]), ("up", ["rank", outputs])):
            adapter = helper.make_tensor_value_info(f"{name}.{part}", TensorProto.FLOAT, shape)
            self.adapters.append(adapter)
            states = self._node("MatMul", states, adapter.name)
        return self._node("Add", product, states)

    def _product(self, states: str, weight: str, bias: str) -> str:
        matrix, scales = _rounded(self._tensor(weight), _LARGEST_WEIGHT)
        inputs = states, matrix.T, scales, "", self._tensor(bias)
        return self._node("DynamicQuantizeMatMul", *inputs, domain=_MICROSOFT)

    def _node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        output = f"{operator}_{len(self.nodes)}"
        names = [x if isinstance(x, str) else self._constant(x) for x in inputs]
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, array: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant_{len(self.constants)}"))
        return self.constants[-1].name


def _rounded(matrix: np.ndarray, largest: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers, and the factor of each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-8) / largest
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales.astype(np.float32)
