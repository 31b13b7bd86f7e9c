"""The second reader: the language model, adapted to judge two sentences as neighbours."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...support.weights import State
from ..reader.language_model import LanguageModel
from .terms import Terms

# That the second sentence comes directly after the first, and that it comes anywhere after it.
JUDGEMENTS = ("pairs_follows", "pairs_before")
_READ_WHOLE, _RIVALS = 7, 3
_REMEMBERED = 100_000


@dataclass
class PairModel:
    """`head` and `bias` give log-odds, less those of two random sentences of one text."""

    name: str
    revision: str
    adapters: dict[str, np.ndarray]
    head: np.ndarray
    bias: np.ndarray

    def __post_init__(self) -> None:
        self._model = LanguageModel(self.name, self.revision, "The second reader of 'de_trf'")
        self._read: dict[int, np.ndarray] = {}

    def judge(self, pairs: Iterable[tuple[str, str]]) -> np.ndarray:
        """Pairs by `JUDGEMENTS`. Pairs are remembered, as most recur in another order of a text."""
        return np.array([self._judge(*pair) for pair in pairs]).reshape(-1, len(JUDGEMENTS))

    def terms(self, sentences: Sequence[str], follows: np.ndarray) -> dict[str, Terms]:
        """Of a large bag, only the pairs are read that lead in the link model's `follows`."""
        n = len(sentences)
        is_read = ~np.eye(n, dtype=bool)
        if n > _READ_WHOLE:
            scores = np.where(is_read, follows, -np.inf)
            after, before = (np.sort(scores, axis).take([-_RIVALS], axis) for axis in (1, 0))
            is_read &= (scores >= after) | (scores >= before)
        judged = np.zeros((n, n, len(JUDGEMENTS)))
        judged[is_read] = self.judge((sentences[i], sentences[j]) for i, j in np.argwhere(is_read))
        precedes = judged[..., 1] - judged[..., 1].T
        return {
            "pairs": Terms.of(n, follows=judged[..., 0]),
            "pairs_precedence": Terms.of(n, before=precedes / min(n, _READ_WHOLE)),
        }

    def _judge(self, first: str, second: str) -> np.ndarray:
        key = hash((first, second))
        if (found := self._read.get(key)) is None:
            if len(self._read) >= _REMEMBERED:
                self._read.clear()
            states = self._model.states(self._model.pair(first, second), self.adapters)
            found = self._read[key] = (states.ravel() @ self.head + self.bias).astype(float)
        return found

    def to_state(self) -> State:
        return {name: value for name, value in vars(self).items() if name[0] != "_"}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_read": {}}
