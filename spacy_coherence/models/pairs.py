"""The second reader: the language model, adapted to judge two sentences as neighbours."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..encoder.language_model import LanguageModel
from ..support.weights import State

# That the second sentence comes directly after the first, and that it comes anywhere after it.
JUDGEMENTS = ("pairs_follows", "pairs_before")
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
