"""The language model in torch, with the adapters and heads that training changes."""

import json
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional
from torch.nn.attention.varlen import varlen_attn

from ...score.reader import heads
from ...score.reader.pieces import Pieces
from ...score.reader.rivals import FORMS
from ...score.reader.runtime import Source
from ...score.reader.windows import CAPACITY
from ...support.weights import halve_precision
from .batches import Answers, Row
from .products import frozen, narrowed, times_frozen

Arrays = TypeVar("Arrays", Row, Answers)

_RANK = 32
_SPREAD = 0.6  # of the heads' inputs
_DROPOUT = 0.1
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
    adapter: tuple[Tensor, Tensor]


class _Layer(NamedTuple):
    matrices: list[_Dense]
    norms: list[tuple[Tensor, Tensor]]


class Network:
    def __init__(self, source: Source, pieces: Pieces, device: str = "cpu") -> None:
        self._device = device
        sizes = json.loads(source.file("config.json").read_bytes())
        self._attention_heads, depth = sizes["num_attention_heads"], sizes["num_hidden_layers"]
        self._fixed = load_file(source.file("model.safetensors"), device)
        self._noise = torch.Generator().manual_seed(0)
        self.adapters: dict[tuple[str, ...], tuple[Tensor, Tensor]] = {}
        self._layers = [self._layer(f"bert.encoder.layer.{n}") for n in range(depth)]
        self.heads = {
            name: self._random(*shape) / 2 if len(shape) == 2 else torch.zeros(shape).to(device)
            for name, shape in heads.shapes(sizes["hidden_size"]).items()
        }
        # The masked model's own rows for the forms are the start.
        rows = [pieces.of(form)[0] for form in FORMS]
        self.heads["forms"] = self._fixed["bert.embeddings.word_embeddings.weight"][rows].T.clone()
        self.heads["forms_bias"] = self._fixed["cls.predictions.bias"][rows].clone()
        for head in self.heads.values():
            head.requires_grad_()

    def moved(self, arrays: Arrays) -> Arrays:
        return type(arrays)(*(torch.tensor(a).to(self._device, non_blocking=True) for a in arrays))

    def read(self, row: Row) -> tuple[Tensor, Tensor]:
        """The log-odds of the heads by the sentences, and the last states, for `forms`."""
        pooled, last = self._states(row)
        has_previous = row.positions[row.marks, None] > 0
        return heads.log_odds(pooled, self.heads, has_previous, torch), last

    @torch.no_grad()
    def standardise(self, row: Row) -> None:
        """What all sentences' states share would drown what tells them apart."""
        seen, _ = self._states(row)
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

    def _states(self, row: Row) -> tuple[Tensor, Tensor]:
        looked_up = {"word": row.pieces, "position": row.positions, "token_type": 0}
        states: Any = sum(
            self._fixed[f"bert.embeddings.{table}_embeddings.weight"][rows]
            for table, rows in looked_up.items()
        )
        states = _norm(states, self._pair("bert.embeddings.LayerNorm"))
        outputs = []
        for layer in self._layers:
            asked = _before_attention(states, layer.matrices[0])
            states = _after_attention(states, self._attend(asked, row.bounds), layer)
            outputs.append(states)
        mixed = torch.stack([outputs[n] for n in heads.tapped(len(outputs))]).mean(0)
        sums = mixed.new_zeros(len(row.marks) + 1, mixed.shape[1]).index_add(0, row.owners, mixed)
        means = sums[:-1] / row.lengths[:, None]
        return torch.stack([mixed[row.marks], mixed[row.marks + 1], means]), states

    def _attend(self, asked: Tensor, bounds: Tensor) -> Tensor:
        asked = asked.unflatten(1, (3, self._attention_heads, -1))
        if asked.is_cuda:
            queries, keys, values = asked.unbind(1)
            mixed: Any = varlen_attn(queries, keys, values, bounds, bounds, CAPACITY, CAPACITY)
            return mixed.flatten(1)
        return torch.cat([*map(_attention_within, asked.split(bounds.diff().tolist()))])

    def _layer(self, name: str) -> _Layer:
        matrices = []
        for parts in _MATRICES:
            names = tuple(f"{name}.{part}" for part in parts)
            weight, bias = (
                torch.cat([self._fixed.pop(f"{n}.{part}") for n in names])
                for part in ("weight", "bias")
            )
            down, up = self._random(weight.shape[1], _RANK), weight.new_zeros(_RANK, len(weight))
            self.adapters[names] = down.requires_grad_(), up.requires_grad_()
            matrices.append(_Dense(frozen(weight), bias, self.adapters[names]))
        norms = [self._pair(f"{name}.{part}output.LayerNorm") for part in ("attention.", "")]
        return _Layer(matrices, norms)

    def _pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self._fixed[f"{name}.weight"], self._fixed[f"{name}.bias"]

    def _random(self, *shape: int) -> Tensor:
        return torch.randn(shape, generator=self._noise).to(self._device) / shape[0] ** 0.5


def _halved(tensors: dict[str, Tensor]) -> dict[str, np.ndarray]:
    return {name: halve_precision(values.numpy(force=True)) for name, values in tensors.items()}


def _attention_within(window: Tensor) -> Tensor:
    queries, keys, values = window.permute(1, 2, 0, 3).contiguous()
    shares = (queries / keys.shape[2] ** 0.5 @ keys.transpose(1, 2)).softmax(2)
    return (shares @ values).transpose(0, 1).flatten(1)


@torch.compile(dynamic=True)
def _before_attention(states: Tensor, dense: _Dense) -> Tensor:
    return narrowed(_dense(states, dense))


@torch.compile(dynamic=True)
def _after_attention(states: Tensor, mixed: Tensor, layer: _Layer) -> Tensor:
    _, attention, inner, outer = layer.matrices
    states = _residual(states, _dense(mixed.float(), attention), layer.norms[0])
    return _residual(states, _dense(_gelu(_dense(states, inner)), outer), layer.norms[1])


def _residual(states: Tensor, change: Tensor, norm: tuple[Tensor, Tensor]) -> Tensor:
    return _norm(states + functional.dropout(change, _DROPOUT, torch.is_grad_enabled()), norm)


def _gelu(values: Tensor) -> Tensor:
    """Within 0.001 of the true one, and quicker."""
    return values * torch.sigmoid(values * (1.5958 + 0.07135 * values * values))


def _norm(states: Tensor, parameters: tuple[Tensor, Tensor]) -> Tensor:
    return functional.layer_norm(states, states.shape[-1:], *parameters, 1e-12)


def _dense(states: Tensor, dense: _Dense) -> Tensor:
    down, up = map(narrowed, dense.adapter)
    return times_frozen(states, dense.frozen) + dense.bias + narrowed(states) @ down @ up
