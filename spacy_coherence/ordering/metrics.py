"""How close an order is to the reference 0, 1, 2, …"""

from collections.abc import Callable, Sequence

import numpy as np

Metric = Callable[[Sequence[int]], float]


def kendall_tau(order: Sequence[int]) -> float:
    ranks = np.asarray(order)
    pairs = len(ranks) * (len(ranks) - 1) / 2
    return float(1 - 2 * np.triu(ranks[:, None] > ranks).sum() / pairs) if pairs else 1.0


def bleu(order: Sequence[int]) -> float:
    """The geometric mean of the precisions of up to four indices in a row, unsmoothed."""
    matches = np.ones(len(order), dtype=bool)
    continues = np.diff(order) == 1
    precisions = []
    for length in range(1, min(len(order), 4) + 1):
        precisions.append(matches.mean())
        matches = matches[:-1] & continues[length - 1 :]
    return float(np.prod(precisions) ** (1 / len(precisions)))


METRICS: dict[str, Metric] = {"tau": kendall_tau, "bleu": bleu}
