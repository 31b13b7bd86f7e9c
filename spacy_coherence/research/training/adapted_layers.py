"""The upper layers of the language model in torch, with the adapters that training changes."""

import json
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from ...score.models.pairs import JUDGEMENTS
from ...score.reader.conversion import first_adapted

_RANK = 16
_ASKED = ("key", "value")


class AdaptedLayers:
    """`learned` has the adapters under the names of the ONNX graph's inputs, "head" and "bias"."""

    def __init__(self, weights: Path, config: Path) -> None:
        sizes = json.loads(config.read_bytes())
        self._heads, depth = sizes["num_attention_heads"], sizes["num_hidden_layers"]
        self._layers = [f"bert.encoder.layer.{n}." for n in range(first_adapted(depth), depth)]
        # Half the precision doubles the speed, but only where the processor has it.
        is_modern = torch.cpu.get_capabilities().get("avx512_bf16")
        self._dtype = torch.bfloat16 if is_modern else torch.float32
        with safe_open(weights, "pt") as tensors:
            names = [name for name in tensors.keys() if name.startswith(tuple(self._layers))]  # noqa: SIM118
            self._fixed = {name: tensors.get_tensor(name).to(self._dtype) for name in names}
        noise = torch.Generator().manual_seed(0)
        self.learned = {
            "head": torch.zeros(2 * sizes["hidden_size"], len(JUDGEMENTS)),
            "bias": torch.zeros(len(JUDGEMENTS)),
        }
        for name, matrix in self._fixed.items():
            if matrix.ndim == 2:
                (outputs, inputs), stem = matrix.shape, name.removesuffix("weight")
                down = torch.randn(inputs, _RANK, generator=noise) / inputs**0.5
                self.learned |= {f"{stem}down": down, f"{stem}up": torch.zeros(_RANK, outputs)}
        for parameter in self.learned.values():
            parameter.requires_grad_()

    def __call__(self, texts: Sequence[Tensor], places: Sequence[Sequence[int]]) -> Tensor:
        """From the lower layers' states, and two places in each text, to texts by judgements.

        The texts lie in a row, so that no padding is computed.
        """
        sizes = list(map(len, texts))
        states, asking = torch.cat(list(texts)).to(self._dtype), sizes
        for layer in self._layers:
            name = f"{layer}attention.self."
            keys, values = (self._split(self._dense(states, name + p), sizes) for p in _ASKED)
            if layer == self._layers[-1]:
                starts = accumulate(sizes, initial=0)
                states = states[
                    [s + p for s, own in zip(starts, places, strict=False) for p in own]
                ]
                asking = list(map(len, places))
            queries = self._split(self._dense(states, f"{name}query"), asking)
            mixed = torch.cat([*map(_attention, queries, keys, values)], dim=1).transpose(0, 1)
            states = self._residual(states, mixed.flatten(1), f"{layer}attention.output")
            inner = functional.gelu(self._dense(states, f"{layer}intermediate.dense"))
            states = self._residual(states, inner, f"{layer}output")
        return states.float().reshape(len(sizes), -1) @ self.learned["head"] + self.learned["bias"]

    def _split(self, rows: Tensor, sizes: list[int]) -> Sequence[Tensor]:
        return rows.float().unflatten(1, (self._heads, -1)).transpose(0, 1).split(sizes, dim=1)

    def _residual(self, states: Tensor, change: Tensor, name: str) -> Tensor:
        weight, bias = (self._fixed[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        total = states + self._dense(change.to(self._dtype), f"{name}.dense")
        return functional.layer_norm(total, weight.shape, weight, bias, 1e-12)

    def _dense(self, states: Tensor, name: str) -> Tensor:
        down, up = (self.learned[f"{name}.{part}"].to(self._dtype) for part in ("down", "up"))
        fixed = self._fixed[f"{name}.weight"], self._fixed[f"{name}.bias"]
        return torch.addmm(functional.linear(states, *fixed), states @ down, up)


def _attention(queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
    return (queries @ keys.transpose(1, 2) / keys.shape[2] ** 0.5).softmax(2) @ values
