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


def judge(states: np.ndarray, marks: Sequence[int], heads: Mapping[str, np.ndarray]) -> Judged:
    """`states` are those of one window."""
    spans = pairwise(marks)
    pooled = [(states[a], states[a + 1], states[a + 1 : b + 1].mean(0)) for a, b in spans]
    *links, opens = log_odds(np.stack(pooled, axis=1), heads)
    return Judged._make([*(logits[1:] for logits in links), opens[0]])


def log_odds(pooled: Any, heads: Mapping[str, Any], has_previous: Any = 1, xp: Any = np) -> Any:
    """The heads by the sentences. `pooled` has for each sentence the state of the piece before it,
    its first, and its mean. `xp` is the module of their type."""
    mark, first, mean = (pooled - heads["centre"]) * heads["scale"]
    previous = xp.concat([xp.zeros_like(mean[:1]), mean[:-1]]) * has_previous
    seen = xp.concat([mark, first, mean, previous, mean * previous], axis=1)
    hidden = (seen @ heads["hidden"] + heads["hidden_bias"]).clip(min=0)
    return (hidden @ heads["output"] + heads["output_bias"]).T
