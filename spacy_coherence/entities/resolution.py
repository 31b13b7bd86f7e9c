"""One pass through a text, in which the network weighs the candidates for each pronoun."""

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..german.agreement import GENDERS
from . import traits
from .candidates import Attention, Candidate, Described, Describer
from .coordinations import find_coordinations
from .kinds import Kinds
from .mention import ANAPHORS, NOMINALS, LocalMention
from .merging import Merged, Seat, merge
from .network import Network, Question
from .noun_links import NounLinker
from .nouns import PEOPLE
from .pronouns import REACH

# Beyond `REACH` sentences, only subjects and people are remembered.
FAR_REACH = 6
_MOST_CANDIDATES = 60
# A pronoun stays open if it is this many times likelier to have no antecedent than the best one.
_ODDS_FOR_NONE = 6.0
# An "es" mostly stands for a clause or for nothing. Earlier weights know no such difference.
_ODDS_FOR_NO_THING = 1.0
# However prominent, a mention must be at least this likely to have the pronoun's gender.
_LEAST_AGREEMENT = 0.015
_AGREEMENT_LOGIT = np.float32(3)
_GAPS = (1, 2, 3, 5, 8, 12)
_COUNTS = (2, 3, 5, 9)
_SORTS = {"person": 1, "woman": 2, "man": 2, "surname": 3, "group": 4, "animal": 5, "place": 6}
# The number of values of each trait of a pair, in the order of `_Reader._weigh`.
_DISTANCES = traits.RELATIONS + FAR_REACH
_CONSTELLATIONS = _DISTANCES * traits.FUNCTIONS * traits.USES
_PAIR_SIZES = (_DISTANCES, _CONSTELLATIONS, 10, len(_GAPS) + 1, 10, len(_COUNTS) + 1, 7, 4)
_PAIR_OFFSETS = np.cumsum((0, *_PAIR_SIZES[:-1]))
PAIR_ROWS = sum(_PAIR_SIZES)
# Where the parts of `Candidate.rows` end.
_SALIENCE, _GENDER = traits.SALIENCE_TRAITS, traits.SALIENCE_TRAITS + traits.GENDER_TRAITS
# What the text so far says of the gender of a name or a pronoun: nothing, or one of `GENDERS`.
HINT_ROWS = 1 + 2 * len(GENDERS)


class Weighing(NamedTuple):
    """The chance that a pronoun in this place takes up each candidate, or none, in each gender."""

    seats: list[Seat]
    entities: list[int]
    chances: np.ndarray
    none: np.ndarray
    own: list[int]  # the indices into `GENDERS` that the written pronoun allows
    question: Question

    def by_entity(self, genders: Sequence[int]) -> list[tuple[float, int]]:
        """Each entity's chance and its likeliest candidate, the best entity first."""
        totals: dict[int, float] = {}
        best: dict[int, int] = {}
        chances = self.chances[:, genders].sum(axis=1).tolist()
        for index, (entity, chance) in enumerate(zip(self.entities, chances, strict=True)):
            totals[entity] = totals.get(entity, 0.0) + chance
            if entity not in best or chance >= chances[best[entity]]:
                best[entity] = index
        return sorted(((total, best[entity]) for entity, total in totals.items()), reverse=True)


class Resolution(NamedTuple):
    merged: Merged
    weighings: dict[Seat, Weighing]


def read(
    describer: Describer,
    network: Network,
    kinds: Kinds | None,
    utterances: Sequence[Described],
    attention: Attention | None = None,
) -> Resolution:
    """Without `kinds`, as in earlier weights, all nouns with one lemma are one entity."""
    odds_for_es = _ODDS_FOR_NO_THING if kinds else _ODDS_FOR_NONE
    reader = _Reader(describer, network, utterances, odds_for_es, attention)
    link = NounLinker(kinds, describer.nouns, utterances, attention).link if kinds else None
    merged = merge([u.mentions for u in utterances], choose=reader.choose, link=link)
    merged.unresolved = [
        (i, k)
        for i, k in merged.unresolved
        if not traits.may_be_polite(utterances[i].sentence, utterances[i].mentions[k])
    ]
    if kinds:
        plurals = {seat for seat, n in reader.pronoun_genders.items() if GENDERS[n] == "Plur"}
        merged.coordinations = find_coordinations(utterances, merged, plurals)
    return Resolution(merged, reader.weighings)


def _attended(chances: np.ndarray, log_shares: np.ndarray) -> np.ndarray:
    """The candidates keep their total chance. One out of view counts as the least seen."""
    if np.isnan(log_shares).all():
        return chances
    weighted = chances * np.exp(np.fmax(log_shares, np.nanmin(log_shares)))[:, None]
    return weighted * (chances.sum() / weighted.sum())


class _Reader:
    def __init__(
        self,
        describer: Describer,
        network: Network,
        utterances: Sequence[Described],
        odds_for_es: float,
        attention: Attention | None,
    ) -> None:
        self._odds_for_es, self._attention = odds_for_es, attention
        self.describer, self.network, self.utterances = describer, network, utterances
        self.weighings: dict[Seat, Weighing] = {}
        self._tables: list[list[Candidate]] = []
        self._counts: Counter[int] = Counter()
        self._sorts: dict[int, int] = {}
        self._name_genders: dict[int, int] = {}
        self.pronoun_genders: dict[Seat, int] = {}

    def choose(self, index: int, k: int, entity_at: Callable[[int, int], int]) -> int | None:
        while len(self._tables) <= index:
            self._take_in(len(self._tables), entity_at)
        weighing = self.weighings[index, k] = self._weigh(index, k, entity_at)
        chances = weighing.chances
        agrees = chances[:, weighing.own].sum(axis=1) > _LEAST_AGREEMENT * chances.sum(axis=1)
        ranking = [pair for pair in weighing.by_entity(weighing.own) if agrees[pair[1]]]
        is_es = self.utterances[index].mentions[k].key == "es"
        odds = self._odds_for_es if is_es else _ODDS_FOR_NONE
        if not ranking or ranking[0][0] * odds < weighing.none[weighing.own].sum():
            return None
        best = ranking[0][1]
        entity, gender = weighing.entities[best], max(weighing.own, key=weighing.chances[best].item)
        self.pronoun_genders[index, k] = gender
        self._name_genders.setdefault(entity, gender)
        self._counts[entity] += 1
        return entity

    def _take_in(self, index: int, entity_at: Callable[[int, int], int]) -> None:
        self._tables.append(self.describer.candidates(self.utterances[index]))
        for candidate in self._tables[-1]:
            mention, sort = candidate.mention, candidate.sort
            if mention.kind in NOMINALS:
                entity = entity_at(index, candidate.rank)
                self._counts[entity] += 1
                if sort in _SORTS and self._sorts.get(entity) not in (1, 2):
                    self._sorts[entity] = _SORTS[sort]
                if candidate.gender and sort in PEOPLE and "Plur" not in mention.agreement:
                    self._name_genders[entity] = GENDERS.index(candidate.gender)

    def _weigh(self, index: int, k: int, entity_at: Callable[[int, int], int]) -> Weighing:
        sentence, pronoun = self.utterances[index].sentence, self.utterances[index].mentions[k]
        candidates = self._candidates(index, k, entity_at)
        seats = [(i, candidate.rank) for i, candidate, _ in candidates]
        entities = [entity for _, _, entity in candidates]
        nearby = Counter(entities)
        latest = {entity: row for row, entity in enumerate(entities)}
        slot, use = traits.slot_of(sentence, pronoun), traits.use_of(pronoun)
        position = bisect_left(seats, (index, k))
        # Those that stand between a candidate and the pronoun.
        subjects = sum(candidate.function < 2 for _, candidate, _ in candidates[:position])
        pairs: list[int] = []
        for n, (i, other, entity) in enumerate(candidates):
            distance = (
                traits.relation(sentence, pronoun, other.mention)
                if i == index
                else traits.RELATIONS + index - i - 1
            )
            is_subject = other.function < 2
            subjects -= is_subject and n < position
            pairs += (
                distance,
                (distance * traits.FUNCTIONS + other.function) * traits.USES + use,
                2 * min(subjects, 4) + is_subject,
                bisect(_GAPS, abs(position - n)),
                2 * min(nearby[entity] - 1, 4) + (latest[entity] == n),
                bisect(_COUNTS, self._counts[entity]),
                self._sorts.get(entity, 0),
                2 * (other.sentence.paragraph != sentence.paragraph) + (other.slot == slot),
            )
        rows = np.fromiter(chain.from_iterable(other.rows for _, other, _ in candidates), np.int32)
        rows = rows.reshape(-1, _GENDER + len(GENDERS))
        question = Question(
            self.describer.rows(
                traits.pronoun_traits(sentence, pronoun, slot, self.describer.nouns)
            ),
            rows[:, :_SALIENCE],
            np.fromiter(pairs, np.int32).reshape(-1, len(_PAIR_SIZES)) + _PAIR_OFFSETS,
            rows[:, _SALIENCE:_GENDER],
            [self._hint(other.mention, (i, other.rank), entity) for i, other, entity in candidates],
            _AGREEMENT_LOGIT * rows[:, _GENDER:].astype(np.float32),
        )
        agreement = traits.agreement_of(sentence, pronoun)
        own = [n for n, gender in enumerate(GENDERS) if gender in agreement]
        chances, none = self.network.answer(question)
        if self._attention:
            heads = [(i, candidate.mention.head) for i, candidate, _ in candidates]
            chances = _attended(chances, self._attention((index, pronoun.head), heads))
        return Weighing(seats, entities, chances, none, own, question)

    def _candidates(
        self, index: int, k: int, entity_at: Callable[[int, int], int]
    ) -> list[tuple[int, Candidate, int]]:
        """In text order, each with its sentence and its entity."""
        sentence, pronoun = self.utterances[index].sentence, self.utterances[index].mentions[k]
        barred = {
            entity_at(index, other.rank)
            for other in self._tables[index]
            if other.rank != k and traits.excludes(sentence, pronoun, other.mention)
        }
        return [
            (i, other, entity)
            for i in range(max(index - FAR_REACH, 0), index + 1)
            for other in self._tables[i]
            if (index - i <= REACH or other.is_prominent)
            and (i < index or other.rank < k or traits.may_follow(pronoun, other.mention))
            and (entity := entity_at(i, other.rank)) not in barred
        ][-_MOST_CANDIDATES:]

    def _hint(self, mention: LocalMention, seat: Seat, entity: int) -> int:
        if mention.kind == "name":
            return self._name_genders.get(entity, -1) + 1
        if mention.kind in ANAPHORS and seat in self.pronoun_genders:
            return self.pronoun_genders[seat] + 1 + len(GENDERS)
        return 0
