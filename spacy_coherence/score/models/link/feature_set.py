"""What a feature is, and the versioned sets of them that weights are bound to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np

from .bag import Bag
from .cues import CUE_FAMILIES, CueFamily

Level = Literal["sentences", "pairs"]


@dataclass(frozen=True, eq=False)
class Feature:
    """Columns for each sentence, or for each pair: what sentence j finds in sentence i."""

    name: str
    level: Level
    width: int
    compute: Callable[[Bag], np.ndarray]


def feature(level: Level, width: int) -> Callable[[Callable], Feature]:
    return lambda compute: Feature(compute.__name__, level, width, compute)


@dataclass(frozen=True, eq=False)
class Summary:
    """What each sentence finds in the others by features of pairs: on average, and at most."""

    of: tuple[Feature, ...]
    level: Level = "sentences"

    @property
    def name(self) -> str:
        return f"summary of {', '.join(feature.name for feature in self.of)}"

    @property
    def width(self) -> int:
        return 2 * sum(feature.width for feature in self.of)


class Inputs(NamedTuple):
    """All that a network reads of a bag."""

    cues: np.ndarray  # the ids of all sentences, in a row
    families: np.ndarray  # for each cue, an index into `CUE_FAMILIES`
    counts: np.ndarray  # of the cues of each sentence
    sentences: np.ndarray  # n by columns
    pairs: np.ndarray  # n by n by columns

    def halved(self) -> "Inputs":
        return self._replace(
            sentences=self.sentences.astype(np.float16), pairs=self.pairs.astype(np.float16)
        )


@dataclass(frozen=True)
class FeatureSet:
    """Once weights name a set, it never changes. New features make a new set."""

    name: str
    cues: tuple[CueFamily, ...]
    features: tuple[Feature | Summary, ...]

    def extended(
        self, name: str, *features: Feature | Summary, cues: Sequence[CueFamily] = ()
    ) -> "FeatureSet":
        return replace(
            self, name=name, cues=(*self.cues, *cues), features=(*self.features, *features)
        )

    def columns(self, level: Level) -> list[tuple[str, int]]:
        """Each column's feature, and its place within that."""
        return [
            (f.name, place) for f in self.features if f.level == level for place in range(f.width)
        ]

    def inputs(self, bag: Bag) -> Inputs:
        n = len(bag)
        ids, families = np.concatenate([profile.cues for profile in bag.profiles], axis=1)
        is_read = np.array([family in self.cues for family in CUE_FAMILIES])[families]
        owners = np.arange(n).repeat([profile.cues.shape[1] for profile in bag.profiles])
        pairs = np.empty((n, n, sum(feature.width for feature in self._places)), np.float32)
        for feature, place in self._places.items():
            pairs[..., place] = feature.compute(bag)
        # No sentence is compared with itself.
        pairs.reshape(n * n, -1)[:: n + 1] = 0
        summaries = pairs.sum(axis=0) / max(n - 1, 1), pairs.max(axis=0) / 2
        sentences = []
        for member in self.features:
            if isinstance(member, Summary):
                sentences += [rows[:, self._places[f]] for rows in summaries for f in member.of]
            elif member.level == "sentences":
                sentences.append(member.compute(bag))
        return Inputs(
            ids[is_read],
            families[is_read].astype(np.uint16),
            np.bincount(owners[is_read], minlength=n),
            np.concatenate(sentences, axis=1, dtype=np.float32),
            pairs,
        )

    @cached_property
    def _places(self) -> dict[Feature, slice]:
        """The columns of each feature of pairs."""
        own = [f for f in self.features if isinstance(f, Feature) and f.level == "pairs"]
        ends = accumulate(feature.width for feature in own)
        return {f: slice(end - f.width, end) for f, end in zip(own, ends, strict=True)}
