"""MUC, B³ and CEAF-e, for chains of anything that can be compared."""

from collections.abc import Hashable, Sequence

import numpy as np

Chains = Sequence[frozenset[Hashable]]

METRICS = ("MUC", "B³", "CEAF-e")


def coreference_counts(key: Chains, response: Chains) -> np.ndarray:
    """For MUC, B³ and CEAF-e: the numerator and denominator of recall, then of precision."""
    # At the top, it would add a fifth of a second to the start of every pipeline.
    from scipy.optimize import linear_sum_assignment

    shared = np.array([[len(k & r) for r in response] for k in key]).reshape(
        len(key), len(response)
    )
    key_sizes, response_sizes = (np.array(list(map(len, chains))) for chains in (key, response))
    kept_links = (shared - 1).clip(0).sum()
    similarity = 2 * shared / (key_sizes[:, None] + response_sizes)
    aligned = similarity[linear_sum_assignment(similarity, maximize=True)].sum()
    return np.array(
        [
            [kept_links, (key_sizes - 1).sum(), kept_links, (response_sizes - 1).sum()],
            [
                (shared**2 / key_sizes[:, None]).sum(),
                key_sizes.sum(),
                (shared**2 / response_sizes).sum(),
                response_sizes.sum(),
            ],
            [aligned, len(key), aligned, len(response)],
        ]
    )


def precision_recall_f(counts: np.ndarray) -> np.ndarray:
    """From `coreference_counts`, a row for each of the three and a column for each metric."""
    recall, precision = (counts[:, i] / counts[:, i + 1].clip(1e-9) for i in (0, 2))
    return np.array([precision, recall, 2 * recall * precision / (recall + precision).clip(1e-9)])
