"""The language model in torch, with the adapters and heads that training changes."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from ...score.reader import heads
from ...score.reader.pieces import Pieces
from ...score.reader.reader import Reader
from ...score.reader.rivals import FORMS
from ...score.reader.runtime import Source
from ...score.reader.windows import Window
from ...support.weights import halve_precision
from .products import FLOAT, FrozenProduct, frozen

_RANK = 32
_SPREAD = 0.6  # of the heads' inputs
_ADAPTED_SHARE = 2 / 3  # of the layers, from the top
_QUERY_KEY_VALUE = ("attention.self.query", "attention.self.key", "attention.self.value")
_MATRICES = (
    _QUERY_KEY_VALUE,
    ("attention.output.dense",),
    ("intermediate.dense",),
    ("output.dense",),
)


class _Dense(NamedTuple):
    frozen: tuple[Tensor, ...]
    bias: Tensor
    adapter: tuple[Tensor, Tensor] | None


class _Layer(NamedTuple):
    matrices: list[_Dense]
    norms: list[tuple[Tensor, Tensor]]


class Network:
    def __init__(self, source: Source, pieces: Pieces) -> None:
        sizes = json.loads(source.file("config.json").read_bytes())
        self._attention_heads, depth = sizes["num_attention_heads"], sizes["num_hidden_layers"]
        self._fixed = load_file(source.file("model.safetensors"))
        self._noise = torch.Generator().manual_seed(0)
        self.adapters: dict[tuple[str, ...], tuple[Tensor, Tensor]] = {}
        self._layers = [
            self._layer(f"bert.encoder.layer.{n}", depth - n <= depth * _ADAPTED_SHARE)
            for n in range(depth)
        ]
        self.heads = {
            name: self._random(*shape) / 2 if len(shape) == 2 else torch.zeros(shape)
            for name, shape in heads.shapes(sizes["hidden_size"]).items()
        }
        # The masked model's own rows for the forms are the start.
        rows = [pieces.of(form)[0] for form in FORMS]
        self.heads["forms"] = self._fixed["bert.embeddings.word_embeddings.weight"][rows].T.clone()
        self.heads["forms_bias"] = self._fixed["cls.predictions.bias"][rows].clone()
        for head in self.heads.values():
            head.requires_grad_()

    def states(self, windows: Sequence[Window]) -> tuple[Sequence[Tensor], Sequence[Tensor]]:
        """For the heads, and for `forms`. The windows lie in a row, so no padding is computed."""
        sizes = [len(window.pieces) for window in windows]
        looked_up = {
            "word": [piece for window in windows for piece in window.pieces],
            "position": [place for size in sizes for place in range(size)],
            "token_type": [0] * sum(sizes),
        }
        states: Any = sum(
            self._fixed[f"bert.embeddings.{table}_embeddings.weight"][torch.tensor(rows)]
            for table, rows in looked_up.items()
        )
        states = _norm(states, self._pair("bert.embeddings.LayerNorm"))
        outputs = []
        for layer in self._layers:
            asked = _before_attention(states, layer.matrices[0]).split(sizes)
            states = _after_attention(states, torch.cat([*map(self._attend, asked)]), layer)
            outputs.append(states)
        mixed = torch.stack([outputs[n] for n in heads.tapped(len(outputs))]).mean(0)
        return mixed.split(sizes), states.split(sizes)

    @torch.no_grad()
    def standardise(self, windows: Sequence[Window]) -> None:
        """What all sentences' states share would drown what tells them apart."""
        pairs = zip(self.states(windows)[0], windows, strict=True)
        seen = torch.cat([heads.pooled(states, w.marks, torch) for states, w in pairs], dim=1)
        self.heads["centre"] = seen.mean(1, keepdim=True)
        self.heads["scale"] = _SPREAD / seen.std(1, keepdim=True)

    def forms(self, states: Tensor) -> Tensor:
        name = "cls.predictions.transform"
        states = functional.gelu(functional.linear(states, *self._pair(f"{name}.dense")))
        states = _norm(states, self._pair(f"{name}.LayerNorm"))
        return states @ self.heads["forms"] + self.heads["forms_bias"]

    def arrays(self) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
        """The adapters, each under the name of its own matrix, and the heads."""
        adapters: dict[str, Tensor] = {}
        for names, (down, ups) in self.adapters.items():
            for name, up in zip(names, ups.chunk(len(names), dim=1), strict=True):
                adapters |= {f"{name}.down": down, f"{name}.up": up}
        return _halved(adapters), _halved(self.heads)

    @torch.no_grad()
    def adopt(self, reader: Reader) -> None:
        """The inverse of `arrays`."""
        for names, (down, ups) in self.adapters.items():
            down.copy_(torch.tensor(reader.adapters[f"{names[0]}.down"]))
            ups.copy_(torch.cat([torch.tensor(reader.adapters[f"{n}.up"]) for n in names], dim=1))
        for name, head in self.heads.items():
            head.copy_(torch.tensor(reader.heads[name]))

    def _attend(self, asked: Tensor) -> Tensor:
        split = asked.unflatten(1, (3, self._attention_heads, -1)).permute(1, 2, 0, 3)
        queries, keys, values = split.contiguous()
        shares = (queries / keys.shape[2] ** 0.5 @ keys.transpose(1, 2)).softmax(2)
        return (shares @ values).transpose(0, 1).flatten(1)

    def _layer(self, name: str, is_adapted: bool) -> _Layer:
        matrices = []
        for parts in _MATRICES:
            names = tuple(f"{name}.{part}" for part in parts)
            weight, bias = (
                torch.cat([self._fixed.pop(f"{n}.{part}") for n in names])
                for part in ("weight", "bias")
            )
            if is_adapted:
                down, up = self._random(weight.shape[1], _RANK), torch.zeros(_RANK, len(weight))
                self.adapters[names] = down.requires_grad_(), up.requires_grad_()
            matrices.append(_Dense(frozen(weight), bias, self.adapters.get(names)))
        norms = [self._pair(f"{name}.{part}output.LayerNorm") for part in ("attention.", "")]
        return _Layer(matrices, norms)

    def _pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self._fixed[f"{name}.weight"], self._fixed[f"{name}.bias"]

    def _random(self, *shape: int) -> Tensor:
        return torch.randn(shape, generator=self._noise) / shape[0] ** 0.5


def _halved(tensors: dict[str, Tensor]) -> dict[str, np.ndarray]:
    return {name: halve_precision(values.detach().numpy()) for name, values in tensors.items()}


@torch.compile(dynamic=True)
def _before_attention(states: Tensor, dense: _Dense) -> Tensor:
    return _dense(states, dense).to(FLOAT)


@torch.compile(dynamic=True)
def _after_attention(states: Tensor, mixed: Tensor, layer: _Layer) -> Tensor:
    _, attention, inner, outer = layer.matrices
    states = _norm(states + _dense(mixed.float(), attention), layer.norms[0])
    return _norm(states + _dense(_gelu(_dense(states, inner)), outer), layer.norms[1])


def _gelu(values: Tensor) -> Tensor:
    """Within 0.001 of the true one, and quicker."""
    return values * torch.sigmoid(values * (1.5958 + 0.07135 * values * values))


def _norm(states: Tensor, parameters: tuple[Tensor, Tensor]) -> Tensor:
    return functional.layer_norm(states, states.shape[-1:], *parameters, 1e-12)


def _dense(states: Tensor, dense: _Dense) -> Tensor:
    product = FrozenProduct.apply(states, *dense.frozen) + dense.bias
    if dense.adapter is None:
        return product
    down, up = (part.to(FLOAT) for part in dense.adapter)
    return product + states.to(FLOAT) @ down @ up
