"""The mentions of a sentence that a pronoun can take up, as rows of the network's tables."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary

import numpy as np

from ..german.agreement import GENDERS
from ..text.sentence import Sentence
from . import traits
from .mention import NOMINALS, LocalMention
from .nouns import PEOPLE, Nouns

_AGREEMENT_LOGIT = 3.0


class Described(Protocol):
    sentence: Sentence
    mentions: list[LocalMention]


class Candidates(NamedTuple):
    ranks: list[int]
    sorts: list[str]
    genders: list[str]
    slots: list[str]
    functions: list[int]
    prominent: list[int]
    salience_rows: np.ndarray
    gender_rows: np.ndarray
    agreement: np.ndarray


class Describer:
    """Row 0 stands for all rare traits. A sentence is described once, whatever its order."""

    def __init__(self, nouns: Nouns, traits: Sequence[str], genders: Sequence[str]) -> None:
        self.nouns, self.traits, self.genders = nouns, traits, genders
        self._trait_rows = {name: row for row, name in enumerate(traits, 1)}
        self._gender_rows = {name: row for row, name in enumerate(genders, 1)}
        self._candidates: WeakKeyDictionary[Described, Candidates] = WeakKeyDictionary()

    def candidates(self, utterance: Described) -> Candidates:
        if (described := self._candidates.get(utterance)) is None:
            described = self._candidates[utterance] = self._describe(utterance)
        return described

    def rows(self, names: Sequence[str]) -> list[int]:
        return [self._trait_rows.get(name, 0) for name in names]

    def _describe(self, utterance: Described) -> Candidates:
        sentence = utterance.sentence
        ranks, sorts, genders, salience, gender_names = describe(utterance, self.nouns)
        mentions = [utterance.mentions[rank] for rank in ranks]
        gender_rows = [[self._gender_rows.get(name, 0) for name in row] for row in gender_names]
        return Candidates(
            ranks,
            sorts,
            genders,
            [traits.slot_of(sentence, m) if m.role != "other" else "" for m in mentions],
            [traits.function_of(sentence, m) for m in mentions],
            [j for j, m in enumerate(mentions) if m.role == "subj" or sorts[j] in PEOPLE],
            np.array(list(map(self.rows, salience)), np.int32).reshape(-1, traits.SALIENCE_TRAITS),
            np.array(gender_rows, np.int32).reshape(-1, traits.GENDER_TRAITS),
            np.array(
                [[_AGREEMENT_LOGIT * (g in m.agreement) for g in GENDERS] for m in mentions],
                np.float32,
            ).reshape(-1, len(GENDERS)),
        )

    def __reduce__(self) -> tuple:
        return Describer, (self.nouns, self.traits, self.genders)


def describe(
    utterance: Described, nouns: Nouns
) -> tuple[list[int], list[str], list[str], list[list[str]], list[list[str]]]:
    """The candidates of a sentence: their ranks, sorts, genders, and both kinds of traits."""
    sentence = utterance.sentence
    ranks = [
        k
        for k, m in enumerate(utterance.mentions)
        if (m.kind in NOMINALS or m.agreement)
        and not traits.is_predicate(sentence, m, utterance.mentions)
    ]
    sorts, genders, salience, gender_names = [], [], [], []
    for before, rank in enumerate(ranks):
        mention = utterance.mentions[rank]
        sort, gender = traits.sort_and_gender(mention, nouns)
        sorts.append(sort)
        genders.append(gender)
        after = len(ranks) - 1 - before
        salience.append(traits.salience_traits(sentence, mention, sort, before, after))
        gender_names.append(traits.gender_traits(sentence, mention, sort, gender))
    return ranks, sorts, genders, salience, gender_names
