"""Merging mentions into entities."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ..german import lexicon
from .mention import ANAPHORS, NOMINALS, LocalMention
from .pronouns import REACH, Candidate, resolve

Seat = tuple[int, int]  # a sentence, and the rank of a mention in it
Mentions = Sequence[Sequence[LocalMention]]  # by sentence
# From a mention's sentence and rank, and the entities of the mentions so far, to its own entity.
Choice = Callable[[int, int, Callable[[int, int], int]], int | None]

_COMPOUND_REACH = 3
# A sentence with more is no prose, and weighing each against the others would take long.
MOST_PRONOUNS = 30
_SHORTEST_PART = 3


@dataclass
class Merged:
    """`entities[i][k]` numbers the entity of mention k of sentence i, in order of appearance."""

    entities: list[list[int]]
    # The pronouns without an antecedent.
    unresolved: list[Seat] = field(default_factory=list)
    # Each has the first conjunct of a coordination, and the pronouns that take all of it up.
    coordinations: list[list[Seat]] = field(default_factory=list)


def merge_by_lemma(mentions: Mentions) -> Merged:
    """Nouns with one lemma are one entity, and every pronoun is its own."""
    keys = [
        [mention.key if mention.kind in NOMINALS else (i, k) for k, mention in enumerate(row)]
        for i, row in enumerate(mentions)
    ]
    return Merged(renumber(keys))


def merge(
    mentions: Mentions,
    *,
    order_free: bool = False,
    choose: Choice | None = None,
    link: Choice | None = None,
) -> Merged:
    """With `order_free`, any order of the sentences gives the same entities.

    `choose` finds the pronouns' antecedents in the place of the rules, and `link` the nouns'.
    """
    return _Merger(mentions, order_free, choose, link).run()


def renumber(keys: Sequence[Sequence[object]]) -> list[list[int]]:
    numbers: dict[object, int] = {}
    return [[numbers.setdefault(key, len(numbers)) for key in row] for row in keys]


class _Merger:
    """A union-find over keys: a lemma, a name, or the place of a mention."""

    def __init__(
        self, mentions: Mentions, order_free: bool, choose: Choice | None, link: Choice | None
    ) -> None:
        self.mentions, self.order_free, self.choose, self.link = mentions, order_free, choose, link
        self.numbers: dict[object, int] = {}
        self.parents: list[int] = []
        self.entities: list[list[int]] = []
        self.genders: dict[int, frozenset[str]] = {}
        # By surname or first name, and by title: the full names, the latest one last.
        self.bearers: defaultdict[str, dict[tuple[str, ...], None]] = defaultdict(dict)
        self.titled: defaultdict[str, dict[tuple[str, ...], None]] = defaultdict(dict)
        self.name_genders: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self.compounds: defaultdict[str, set[tuple[str, frozenset[str]]]] = defaultdict(set)
        self.result = Merged([])

    def run(self) -> Merged:
        for row in self.mentions:
            for mention in row:
                if mention.kind in NOMINALS:
                    self._index(mention, whole_text=True)
        for index, row in enumerate(self.mentions):
            self.entities.append([])
            for k, mention in enumerate(row):
                self.entities[index].append(self._first_entity(index, k, mention))
            self._tie(index)
            pronouns = [k for k, mention in enumerate(row) if mention.kind in ANAPHORS]
            for k in pronouns if len(pronouns) <= MOST_PRONOUNS else ():
                self._resolve(index, k)
        self.result.entities = renumber([list(map(self._find, row)) for row in self.entities])
        return self.result

    def _index(self, mention: LocalMention, whole_text: bool) -> None:
        names = mention.names
        if len(names) > 1:
            for part in (names[0], names[-1]):
                self.bearers[part].pop(names, None)
                self.bearers[part][names] = None
            if whole_text:
                self.name_genders[names] |= mention.agreement
        has_title = names and not (mention.key in names or mention.key in lexicon.GENDER_OF_TITLE)
        # In order, a title stands for a name only once the two have occurred together.
        if has_title and self.order_free == whole_text:
            self.titled[mention.key].pop(names, None)
            self.titled[mention.key][names] = None
        if whole_text and self.order_free and not names:
            for cut in range(_SHORTEST_PART, len(mention.key) - _SHORTEST_PART + 1):
                self.compounds[mention.key[cut:]].add((mention.key, mention.agreement))

    def _first_entity(self, index: int, k: int, mention: LocalMention) -> int:
        if mention.kind == "participant":
            return self._entity(("participant", mention.key))
        if mention.kind not in NOMINALS:
            return self._entity((index, k))
        linked = self.link(index, k, self._entity_at) if self.link else None
        if mention.kind == "name":
            name = self._full_name(mention.names, mention.key)
            entity = self._entity(name) if linked is None else self.numbers.setdefault(name, linked)
            if not self.order_free:
                self._index(mention, whole_text=False)
                if mention.key not in mention.names or len(mention.names) > 1:
                    self.genders[entity] = mention.agreement
            return entity
        if self.link:
            return self._entity((index, k)) if linked is None else linked
        if mention.determiner in ("definite", "demonstrative") and mention.end == mention.head + 1:
            bearers = self.titled.get(mention.key, {})
            if "Plur" not in mention.agreement and (name := self._pick(bearers)):
                return self._entity(self._full_name(name, ""))
            compound = self._compound(index, mention)
            if compound is not None:
                return self._entity(compound)
        return self._entity(mention.key)

    def _full_name(self, names: tuple[str, ...], title: str) -> object:
        if len(names) > 1:
            return (names[0], names[-1])
        gender = lexicon.GENDER_OF_TITLE.get(title)
        bearers = self.bearers.get(names[0], {})
        if gender and len(bearers) < 20:
            other = {"Masc", "Fem"} - {gender}
            bearers = {name: None for name in bearers if self.name_genders[name] != other}
            if not bearers and self.bearers.get(names[0]):
                return (title, names[0])
        name = self._pick(bearers)
        return (name[0], name[-1]) if name else names[0]

    def _pick(self, names: dict[tuple[str, ...], None]) -> tuple[str, ...] | None:
        """The latest of several bearers. Without an order, only a sole one."""
        return None if self.order_free and len(names) > 1 else next(reversed(names), None)

    def _compound(self, index: int, mention: LocalMention) -> str | None:
        """The one compound that "das Amt" can be short for, such as "Bezirksamt"."""
        key = mention.key
        if key in lexicon.TIME_NOUNS or mention.start < mention.head - 1:
            return None
        if self.order_free:
            found = self.compounds.get(key, set())
        else:
            found = {
                (other.key, other.agreement)
                for row in self.mentions[max(index - _COMPOUND_REACH, 0) : index + 1]
                for other in row
                if other.kind == "noun"
                and other.key[_SHORTEST_PART:].endswith(key)
                and (row is not self.mentions[index] or other.head < mention.head)
            }
        keys = {other for other, agreement in found if agreement & mention.agreement}
        return keys.pop() if len(keys) == 1 else None

    def _tie(self, index: int) -> None:
        """Follow the anchors. Only the mention moves, not the other bearers of its lemma."""
        row, entities = self.mentions[index], self.entities[index]
        ranks = {mention.head: k for k, mention in enumerate(row)}
        for k, mention in enumerate(row):
            if mention.anchor is None:
                continue
            host = ranks[mention.anchor]
            if mention.kind != "name":
                entities[k] = entities[host]
            elif row[host].kind == "noun":
                entities[host] = entities[k]

    def _resolve(self, index: int, k: int) -> None:
        if self.choose:
            entity = self.choose(index, k, self._entity_at)
        else:
            antecedent = resolve(self.mentions[index][k], self._candidates(index, k))
            entity = antecedent.entity if antecedent else None
        if entity is None:
            self.result.unresolved.append((index, k))
        else:
            self.parents[self._find(self.entities[index][k])] = entity

    def _entity_at(self, index: int, k: int) -> int:
        entity = self.entities[index][k]
        return entity if self.parents[entity] == entity else self._find(entity)

    def _candidates(self, index: int, k: int) -> Iterator[Candidate]:
        first = index if self.order_free else max(index - REACH, 0)
        nearby = [
            (mention, self._find(entity), index - i)
            for i in range(first, index + 1)
            for rank, (mention, entity) in enumerate(
                zip(self.mentions[i], self.entities[i], strict=True)
            )
            if mention.kind in NOMINALS or (mention.agreement and (i, rank) < (index, k))
        ]
        counts = Counter(entity for _, entity, _ in nearby)
        for mention, entity, distance in nearby:
            if mention.key not in lexicon.TIME_NOUNS and mention.key != "es":
                agreement = self.genders.get(entity) if mention.kind == "name" else None
                yield Candidate(
                    mention, entity, distance, agreement or mention.agreement, counts[entity]
                )

    def _entity(self, key: object) -> int:
        if key not in self.numbers:
            self.numbers[key] = len(self.parents)
            self.parents.append(len(self.parents))
        return self.numbers[key]

    def _find(self, entity: int) -> int:
        while self.parents[entity] != entity:
            self.parents[entity] = self.parents[self.parents[entity]]
            entity = self.parents[entity]
        return entity
