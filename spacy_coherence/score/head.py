"""A small network from named evidence to log-odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

# By name, one or more columns with a row for each case.
Columns = Mapping[str, np.ndarray]


@dataclass
class Head:
    """A linear part, and a hidden layer for what only holds in combination."""

    names: list[str]
    centre: np.ndarray
    scale: np.ndarray
    linear: np.ndarray
    hidden: np.ndarray  # columns by units
    offsets: np.ndarray
    output: np.ndarray
    bias: float

    def standardised(self, columns: Columns) -> np.ndarray:
        return (stacked(columns, self.names) - self.centre) / self.scale

    def __call__(self, columns: Columns) -> np.ndarray:
        rows = self.standardised(columns)
        units = np.tanh(rows @ self.hidden + self.offsets)
        return rows @ self.linear + units @ self.output + self.bias


def stacked(columns: Columns, names: Sequence[str]) -> np.ndarray:
    return np.column_stack([columns[name] for name in names])
