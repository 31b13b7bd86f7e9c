"""Which earlier mention a noun or a name takes up."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..german import lexicon
from ..text.sentence import Sentence
from .acronyms import is_acronym, may_open, spells_out
from .candidates import Attention, Described
from .kinds import Kinds
from .mention import LocalMention
from .nouns import PEOPLE, Nouns
from .traits import sort_and_gender

# How many sentences back an antecedent may stand, by what ties the two together.
_REACH = {
    "bare": 2,
    "compound": 10,
    "kind": 2,
    "kind of name": 7,
    "title": 2,
    "acronym": 30,
    "attention": 2,
}
# In log-shares: what an antecedent must get, and by how much another noun may get more.
_LEAST_ATTENTION, _LEAST_FOR_A_BEARER, _ATTENTION_SLACK = -4.0, -6.0, 0.5
_MOST_REMEMBERED = 80
_SAME_NOUNS = 8
_SHORTEST_PART = 3
_OTHERS = ("ander", "jed", "weiter", "solch", "nächst", "ähnlich", "übrig", "sonstig", "derartig")
_DEFINITE = ("definite", "demonstrative")

EntityAt = Callable[[int, int], int]


class _Noun(NamedTuple):
    row: int
    rank: int
    mention: LocalMention
    sentence: Sentence
    is_plural: bool
    adjectives: frozenset[str]
    attributes: frozenset[str]  # the nouns that depend on it

    @property
    def has_title(self) -> bool:
        return self.mention.kind == "name" and self.mention.key not in self.mention.names

    @property
    def is_plain(self) -> bool:
        mention = self.mention
        is_free = mention.kind == "noun" and mention.anchor is None
        return is_free and mention.determiner in _DEFINITE and not self.attributes


class NounLinker:
    """Is asked about each noun and name of a text, in their order."""

    def __init__(
        self,
        kinds: Kinds,
        nouns: Nouns,
        utterances: Sequence[Described],
        attention: Attention | None = None,
    ) -> None:
        self.kinds, self.nouns, self.utterances = kinds, nouns, utterances
        self._attention = attention
        self._by_word: defaultdict[str, deque[_Noun]] = defaultdict(
            lambda: deque(maxlen=_SAME_NOUNS)
        )
        self._earlier: list[_Noun] = []

    def link(self, row: int, rank: int, entity_at: EntityAt) -> int | None:
        """The entity that it takes up, if any."""
        noun = _described(self.utterances[row], row, rank)
        mention = noun.mention
        found = self._same_word(noun) or self._long_form(noun)
        if not found and noun.is_plain and _may_take_up(noun):
            found = self._other_word(noun, entity_at) or self._attended_subject(noun)
        for word in {mention.key, *mention.names[-1:]}:
            self._by_word[word].appendleft(noun)
        self._earlier.append(noun)
        return entity_at(found.row, found.rank) if found else None

    def _same_word(self, noun: _Noun) -> _Noun | None:
        mention = noun.mention
        if mention.kind == "name":
            # The tagger takes a rare name now for a name and now for a noun.
            earlier = self._by_word[mention.names[-1]]
            is_alone = len(mention.names) == 1 and not noun.has_title
            return next((o for o in earlier if is_alone and o.mention.kind == "noun"), None)
        is_bare = mention.determiner == "none" and not noun.adjectives
        for other in self._by_word[mention.key] or self._by_word[mention.key.removesuffix("s")]:
            if other.mention.kind == "name" and not (
                other.has_title and other.mention.key == mention.key
            ):
                if is_bare or _may_take_up(noun):
                    return other
            elif other.mention.key == mention.key and _are_compatible(noun, other):
                is_near = 0 < noun.row - other.row <= _REACH["bare"]
                is_topic = is_bare and is_near and "other" not in (mention.role, other.mention.role)
                if _may_take_up(noun) or is_topic or is_acronym(mention.label):
                    return other
        return None

    def _long_form(self, noun: _Noun) -> _Noun | None:
        if not is_acronym(noun.mention.label) or self._by_word[noun.mention.key]:
            return None
        short = noun.mention.label.lower()
        for other in self._within("acronym", noun):
            start, head, end = other.mention.start, other.mention.head, other.mention.end
            for first in range(max(start, head - len(short)), head + 1):
                if may_open(other.sentence, first, short) and any(
                    spells_out(other.sentence, range(first, last), short)
                    for last in range(head + 1, min(end, head + 2 * len(short)) + 1)
                ):
                    return other
        return None

    def _other_word(self, noun: _Noun, entity_at: EntityAt) -> _Noun | None:
        mention = noun.mention

        def candidates(tie: str, fits: Callable[[_Noun], bool]) -> list[_Noun]:
            return [
                other
                for other in filter(fits, self._within(tie, noun))
                if _are_compatible(noun, other, in_other_words=True)
                and entity_at(other.row, other.rank) not in beside()
            ]

        def beside() -> set[int]:
            others = (o for o in self._within("", noun) if o.mention.clause == mention.clause)
            return {entity_at(other.row, other.rank) for other in others}

        sort, gender = self.nouns.noun(mention.key)
        is_title = sort == "person" and not noun.is_plural and self.kinds.is_title(mention.key)

        def shares_head(other: _Noun) -> bool:
            """ "Das Amt" after "das Bezirksamt", but only a title can also grow longer."""
            key = other.mention.key
            return (key.endswith(mention.key) and _is_compound(key, mention.key)) or (
                is_title and _is_compound(mention.key, key)
            )

        if found := candidates("compound", shares_head):
            # After two compounds in one sentence, their head could be either.
            rivals = {other.mention.key for other in found if other.row == found[0].row}
            return _nearest(found) if len(rivals) == 1 else None
        if kinds := self.kinds.classed_by(mention.key):
            near = candidates("kind", lambda other: self._kind(other) in kinds)
            named = candidates(
                "kind of name", lambda o: o.mention.kind == "name" and self._kind(o) in kinds
            )
            return _nearest(near or named)
        if is_title and mention.role == "subj":
            return _nearest(candidates("title", lambda other: self._may_bear(other, gender)))
        return None

    def _attended_subject(self, noun: _Noun) -> _Noun | None:
        """ "Firefox ... der Browser". In other roles, attention mostly shows related things."""
        if not self._attention or noun.mention.role != "subj" or noun.is_plural:
            return None
        earlier = [other for other in self._within("attention", noun) if other.row < noun.row]
        heads = [(other.row, other.mention.head) for other in earlier]
        shares = np.nan_to_num(self._attention((noun.row, noun.mention.head), heads), nan=-np.inf)
        sort, gender = self.nouns.noun(noun.mention.key)
        for rank in np.argsort(-shares):
            other, share = earlier[rank], shares[rank]
            is_bearer = sort == "person" and self._may_bear(other, gender)
            least = _LEAST_FOR_A_BEARER if is_bearer else _LEAST_ATTENTION
            if (
                share > max(least, shares.max() - _ATTENTION_SLACK)
                and other.mention.role == "subj"
                and other.mention.key != noun.mention.key
                and _are_compatible(noun, other)
            ):
                return other
        return None

    def _within(self, tie: str, noun: _Noun) -> list[_Noun]:
        """The latest first."""
        recent = self._earlier[-_MOST_REMEMBERED:]
        first = bisect_left(recent, noun.row - _REACH.get(tie, 0), key=attrgetter("row"))
        return recent[first:][::-1]

    def _kind(self, noun: _Noun) -> str | None:
        mention = noun.mention
        if mention.kind == "noun" or noun.has_title:
            return self.kinds.of(mention.key, False)
        parts = mention.label.lower().split()
        return self.kinds.of(parts[-1], True) or self.kinds.of(parts[0], True)

    def _may_bear(self, noun: _Noun, gender: str) -> bool:
        """A first name alone, or a name with another title, is someone else."""
        mention = noun.mention
        if mention.kind != "name" or mention.role == "other":
            return False
        sort, own = sort_and_gender(mention, self.nouns)
        is_free = not noun.has_title or mention.key in lexicon.GENDER_OF_TITLE
        is_formal = sort == "surname" or noun.has_title or len(mention.names) > 1
        return is_free and is_formal and sort in PEOPLE and own in ("", gender)


def _described(utterance: Described, row: int, rank: int) -> _Noun:
    sentence, mention = utterance.sentence, utterance.mentions[rank]
    adjectives, attributes = [], []
    for child in sentence.children[mention.head]:
        if sentence.tags[child] in ("ADJA", "PIAT", "CARD"):
            adjectives.append(sentence.lemmas[child].lower())
        elif sentence.deps[child] in ("ag", "pg", "rc", "op"):
            attributes.append(sentence.lemmas[child].lower())
    is_plural = mention.agreement == {"Plur"}
    return _Noun(
        row, rank, mention, sentence, is_plural, frozenset(adjectives), frozenset(attributes)
    )


def _nearest(nouns: Sequence[_Noun]) -> _Noun | None:
    """Of those in the nearest sentence, the subject, or else the first."""
    return max(nouns, key=lambda n: (n.row, n.mention.role == "subj", -n.rank), default=None)


def _may_take_up(noun: _Noun) -> bool:
    """Not "ein Mann", "die andere Seite" or "im Jahr"."""
    mention = noun.mention
    return (
        mention.determiner in (*_DEFINITE, "possessive")
        and mention.key not in lexicon.TIME_NOUNS
        and not any(adjective.startswith(_OTHERS) for adjective in noun.adjectives)
    )


def _are_compatible(noun: _Noun, other: _Noun, in_other_words: bool = False) -> bool:
    if noun.is_plural != other.is_plural and not (in_other_words and other.mention.kind == "name"):
        return False
    if noun.mention.determiner == "demonstrative":
        return True
    # "Der linke" is not "der rechte", and "der Erfolg des Plans" needs no earlier "Erfolg".
    differs = noun.adjectives and other.adjectives and noun.adjectives.isdisjoint(other.adjectives)
    return not differs and noun.attributes <= other.attributes


def _is_compound(long: str, short: str) -> bool:
    return long[_SHORTEST_PART:].endswith(short) and len(short) >= _SHORTEST_PART
