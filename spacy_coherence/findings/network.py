"""From cues to log-odds, where the cues count only in combination."""

from collections.abc import Sequence

import numpy as np

from ..support.weights import State
from .check import Cues
from .scale import check_families


class CueNetwork:
    """One hidden layer. Row 0 of `table` is its bias, and each known cue has a row after that."""

    def __init__(
        self, cues: Sequence[str], families: Sequence[str], table: np.ndarray, output: np.ndarray
    ) -> None:
        self.cues, self.families, self.table, self.output = cues, families, table, output
        self._rows = {name: row for row, name in enumerate(cues, 1)}

    def logit(self, cues: Cues) -> float:
        check_families(cues.keys() - self._rows.keys(), self.families)
        known = [name for name in cues if name in self._rows]
        values = np.array([cues[name] for name in known], np.float32)
        hidden = self.table[0] + values @ self.table[[self._rows[name] for name in known]]
        return float(np.maximum(hidden, 0) @ self.output)

    def to_state(self) -> State:
        return {name: value for name, value in vars(self).items() if name != "_rows"}
