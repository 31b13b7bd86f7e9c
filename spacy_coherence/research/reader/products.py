"""Products with the language model's frozen matrices, in 8 bits where that is quicker."""

from typing import Any

import torch
from torch import Tensor

from ...score.reader.conversion import LARGEST_WEIGHT

_ABILITIES = torch.cpu.get_capabilities()
_IS_NARROW = all(_ABILITIES.get(f"avx512_{name}") for name in ("bf16", "vnni"))
_FLOAT = torch.bfloat16 if _IS_NARROW else torch.float32
_LARGEST_WEIGHT = 127 if _IS_NARROW else LARGEST_WEIGHT


def narrowed(values: Tensor) -> Tensor:
    """In the quickest kind of floating-point number that their device has."""
    return values.to(torch.bfloat16 if values.is_cuda else _FLOAT)


def frozen(weight: Tensor) -> tuple[Tensor, ...]:
    """The matrix and its columns' factors for the forward pass, and then for the way back."""
    if weight.is_cuda:
        return (narrowed(weight).T,)
    parts: list[Tensor] = []
    for matrix in (weight, weight.T):
        whole, scales = _rounded(matrix.contiguous(), _LARGEST_WEIGHT)
        parts += [whole.T.contiguous() if _IS_NARROW else whole.T, scales.T]
    return tuple(parts)


def times_frozen(states: Tensor, matrix: tuple[Tensor, ...]) -> Tensor:
    if states.is_cuda:
        return narrowed(states) @ matrix[0]
    return _FrozenProduct.apply(states, *matrix)


class _FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, states: Tensor, *matrices: Tensor) -> Tensor:
        context.save_for_backward(*matrices[2:])
        return _product(states, *matrices[:2])

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:  # type: ignore[override]
        return _product(gradient, *context.saved_tensors), None, None, None, None


def _product(rows: Tensor, matrix: Tensor, column_scales: Tensor) -> Tensor:
    if not _ABILITIES.get("avx2"):
        return rows @ (matrix * column_scales)
    whole, row_scales = _rounded(rows, 127)
    multiply = torch._int_mm if _IS_NARROW else _by_onednn
    return multiply(whole, matrix) * row_scales * column_scales


# An operator of its own, since the compiler cannot follow oneDNN's packed matrices.
@torch.library.custom_op("spacy_coherence::by_onednn", mutates_args=())
def _by_onednn(rows: Tensor, matrix: Tensor) -> Tensor:
    packed = torch.ops.onednn.qlinear_prepack(matrix.T.contiguous(), None)
    unsigned, ones = rows.view(torch.uint8) ^ 128, torch.ones(matrix.shape[1])
    return torch.ops.onednn.qlinear_pointwise(
        unsigned, 1.0, 128, packed, ones, (ones * 0).long(), None, 1.0, 0, _FLOAT, "none", [], ""
    )


_by_onednn.register_fake(
    lambda rows, matrix: rows.new_empty(rows.shape[0], matrix.shape[1]).to(_FLOAT)
)


def _rounded(rows: Tensor, largest: int) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(1, keepdim=True).clamp(min=1e-20) / largest
    return (rows * scales.reciprocal()).round().to(torch.int8), scales
