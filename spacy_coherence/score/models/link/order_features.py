"""What each of the link network's outputs says for a bag's own order, against a random one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..terms import centre_pairs
from .network import Scores

_NEARBY = 4


class OrderFeature(NamedTuple):
    """`measure` is told whether the bag opens and closes its text."""

    measure: Callable[[Scores, bool, bool], float]
    is_merit: bool = True


def _before_nearby(scores: Scores, *_: bool) -> float:
    return sum(scores.before.trace(step) / step for step in range(1, _NEARBY))


ORDER_FEATURES = {
    "link_follows": OrderFeature(lambda s, *_: centre_pairs(s.follows).trace(1)),
    "link_start": OrderFeature(lambda s, opens, _: (s.start[0] - s.start.mean()) * opens),
    "link_end": OrderFeature(lambda s, _, closes: (s.end[-1] - s.end.mean()) * closes),
    "link_before": OrderFeature(lambda s, *_: np.triu(s.before).sum() * 2 / len(s.start)),
    "link_skips": OrderFeature(lambda s, *_: centre_pairs(s.skips).trace(2)),
    "link_related": OrderFeature(lambda s, *_: centre_pairs(s.related).trace(1)),
    # Neighbours' precedence is also in "link_follows", so its own weight may correct downwards.
    "link_before_nearby": OrderFeature(_before_nearby, is_merit=False),
}
