"""What a feature is, and the versioned sets of them that weights are bound to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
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

    def __call__(self, bag: Bag) -> np.ndarray:
        """Computed once for a bag, whichever networks ask. No sentence is compared with itself."""
        if self.name not in bag.computed:
            values = np.array(self.compute(bag), dtype=np.float32)
            if self.level == "pairs":
                values[bag.diagonal] = 0
            bag.computed[self.name] = values
        return bag.computed[self.name]


def feature(level: Level, width: int) -> Callable[[Callable], Feature]:
    return lambda compute: Feature(compute.__name__, level, width, compute)


def summaries(pairs: Sequence[Feature]) -> tuple[Feature, ...]:
    """What each sentence finds in the others: on average, and at most."""

    def mean(of: Feature) -> Callable[[Bag], np.ndarray]:
        return lambda bag: of(bag).sum(axis=0) / max(len(bag) - 1, 1)

    def peak(of: Feature) -> Callable[[Bag], np.ndarray]:
        return lambda bag: of(bag).max(axis=0) / 2

    return tuple(
        Feature(f"{summary.__name__} {of.name}", "sentences", of.width, summary(of))
        for summary in (mean, peak)
        for of in pairs
    )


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
    features: tuple[Feature, ...]

    def extended(
        self, name: str, *features: Feature, cues: Sequence[CueFamily] = ()
    ) -> "FeatureSet":
        return replace(
            self, name=name, cues=(*self.cues, *cues), features=(*self.features, *features)
        )

    def columns(self, level: Level) -> list[tuple[str, int]]:
        """Each column's feature, and its place within that."""
        return [(f.name, place) for f in self._at(level) for place in range(f.width)]

    def inputs(self, bag: Bag) -> Inputs:
        ids, families = np.hstack([profile.cues for profile in bag.profiles])
        is_read = np.array([family in self.cues for family in CUE_FAMILIES])[families]
        owners = np.repeat(np.arange(len(bag)), [p.cues.shape[1] for p in bag.profiles])
        return Inputs(
            ids[is_read],
            families[is_read].astype(np.uint16),
            np.bincount(owners[is_read], minlength=len(bag)),
            np.concatenate([feature(bag) for feature in self._at("sentences")], axis=1),
            np.concatenate([feature(bag) for feature in self._at("pairs")], axis=2),
        )

    def _at(self, level: Level) -> list[Feature]:
        return [feature for feature in self.features if feature.level == level]
