"""The mentions of a sentence that a pronoun can take up, as rows of the network's tables."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import repeat
from typing import Protocol
from weakref import WeakKeyDictionary

import numpy as np

from ..german.agreement import GENDERS
from ..text.sentence import Sentence
from . import traits
from .mention import NOMINALS, LocalMention
from .nouns import PEOPLE, Nouns

# From a word and other words, each a sentence and a place in it, to the log-share of a language
# model's attention that it gives each of them. That is NaN for those which it could not see.
Attention = Callable[[tuple[int, int], Sequence[tuple[int, int]]], np.ndarray]


class Described(Protocol):
    sentence: Sentence
    mentions: list[LocalMention]


class Candidate:
    """`neighbours` counts the sentence's candidates before and after it. Many are never weighed,
    so their traits are found on demand."""

    def __init__(
        self, describer: "Describer", utterance: Described, rank: int, neighbours: tuple[int, int]
    ) -> None:
        self._describer, self._neighbours = describer, neighbours
        self.sentence, self.mention, self.rank = utterance.sentence, utterance.mentions[rank], rank
        self.sort, self.gender = traits.sort_and_gender(self.mention, describer.nouns)
        self.is_prominent = self.mention.role == "subj" or self.sort in PEOPLE
        self.function = traits.function_of(self.sentence, self.mention)
        self.slot = (
            "" if self.mention.role == "other" else traits.slot_of(self.sentence, self.mention)
        )

    def salience_traits(self) -> list[str]:
        return traits.salience_traits(self.sentence, self.mention, self.sort, *self._neighbours)

    def gender_traits(self) -> list[str]:
        return traits.gender_traits(self.sentence, self.mention, self.sort, self.gender)

    @cached_property
    def rows(self) -> list[int]:
        """Those of both kinds of traits, and then for each gender whether it agrees."""
        return [
            *self._describer.rows(self.salience_traits()),
            *map(self._describer.gender_rows.get, self.gender_traits(), repeat(0)),
            *map(self.mention.agreement.__contains__, GENDERS),
        ]


class Describer:
    """Row 0 stands for all rare traits. A sentence is described once, whatever its order."""

    def __init__(self, nouns: Nouns, traits: Sequence[str], genders: Sequence[str]) -> None:
        self.nouns, self.traits, self.genders = nouns, traits, genders
        self._trait_rows = {name: row for row, name in enumerate(traits, 1)}
        self.gender_rows = {name: row for row, name in enumerate(genders, 1)}
        self._candidates: WeakKeyDictionary[Described, list[Candidate]] = WeakKeyDictionary()

    def candidates(self, utterance: Described) -> list[Candidate]:
        if (found := self._candidates.get(utterance)) is None:
            ranks = [
                rank
                for rank, m in enumerate(utterance.mentions)
                if (m.kind in NOMINALS or m.agreement)
                and not traits.is_predicate(utterance.sentence, m, utterance.mentions)
            ]
            found = self._candidates[utterance] = [
                Candidate(self, utterance, rank, (before, len(ranks) - 1 - before))
                for before, rank in enumerate(ranks)
            ]
        return found

    def rows(self, names: Sequence[str]) -> list[int]:
        return list(map(self._trait_rows.get, names, repeat(0)))

    def __reduce__(self) -> tuple:
        return Describer, (self.nouns, self.traits, self.genders)
