"""From a BERT's published weights to an ONNX graph with 8-bit weights."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from ...support.progress import progress
from .runtime import Source

# Processors without VNNI overflow on the full range of a signed byte.
LARGEST_WEIGHT = 63
_LARGEST_EMBEDDING = 127
_MICROSOFT = "com.microsoft"


class Graph:
    """It takes one text's `pieces` and their `segments`, and has its outputs at some `places`.

    An adapter is two narrow matrices, NAME.down and NAME.up, whose product is added to NAME's.
    """

    def __init__(self, source: Source, adapters: Mapping[str, np.ndarray] | None = None) -> None:
        self._sizes = json.loads(source.file("config.json").read_bytes())
        self._tensor = safe_open(source.file("model.safetensors"), "np").get_tensor
        self._adapters = adapters or {}
        self._queries_and_keys: list[tuple[str, str]] = []
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs = [
            helper.make_tensor_value_info("pieces", TensorProto.INT64, [1, "length"]),
            helper.make_tensor_value_info("segments", TensorProto.INT64, [1, "length"]),
            helper.make_tensor_value_info("places", TensorProto.INT64, ["places"]),
        ]

    def layers(self) -> list[str]:
        """Each one's states. Only the last is cut down to `places`.

        Each matrix is rounded as it is read: the model is never in memory at full precision.
        """
        states, depth = [self._embed()], self._sizes["num_hidden_layers"]
        for n in progress(range(depth), "converting the language model", depth):
            states.append(self._layer(states[-1], f"bert.encoder.layer.{n}", n == depth - 1))
        return states[1:]

    def mean(self, *states: str) -> str:
        return self._node("Mean", *states)

    def attention(self, layer: int, head: int) -> str:
        """The share of each piece in what one head takes in at each piece."""
        width = self._sizes["hidden_size"] // self._sizes["num_attention_heads"]
        start = head * width % self._sizes["hidden_size"]
        pair = self._queries_and_keys[layer % len(self._queries_and_keys)]
        columns = [np.array([n]) for n in (start, start + width, 2)]
        query, key = (self._node("Slice", x, *columns) for x in pair)
        products = self._node(
            "FusedMatMul", query, key, domain=_MICROSOFT, transB=1, alpha=width**-0.5
        )
        return self._node("Softmax", products)

    def predicted(self, states: str) -> str:
        """What the masked model expects in a place, as a vector like those of the pieces."""
        name = "cls.predictions.transform"
        return self._norm(self._gelu(self._dense(states, f"{name}.dense")), name)

    def log_chances(self, predicted: str) -> str:
        table = self._tensor("bert.embeddings.word_embeddings.weight")
        return self._node("LogSoftmax", self._product(predicted, table, "cls.predictions.bias"))

    def save(self, file: Path, *outputs: str) -> None:
        typed = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        model = helper.make_model(
            helper.make_graph(self._nodes, "bert", self._inputs, typed, self._constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)],
            ir_version=8,
        )
        onnx.save(model, file)

    def _embed(self) -> str:
        name = "bert.embeddings"
        table, scales = _rounded(self._tensor(f"{name}.word_embeddings.weight"), _LARGEST_EMBEDDING)
        rows = self._node("Cast", self._node("Gather", table, "pieces"), to=TensorProto.FLOAT)
        words = self._node("Mul", rows, self._node("Gather", scales[:, None], "pieces"))
        table = self._tensor(f"{name}.position_embeddings.weight")
        places = self._node("Slice", table, np.array([0]), self._node("Shape", "pieces", start=1))
        table = self._tensor(f"{name}.token_type_embeddings.weight")
        places = self._node("Add", places, self._node("Gather", table, "segments"))
        return self._norm(self._node("Add", words, places), name)

    def _layer(self, states: str, name: str, is_last: bool) -> str:
        key, value = (self._dense(states, f"{name}.attention.self.{p}") for p in ("key", "value"))
        if is_last:
            states = self._node("Gather", states, "places", axis=1)
        query = self._dense(states, f"{name}.attention.self.query")
        self._queries_and_keys.append((query, key))
        heads = self._sizes["num_attention_heads"]
        mixed = self._node(
            "MultiHeadAttention", query, key, value, domain=_MICROSOFT, num_heads=heads
        )
        states = self._residual(states, mixed, f"{name}.attention.output")
        inner = self._gelu(self._dense(states, f"{name}.intermediate.dense"))
        return self._residual(states, inner, f"{name}.output")

    def _residual(self, states: str, change: str, name: str) -> str:
        return self._norm(self._node("Add", states, self._dense(change, f"{name}.dense")), name)

    def _norm(self, states: str, name: str) -> str:
        weight, bias = (self._tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self._node("LayerNormalization", states, weight, bias, epsilon=1e-12)

    def _gelu(self, states: str) -> str:
        return self._node("Gelu", states, domain=_MICROSOFT)

    def _dense(self, states: str, name: str) -> str:
        weight = self._tensor(f"{name}.weight")
        if f"{name}.up" in self._adapters:
            weight = weight + (self._adapters[f"{name}.down"] @ self._adapters[f"{name}.up"]).T
        return self._product(states, weight, f"{name}.bias")

    def _product(self, states: str, weight: np.ndarray, bias: str) -> str:
        matrix, scales = _rounded(weight, LARGEST_WEIGHT)
        inputs = states, matrix.T, scales, "", self._tensor(bias)
        return self._node("DynamicQuantizeMatMul", *inputs, domain=_MICROSOFT)

    def _node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        output = f"{operator}_{len(self._nodes)}"
        names = [x if isinstance(x, str) else self._constant(x) for x in inputs]
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, array: np.ndarray) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant_{len(self._constants)}"))
        return self._constants[-1].name


def _rounded(matrix: np.ndarray, largest: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers, and the factor of each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-8) / largest
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales.astype(np.float32)
