"""The reader's heads. Training runs this code on torch's tensors, and reading on NumPy's arrays."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

_HIDDEN = 256


class Judged(NamedTuple):
    """Log-odds. All but `opens` have one for each sentence after the first."""

    follows: Any  # it comes directly after the sentence before
    later: Any  # if it does not, its writer still had it somewhere after that sentence
    paragraph: Any  # it begins one
    section: Any
    opens: Any  # the first sentence can open a text


def tapped(depth: int) -> tuple[int, ...]:
    """The layers whose mean the heads read, counted from 0. The last alone is too much about
    single words."""
    return depth * 2 // 3 - 1, depth * 5 // 6 - 1, depth - 1


def shapes(width: int) -> dict[str, tuple[int, ...]]:
    return {
        "hidden": (5 * width, _HIDDEN),
        "hidden_bias": (_HIDDEN,),
        "output": (_HIDDEN, len(Judged._fields)),
        "output_bias": (len(Judged._fields),),
    }


def pooled(states: Any, marks: Sequence[int], xp: Any = np) -> Any:
    """For each sentence of a window: the state of the piece before it, its first, and its mean."""
    pooling = np.zeros((3, len(marks) - 1, len(states)), np.float32)
    for i, (before, after) in enumerate(pairwise(marks)):
        pooling[0, i, before] = pooling[1, i, before + 1] = 1
        pooling[2, i, before + 1 : after + 1] = 1 / (after - before)
    return xp.asarray(pooling) @ states


def judge(states: Any, marks: Sequence[int], heads: Mapping[str, Any], xp: Any = np) -> Judged:
    """`states` are those of one window, and `xp` is the module of their type."""
    mark, first, mean = (pooled(states, marks, xp) - heads["centre"]) * heads["scale"]
    previous = xp.concat([xp.zeros_like(mean[:1]), mean[:-1]])
    seen = xp.concat([mark, first, mean, previous, mean * previous], axis=1)
    hidden = (seen @ heads["hidden"] + heads["hidden_bias"]).clip(min=0)
    *links, opens = (hidden @ heads["output"] + heads["output_bias"]).T
    return Judged._make([*(logits[1:] for logits in links), opens[0]])
