"""The sparse entity grid, its transition probabilities, and the ranking SVM over them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

import numpy as np
from scipy import sparse

from ...support.weights import State
from .representations import DEFAULT, Placed, representation


class SparseGrid:
    """The filled cells only. Symbol 0 is absence; symbol k is `symbols[k - 1]`."""

    def __init__(
        self, mentions: Sequence[Sequence[Placed]], entities: Sequence[Sequence[int]], name: str
    ) -> None:
        marking = representation(name)
        self.symbols = marking.symbols
        self.cells: dict[tuple[int, int], int] = {}
        for row, (placed, columns) in enumerate(zip(mentions, entities, strict=True)):
            for mention, column in zip(placed, columns, strict=True):
                code = marking.code(mention)
                self.cells[row, column] = min(code, self.cells.get((row, column), code))
        self.n_rows = len(mentions)
        counts = Counter(column for columns in entities for column in columns)
        self.frequencies = np.array([counts[column] for column in range(len(counts))], dtype=int)
        self._rows, self._columns = np.array(list(self.cells), dtype=int).reshape(-1, 2).T
        self._codes = np.array(list(self.cells.values()), dtype=int)

    def dense(self) -> np.ndarray:
        codes = np.zeros((self.n_rows, len(self.frequencies)), dtype=int)
        codes[self._rows, self._columns] = self._codes
        return codes

    def probabilities(
        self, length: int, selected: np.ndarray | None = None, order: Sequence[int] | None = None
    ) -> np.ndarray:
        """The share of each transition, indexed by its symbols as digits.

        `selected` masks the entities that count. `order` permutes the rows first.
        """
        base = len(self.symbols) + 1
        selected = np.ones(len(self.frequencies), dtype=bool) if selected is None else selected
        windows = self.n_rows - length + 1
        total = windows * int(selected.sum())
        if total <= 0:
            return np.zeros(base**length)
        rows = self._rows if order is None else np.argsort(order)[self._rows]
        # A cell is one digit of each of the windows that cover it.
        offsets = np.arange(length)
        starts = rows[:, None] - offsets
        valid = (starts >= 0) & (starts < windows) & selected[self._columns, None]
        digits = self._codes[:, None] * base ** offsets[::-1]
        _, window = np.unique(
            (self._columns[:, None] * windows + starts)[valid], return_inverse=True
        )
        transitions = np.bincount(window, digits[valid]).astype(int)
        counts = np.bincount(transitions, minlength=base**length)
        counts[0] = total - len(transitions)
        return counts / total

    def chance_probabilities(self, length: int, selected: np.ndarray) -> np.ndarray:
        """The mean of `probabilities` over all orders of the rows."""
        base = len(self.symbols) + 1
        if self.n_rows < length or not selected.any():
            return np.zeros(base**length)
        cells = np.bincount(self._columns * base + self._codes, minlength=len(selected) * base)
        counts = cells.reshape(-1, base)[selected]
        counts[:, 0] = self.n_rows - counts.sum(axis=1)
        # A window draws its symbols from the entity's column, and puts none back.
        symbols = np.indices((base,) * length).reshape(length, -1)
        chances = np.ones((len(counts), base**length))
        for place, drawn in enumerate(symbols):
            gone = (symbols[:place] == drawn).sum(axis=0)
            chances *= (counts[:, drawn] - gone) / (self.n_rows - place)
        return chances.mean(axis=0)

    def features(
        self, length: int, salience: int, order: Sequence[int] | None = None
    ) -> np.ndarray:
        """Transitions up to `length`, apart for entities with at least `salience` mentions."""
        return np.concatenate(
            [self.probabilities(*kind, order) for kind in self._kinds(length, salience)]
        )

    def chance_features(self, length: int, salience: int) -> np.ndarray:
        return np.concatenate(
            [self.chance_probabilities(*k) for k in self._kinds(length, salience)]
        )

    def _kinds(self, length: int, salience: int) -> list[tuple[int, np.ndarray]]:
        salient = self.frequencies >= salience
        groups = [salient, ~salient] if salience > 1 else [salient]
        return [(n, group) for group in groups for n in range(2, length + 1)]


@dataclass(frozen=True)
class GridSettings:
    representation: str = DEFAULT
    transition_length: int = 3
    salience: int = 0

    def features(
        self, mentions: Sequence[Sequence[Placed]], entities: Sequence[Sequence[int]]
    ) -> np.ndarray:
        grid = SparseGrid(mentions, entities, self.representation)
        return grid.features(self.transition_length, self.salience)


@dataclass
class GridModel:
    settings: GridSettings
    weights: np.ndarray

    def score_and_lead(
        self, mentions: Sequence[Sequence[Placed]], entities: Sequence[Sequence[int]]
    ) -> tuple[float, float]:
        """The margin has no zero that holds across texts. Its lead over a random order does.

        Shares shrink as a text brings more entities, so the lead is for all of them together.
        """
        grid = SparseGrid(mentions, entities, self.settings.representation)
        sizes = self.settings.transition_length, self.settings.salience
        score = float(grid.features(*sizes) @ self.weights)
        return score, (score - grid.chance_features(*sizes) @ self.weights) * len(grid.frequencies)

    def to_state(self) -> State:
        return {"settings": asdict(self.settings), "weights": self.weights}

    @classmethod
    def from_state(cls, state: State) -> "GridModel":
        return cls(GridSettings(**state["settings"]), state["weights"])


def fit_ranker(documents: Iterable[np.ndarray], regularisation: float) -> np.ndarray:
    """Weights that rank the first row of each document's features above its other rows."""
    from sklearn.svm import LinearSVC

    differences = sparse.vstack(
        [sparse.csr_array(rows[0] - rows[1:]) for rows in documents]
    ).tocsr()
    if differences.shape[0] < 2 or not differences.nnz:
        return np.zeros(differences.shape[1])
    # Probabilities are tiny and unequal. The floor keeps rare transitions from being blown up.
    spread = np.sqrt(differences.power(2).mean(axis=0))
    scale = 1 / (spread + spread[spread > 0].mean() * 0.3)
    signs = np.resize([1, -1], differences.shape[0])
    inputs = sparse.csr_matrix(differences.multiply(scale).multiply(signs[:, None]))
    svm = LinearSVC(C=regularisation, fit_intercept=False, dual=False, tol=1e-3, random_state=0)
    return svm.fit(inputs, signs).coef_[0] * scale
