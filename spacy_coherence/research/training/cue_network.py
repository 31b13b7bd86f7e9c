"""Fitting a network over many sparse cues."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit
from thinc.api import Adam

from ...findings.check import Cues
from ...findings.network import CueNetwork
from ...findings.scale import family_of
from ...support.ops import one_thread
from ...support.weights import halve_precision

_WIDTH, _BATCH, _EPOCHS = 64, 256, 8
_RATE, _DECAY, _DROPOUT = 1e-3, 0.3, 0.2
_FEWEST_SIGHTINGS = 20
_ENOUGH_TO_MEET_ALL_CUES = 20_000


class CueTable(NamedTuple):
    """A row for each suspect, and a column for each name."""

    names: list[str]
    values: sparse.csr_matrix

    @classmethod
    def of(cls, rows: Iterable[Cues]) -> "CueTable":
        columns: dict[str, int] = {}
        indices, values, ends = array("i"), array("f"), [0]
        for cues in rows:
            indices.extend([columns.setdefault(name, len(columns)) for name in cues])
            values.extend(cues.values())
            ends.append(len(indices))
        shape = len(ends) - 1, len(columns)
        return cls(list(columns), sparse.csr_matrix((values, indices, ends), shape, np.float32))

    def under(self, cues: Sequence[str]) -> sparse.csr_matrix:
        """With these columns, after one of ones."""
        known = {name: column for column, name in enumerate(cues)}
        pairs = [(own, known[name]) for own, name in enumerate(self.names) if name in known]
        rows, columns = np.array(pairs, int).reshape(-1, 2).T
        shape = len(self.names), len(cues)
        choice = sparse.csr_matrix((np.ones(len(rows)), (rows, columns)), shape, np.float32)
        ones = np.ones((self.values.shape[0], 1), np.float32)
        return sparse.hstack([sparse.csr_matrix(ones), self.values @ choice], "csr")

    def logits(self, network: CueNetwork) -> np.ndarray:
        return np.maximum(self.under(network.cues) @ network.table, 0) @ network.output


def fit_network(tables: Sequence[CueTable], labels: np.ndarray, weights: np.ndarray) -> CueNetwork:
    counts: dict[str, int] = {}
    for table in tables:
        for name, count in zip(table.names, table.values.getnnz(axis=0).tolist(), strict=True):
            counts[name] = counts.get(name, 0) + count
    cues = sorted(name for name, count in counts.items() if count >= _FEWEST_SIGHTINGS)
    inputs = sparse.vstack([table.under(cues) for table in tables], "csr")
    with one_thread():
        parameters = _descend(inputs, labels.astype(np.float32), weights.astype(np.float32))
    has_met_all = len(labels) >= _ENOUGH_TO_MEET_ALL_CUES
    families = sorted(set(map(family_of, counts))) if has_met_all else []
    return CueNetwork(cues, families, *map(halve_precision, parameters))


def _descend(
    inputs: sparse.csr_matrix, labels: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    table = rng.normal(0, 0.02, (inputs.shape[1], _WIDTH)).astype(np.float32)
    output = np.resize(np.array([0.3, -0.3], np.float32), _WIDTH)
    order = np.concatenate([rng.permutation(len(labels)) for _ in range(_EPOCHS)])
    optimiser = Adam(_RATE, L2=_DECAY, grad_clip=0, use_averages=False)
    for start in range(0, len(order), _BATCH):
        optimiser.learn_rate = _RATE * (1 - start / len(order))
        rows = order[start : start + _BATCH]
        batch = inputs[rows]
        batch.data *= (rng.random(batch.nnz, np.float32) > _DROPOUT) / np.float32(1 - _DROPOUT)
        hidden = np.maximum(batch @ table, 0)
        errors = (expit(hidden @ output) - labels[rows]) * weights[rows] / len(rows)
        gradient = batch.T @ (np.outer(errors, output) * (hidden > 0))
        table, _ = optimiser((0, "table"), table, np.ascontiguousarray(gradient))
        output, _ = optimiser((0, "output"), output, errors @ hidden)
    return table, output
