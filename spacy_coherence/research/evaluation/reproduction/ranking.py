"""The permutation experiment of Cheung & Penn (2010, section 3), for one kind of annotation."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ....score.models.grid import fit_ranker
from ....score.models.permutations import shuffles
from ....score.models.representations import representation
from ....support.progress import progress
from .annotation import Annotated

_FOLDS = 5
_LONGEST = 4
_SALIENCES = (0, 2)
# Tuning on one of each family favours none of them.
_TUNED_ON = ("default", "subj/obj", "topf/pp")


class Setting(NamedTuple):
    length: int
    salience: int
    regularisation: float


SETTINGS = list(map(Setting._make, product((2, 3, _LONGEST), _SALIENCES, (0.001, 0.01, 0.1))))


class Split(NamedTuple):
    train: Sequence[int]
    development: Sequence[int]
    test: Sequence[int]


class Experiment:
    """The features of each document's original order and of up to 20 permutations."""

    def __init__(self, documents: Sequence[Annotated], representations: Sequence[str]) -> None:
        rng = random.Random(0)
        self.orders = [shuffles(len(document.mentions), rng) for document in documents]
        self._features = defaultdict[tuple[str, int], list[sparse.csr_array]](list)
        for document, orders in zip(progress(documents, "grids"), self.orders, strict=True):
            versions = (range(len(document.mentions)), *orders)
            by_order = [document.grids(order, representations) for order in versions]
            for name, *grids in zip(representations, *by_order, strict=True):
                for salience in _SALIENCES:
                    rows = np.array([grid.features(_LONGEST, salience) for grid in grids])
                    self._features[name, salience].append(sparse.csr_array(rows))

    def wins(
        self, name: str, setting: Setting, train: Sequence[int], test: Sequence[int]
    ) -> list[np.ndarray]:
        """For each test document, whether the original beats each permutation."""
        base = len(representation(name).symbols) + 1
        lengths = np.arange(2, _LONGEST + 1)
        kept = np.tile(
            lengths.repeat(base**lengths) <= setting.length, 2 if setting.salience else 1
        )

        def features(index: int) -> np.ndarray:
            return self._features[name, setting.salience][index].toarray()[:, kept]

        weights = fit_ranker(map(features, train), setting.regularisation)
        scores = (features(index) @ weights for index in test)
        return [values[0] > values[1:] + 1e-12 for values in scores]

    def tune(self, split: Split) -> Setting:
        def total(setting: Setting) -> int:
            wins = (self.wins(name, setting, split.train, split.development) for name in _TUNED_ON)
            return sum(found.sum() for found in chain(*wins))

        return max(progress(SETTINGS, "tuning"), key=total)


def paper_split(n: int) -> Split:
    """216, 24 and 240 of 480 articles, and the same shares of fewer."""
    train, test = max(n * 216 // 480, 1), n - n // 2
    return Split(range(train), range(train, max(test, train + 1)), range(max(test, train + 1), n))


def folds(n: int) -> list[Split]:
    parts = [range(fold, n, _FOLDS) for fold in range(_FOLDS)]
    pairs = zip([parts[-1], *parts], parts, strict=False)
    return [Split(sorted(set(range(n)) - {*tuning, *test}), tuning, test) for tuning, test in pairs]
