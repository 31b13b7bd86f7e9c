"""The permutation experiment of Cheung & Penn (2010, section 3), for one kind of annotation."""

import random
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ....score.models.grid import fit_ranker
from ....score.models.permutations import shuffles
from ....score.models.representations import representation
from ....support.progress import progress
from .annotation import Annotated

_LONGEST = 4
_SALIENCES = (0, 2)
# Tuning on one of each family favours none of them.
_TUNED_ON = ("default", "subj/obj", "topf/pp")


class Setting(NamedTuple):
    length: int
    salience: int
    regularisation: float


SETTINGS = [
    Setting(*values) for values in product((2, 3, _LONGEST), _SALIENCES, (0.001, 0.01, 0.1))
]


class Split(NamedTuple):
    train: Sequence[int]
    development: Sequence[int]
    test: Sequence[int]


class Experiment:
    """The features of each document's original order and of up to 20 permutations."""

    def __init__(self, documents: Sequence[Annotated], representations: Sequence[str]) -> None:
        rng = random.Random(0)
        self.orders = [shuffles(len(document.mentions), rng) for document in documents]
        self._features: dict[tuple[str, int], list[sparse.csr_array]] = {
            key: [] for key in product(representations, _SALIENCES)
        }
        for document, orders in zip(progress(documents, "grids"), self.orders, strict=True):
            grids = [
                list(document.grids(order, representations))
                for order in (range(len(document.mentions)), *orders)
            ]
            for (name, salience), features in self._features.items():
                column = representations.index(name)
                features.append(
                    sparse.csr_array(
                        np.array([row[column].features(_LONGEST, salience) for row in grids])
                    )
                )

    def wins(
        self, name: str, setting: Setting, train: Sequence[int], test: Sequence[int]
    ) -> list[np.ndarray]:
        """For each test document, whether the original beats each permutation."""
        base = len(representation(name).symbols) + 1
        kept = np.concatenate(
            [np.full(base**n, n <= setting.length) for n in range(2, _LONGEST + 1)]
        )
        kept = np.tile(kept, 2 if setting.salience else 1)
        features = self._features[name, setting.salience]
        weights = fit_ranker(
            (features[i].toarray()[:, kept] for i in train), setting.regularisation
        )
        scores = (features[i].toarray()[:, kept] @ weights for i in test)
        return [values[0] > values[1:] + 1e-12 for values in scores]

    def tune(self, split: Split) -> Setting:
        names = [name for name in _TUNED_ON if (name, 0) in self._features]

        def accuracy(setting: Setting) -> float:
            return sum(
                int(w.sum())
                for name in names
                for w in self.wins(name, setting, split.train, split.development)
            )

        return max(progress(SETTINGS, "tuning"), key=accuracy)


def paper_split(n: int) -> Split:
    """216, 24 and 240 of 480 articles, and the same shares of fewer."""
    train, test = max(n * 216 // 480, 1), n - n // 2
    return Split(range(train), range(train, max(test, train + 1)), range(max(test, train + 1), n))


def folds(n: int, k: int = 5) -> list[Split]:
    parts = [range(fold, n, k) for fold in range(k)]
    return [
        Split(
            sorted(set(range(n)) - {*parts[fold], *parts[fold - 1]}), parts[fold - 1], parts[fold]
        )
        for fold in range(k)
    ]
