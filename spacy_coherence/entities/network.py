"""The resolver's network.

It says which mention a pronoun in some place would take up, without seeing the pronoun. A table
says which gender each mention would be taken up with. Their product explains the pronoun that
stands there, or shows that another one would fit better.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


class Question(NamedTuple):
    """The network's input for one pronoun. The arrays have a row for each candidate."""

    own_rows: list[int]
    salience_rows: np.ndarray
    pair_rows: np.ndarray
    gender_rows: np.ndarray
    hints: list[int]
    agreement: np.ndarray


@dataclass
class Network:
    """Row 0 of `traits` and of `genders` stands for all rare traits."""

    traits: np.ndarray
    pairs: np.ndarray
    output: np.ndarray
    none: np.ndarray  # from a pronoun's place to the scores of no antecedent, by gender
    genders: np.ndarray
    hints: np.ndarray

    def answer(self, question: Question) -> tuple[np.ndarray, np.ndarray]:
        """The chance of each candidate in each gender, and that of no antecedent."""
        own = _sum(self.traits, np.array(question.own_rows))
        hidden = _sum(self.traits, question.salience_rows)
        hidden += _sum(self.pairs, question.pair_rows) + own
        odds = np.exp(np.maximum(hidden, 0) @ self.output)
        none = np.exp(np.maximum(own, 0) @ self.none)
        genders = _sum(self.genders, question.gender_rows)
        genders = np.exp(genders + self.hints[question.hints] + question.agreement)
        total = odds.sum() + none.sum()
        return genders * (odds / genders.sum(axis=1) / total)[:, None], none / total


def _sum(table: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Over the last axis of `rows`. NumPy adds along the first axis several times as fast."""
    return np.add.reduce(table.take(rows.T, axis=0))
