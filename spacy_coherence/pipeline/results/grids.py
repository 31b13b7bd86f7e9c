"""The entities of a Doc, and its entity grids."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from operator import index as to_index
from typing import Any

import numpy as np
from numpy.typing import DTypeLike
from spacy.tokens import Span

from ...entities.mention import NOMINALS
from ...score.models.grid import SparseGrid
from ...score.models.representations import ABSENT, REPRESENTATIONS, representation
from ...support.errors import CoherenceError
from . import conveniences

_LONGEST_TRANSITION = 6


@dataclass(frozen=True)
class Mention:
    """A noun phrase or pronoun. `sentence` is its row; `position` counts phrases in its clause."""

    span: Span
    sentence: int
    kind: str
    field: str | None
    role: str
    case: str | None
    in_pp: bool
    position: int

    @property
    def is_pronoun(self) -> bool:
        return self.kind not in NOMINALS


@dataclass(frozen=True)
class Entity:
    """What one or more mentions refer to. `index` is its column in the grids."""

    index: int
    name: str
    mentions: list[Mention]

    def __str__(self) -> str:
        return self.name

    def __hash__(self) -> int:
        return hash((self.index, self.name))

    def __repr__(self) -> str:
        return f"Entity({self.name!r}, {len(self.mentions)} mentions)"


class Grid:
    """Sentences by entities. `grid[row, column]` is a symbol, or "-" where the entity is absent."""

    def __init__(self, name: str, sentences: list[Span], entities: list[Entity]) -> None:
        self.representation, _, self.symbols, _ = representation(name)
        self.sentences, self.entities = sentences, entities

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.sentences), len(self.entities)

    def __getitem__(self, cell: tuple[int, int]) -> str:
        row, column = (range(size)[to_index(i)] for size, i in zip(self.shape, cell, strict=True))
        return (ABSENT, *self.symbols)[self._sparse.cells.get((row, column), 0)]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        if copy is False:
            raise CoherenceError("A grid is sparse, so its array is a copy. Leave out copy=False.")
        return np.array((ABSENT, *self.symbols), dtype)[self._sparse.dense()]

    def cells(self) -> dict[tuple[int, int], str]:
        """The filled cells only."""
        return {cell: self.symbols[code - 1] for cell, code in self._sparse.cells.items()}

    def transitions(
        self, length: int = 2, *, min_mentions: int = 1, max_mentions: int | None = None
    ) -> dict[tuple[str, ...], float]:
        """The probability of every sequence of `length` symbols down a column.

        Only entities with that many mentions count, which gives the paper's salience classes.
        """
        if not 1 <= length <= _LONGEST_TRANSITION:
            raise CoherenceError(
                f"A transition is 1 to {_LONGEST_TRANSITION} sentences long, not {length}."
            )
        counts = self._sparse.frequencies
        selected = (counts >= min_mentions) & (
            counts <= (np.inf if max_mentions is None else max_mentions)
        )
        keys = product((ABSENT, *self.symbols), repeat=length)
        return dict(zip(keys, self._sparse.probabilities(length, selected).tolist(), strict=True))

    def to_frame(self) -> Any:
        """All cells as a pandas DataFrame, with the entities' names over the columns."""
        return conveniences.grid_as("frame", self)

    def __str__(self) -> str:
        return conveniences.grid_as("text", self)

    def _repr_html_(self) -> str:
        return conveniences.grid_as("html", self)

    def __repr__(self) -> str:
        return (
            f"Grid({self.representation!r}, {len(self.sentences)} "
            f"sentences, {len(self.entities)} entities)"
        )

    @cached_property
    def _sparse(self) -> SparseGrid:
        mentions: list[list[Mention]] = [[] for _ in self.sentences]
        columns: list[list[int]] = [[] for _ in self.sentences]
        for entity in self.entities:
            for mention in entity.mentions:
                mentions[mention.sentence].append(mention)
                columns[mention.sentence].append(entity.index)
        return SparseGrid(mentions, columns, self.representation)


class Grids(Mapping[str, Grid]):
    """All grids by name or ASCII alias. Each is filled when it is first read."""

    def __init__(self, sentences: list[Span], entities: list[Entity]) -> None:
        self._grids = {name: Grid(name, sentences, entities) for name in REPRESENTATIONS}

    def __getitem__(self, name: str) -> Grid:
        return self._grids[representation(name).name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._grids)

    def __len__(self) -> int:
        return len(self._grids)
