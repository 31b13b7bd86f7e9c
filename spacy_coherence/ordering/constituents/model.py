"""Two maximum-entropy models: one picks the Vorfeld, and one sorts the rest pairwise."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cmp_to_key
from itertools import combinations
from zlib import crc32

import numpy as np
from scipy import sparse

from ...support.weights import State, halve_precision
from .features import ClauseProblem, History, precedence_features, vorfeld_features

_BUCKETS = 1 << 18
_REGULARISATION = 0.1


@dataclass
class ConstituentModel:
    """Without `vorfeld` it is the one-step model, which sorts all constituents alike."""

    vorfeld: np.ndarray | None
    precedence: np.ndarray
    history: History

    @classmethod
    def fit(
        cls, problems: Sequence[ClauseProblem], history: History, *, two_steps: bool = True
    ) -> "ConstituentModel":
        fronted = (
            (vorfeld_features(p, item, history), rank == 0)
            for p in problems
            if p.clause.is_main
            for rank, item in enumerate(p.items)
        )
        pairs = (
            example
            for p in problems
            for a, b in combinations(p.items[two_steps and p.clause.is_main :], 2)
            for example in (
                (precedence_features(p, a, b, history), True),
                (precedence_features(p, b, a, history), False),
            )
        )
        return cls(_fit(fronted) if two_steps else None, _fit(pairs), history)

    def vorfeld_scores(self, problem: ClauseProblem) -> list[float]:
        assert self.vorfeld is not None
        rows = (_ids(vorfeld_features(problem, item, self.history)) for item in problem.items)
        return [float(self.vorfeld[ids].sum()) for ids in rows]

    def predict(self, problem: ClauseProblem) -> list[int]:
        """Indices into `problem.items`."""
        items = problem.items
        rest = sorted(range(len(items)), key=lambda index: items[index].text)
        front = []
        if problem.clause.is_main and self.vorfeld is not None:
            front = [max(rest, key=self.vorfeld_scores(problem).__getitem__)]
            rest.remove(front[0])

        def precedes(a: int, b: int) -> float:
            features = precedence_features(problem, items[a], items[b], self.history)
            return float(self.precedence[_ids(features)].sum())

        def compare(a: int, b: int) -> int:
            # The paper's rule: A precedes B if MAXENT2(A, B) > MAXENT2(B, A).
            return int(np.sign(precedes(b, a) - precedes(a, b)))

        return front + sorted(rest, key=cmp_to_key(compare))

    def to_state(self) -> State:
        return dict(vars(self))


def _ids(features: Iterable[tuple]) -> list[int]:
    return sorted(crc32("\t".join(feature).encode()) % _BUCKETS for feature in features)


def _fit(examples: Iterable[tuple[Iterable[tuple], bool]]) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    rows, labels = [], []
    for features, label in examples:
        rows.append(np.array(_ids(features), dtype=np.int32))
        labels.append(label)
    columns = np.concatenate(rows)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    matrix = sparse.csr_matrix((np.ones(len(columns)), columns, starts), (len(rows), _BUCKETS))
    matrix.sum_duplicates()
    model = LogisticRegression(
        C=_REGULARISATION, solver="liblinear", dual=True, tol=0.05, max_iter=300, random_state=0
    )
    return halve_precision(model.fit(matrix, labels).coef_[0])
