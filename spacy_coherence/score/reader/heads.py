"""The reader's heads. Training runs this code on torch's tensors, and reading on NumPy's arrays."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

_HIDDEN, _PAIR_HIDDEN = 256, 128


class Judged(NamedTuple):
    """Log-odds. The matrices are about the writer's order, whatever the order in the window."""

    follows: Any  # for each sentence after the first: it comes directly after the one before
    paragraph: Any  # it begins one
    section: Any
    opens: Any  # the first sentence can open a text
    next: Any  # [i, j]: j comes directly after i; 0 is chance among the window's sentences
    later: Any  # [i, j]: j comes anywhere after i


def shapes(width: int) -> dict[str, tuple[int, ...]]:
    return {
        "sentences.hidden": (5 * width, _HIDDEN),
        "sentences.hidden_bias": (_HIDDEN,),
        "sentences.output": (_HIDDEN, 4),
        "sentences.output_bias": (4,),
        "pairs.hidden": (2 * width, 4 * _PAIR_HIDDEN),
        "pairs.hidden_bias": (4 * _PAIR_HIDDEN,),
        "pairs.output": (_PAIR_HIDDEN, 2),
        "pairs.output_bias": (2,),
        "pairs.shares": (2,),
    }


def judge(states: Any, marks: Sequence[int], heads: Mapping[str, Any], xp: Any = np) -> Judged:
    """`states` are those of one window, and `xp` is the module of their type."""

    def dense(values: Any, name: str) -> Any:
        return values @ heads[name] + heads[f"{name}_bias"]

    count = len(marks) - 1
    pooling = np.zeros((4, count, len(states)), np.float32)
    for i in range(count):
        before, after = marks[i], marks[i + 1]
        pooling[0, i, before] = pooling[1, i, before + 1] = 1
        pooling[2, i, before + 1 : after + 1] = 1 / (after - before)
    pooling[3, 1:] = pooling[2, :-1]
    mark, first, mean, previous = xp.asarray(pooling) @ states

    seen = xp.concat([mark, first, mean, previous, mean * previous], axis=1)
    hidden = dense(seen, "sentences.hidden").clip(min=0)
    follows, paragraph, section, opens = dense(hidden, "sentences.output").T

    # What all sentences of the window share says nothing about their order.
    seen = xp.concat([first, mean], axis=1)
    parts = dense(seen - seen.mean(0), "pairs.hidden").reshape(count, 4, _PAIR_HIDDEN)
    left, right = parts[:, None], parts[None]
    hidden = (left[:, :, 0] + right[:, :, 1] + left[:, :, 2] * right[:, :, 3]).clip(min=0)
    pairs = dense(hidden, "pairs.output").clip(-30, 30)
    following, later = _against_rivals(pairs[..., 0], xp), pairs[..., 1] - pairs[..., 1].T

    # Which sentence belongs next is learned long before whether it is the one that stands there.
    shares = heads["pairs.shares"]
    follows = follows[1:] + shares[0] * following.diagonal(1) + shares[1] * later.diagonal(1)
    return Judged(follows, paragraph[1:], section[1:], opens[0], following, later)


def _against_rivals(logits: Any, xp: Any) -> Any:
    """The mean of how far a pair leads in its row, and in its column."""
    is_pair = 1 - xp.eye(len(logits), dtype=logits.dtype)
    odds = xp.exp(logits) * is_pair / max(len(logits) - 1, 1) + 1e-30
    return (logits - (xp.log(odds.sum(1))[:, None] + xp.log(odds.sum(0))) / 2) * is_pair
