"""What the merger knows of one pronoun: the mentions that it could take up, in any gender."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from ...entities import traits
from ...entities.agreement import Agreement, agreement
from ...entities.forms import Pronoun, pronoun_at
from ...entities.mention import LocalMention
from ...entities.merging import MOST_PRONOUNS, Seat
from ...entities.resolution import Weighing
from ...german.agreement import SINGULAR, Genders
from ...german.lexicon import TIME_NOUNS
from ..analysed import AnalysedText, Place
from ..pronouns import mention_of, noun_of

# What a candidate counts for, if the pronoun's gender is possible for it but not likely.
_UNLIKELY = 0.3
# Against the noun just before a relative clause.
_FURTHER_NOUN, _APPOSITION, _TIME = 0.3, 0.2, 0.05
_MOSTLY_PEOPLE = "5"  # of the digits of `Nouns.takers`
_SHARE_FOR_A_FIX = 0.75
_ARGUMENTS = ("sb", "oa", "pd", "da")


class Candidate(NamedTuple):
    seat: Seat
    chance: float


class Meant(NamedTuple):
    """A noun that the written pronoun does not fit, and its chance to be the antecedent."""

    noun: Seat
    genders: Genders
    chance: float


class Verdict(NamedTuple):
    """`form` is empty where the case or the gender is open. If it `is_sure`, it is a fix."""

    meant: Meant
    form: str
    confidence: float
    is_sure: bool


class Account:
    def __init__(self, text: AnalysedText, row: int, pronoun: Pronoun) -> None:
        self.text, self.row, self.pronoun = text, row, pronoun
        self.sentence, self.place = text.sentences[row], Place.of_word(row, pronoun.position)
        heads = [mention.head for mention in text.utterances[row].mentions]
        # An "es" that seems to refer to nothing is no mention.
        self.seat = (row, heads.index(pronoun.position)) if pronoun.position in heads else None

    @cached_property
    def weighing(self) -> Weighing | None:
        if self.seat is None or self.pronoun.kind == "relative":
            return None
        return self.text.resolution.weighings.get(self.seat)

    @cached_property
    def candidates(self) -> list[Candidate]:
        if self.weighing:
            pairs = zip(self.weighing.seats, self.weighing.chances.sum(axis=1), strict=True)
            return [
                Candidate(s, float(p)) for s, p in pairs if not is_time(mention_of(self.text, s))
            ]
        hosts = list(self._hosts()) if self.pronoun.kind == "relative" else []
        total = sum(weight for _, weight in hosts)
        return [Candidate(seat, weight / total) for seat, weight in hosts]

    @cached_property
    def support(self) -> float:
        """The chance that the pronoun is right as it stands."""
        genders = self.pronoun.genders
        total = float(self.weighing.none[self.weighing.own].sum()) if self.weighing else 0.0
        for seat, chance in self.candidates:
            likely, possible = agreement_at(self.text, seat)
            total += chance * (1 if likely & genders else _UNLIKELY if possible & genders else 0)
        return total

    @cached_property
    def needs_person(self) -> bool:
        """Whether mostly people fill its place, such as that of the subject of "hoffen"."""
        if self.seat is None:
            return False
        slot = traits.slot_of(self.sentence, mention_of(self.text, self.seat))
        return self.text.pronoun_resolver.describer.nouns.takers.get(slot, "0")[0] >= _MOSTLY_PEOPLE

    def share_of(self, seats: Collection[Seat | None]) -> float:
        """That of these mentions in the chance of all that the written pronoun could take up."""
        if self.weighing is None:
            return 0.0
        chances = self.weighing.chances[:, self.weighing.own].sum(axis=1)
        among = [seat in seats for seat in self.weighing.seats]
        return float(
            chances[among].sum() / (chances.sum() + self.weighing.none[self.weighing.own].sum())
        )

    @cached_property
    def meant(self) -> list[Meant]:
        """The entities for which another form would be right, the likeliest first."""
        found: dict[tuple[int, Genders], Meant] = {}
        for seat, chance in self.candidates:
            # An earlier pronoun stands for its noun, and passes on no gender of its own.
            if (noun := noun_of(self.text, seat)) is None or self._is_in_later_clause(noun):
                continue
            likely, possible = agreement_at(self.text, noun)
            genders = (likely or possible) & agreement_at(self.text, seat).possible
            if self.pronoun.forms_for(genders) and self.pronoun.genders.isdisjoint(
                likely or possible
            ):
                key = self.text.resolution.merged.entities[noun[0]][noun[1]], genders
                known = found.get(key, Meant(noun, genders, 0.0))
                found[key] = Meant(max(noun, known.noun), genders, known.chance + chance)
        return sorted(found.values(), key=lambda meant: -meant.chance)

    def verdict(self, meant: Meant, forms: Collection[str], confidence: float) -> Verdict:
        """Of several `forms`, none is named. A fix must suit nearly all the candidates."""
        form = min(forms) if len(forms) == 1 else ""
        suited = sum(m.chance for m in self.meant if form in self.pronoun.forms_for(m.genders))
        total = sum(candidate.chance for candidate in self.candidates)
        return Verdict(meant, form, confidence, suited >= _SHARE_FOR_A_FIX * total)

    def agreeing(self, reach: int) -> Iterator[Seat]:
        """The mentions of its section that could be its antecedent, however unlikely."""
        text = self.text
        for row in range(max(self.row - reach, 0), self.row + 1):
            is_near = text.sentences[row].section == self.sentence.section
            for rank, mention in enumerate(text.utterances[row].mentions if is_near else ()):
                if mention.kind in ("participant", "bound") or is_time(mention):
                    continue
                if row == self.row and not self._can_take_up(mention):
                    continue
                if agreement_at(text, (row, rank)).possible & self.pronoun.genders:
                    yield row, rank

    def has_other_gender(self, meant: Meant) -> bool:
        """Whether the writer gives the noun this pronoun's gender elsewhere, and knows better."""
        if "Plur" in meant.genders:
            return False
        namesakes = self.text.shared(_by_label)[mention_of(self.text, meant.noun).label]
        return any(
            genders & self.pronoun.genders & SINGULAR and genders.isdisjoint(meant.genders)
            for genders in (agreement_at(self.text, seat).likely for seat in namesakes)
        )

    def _can_take_up(self, other: LocalMention) -> bool:
        if self.seat is None:
            return True
        own = mention_of(self.text, self.seat)
        is_in_reach = other.head < own.head or traits.may_follow(own, other)
        return is_in_reach and not traits.excludes(self.sentence, own, other)

    def _is_in_later_clause(self, noun: Seat) -> bool:
        if self.seat is None or noun < self.seat:
            return False
        return mention_of(self.text, noun).clause != mention_of(self.text, self.seat).clause

    def _hosts(self) -> Iterator[tuple[Seat, float]]:
        """A relative clause passes over a subject or an object only together with a verb, or
        if that stands in brackets or between commas."""
        sentence, start = self.sentence, self.pronoun.position
        mentions = self.text.utterances[self.row].mentions
        anchor = mention_of(self.text, self.seat).anchor if self.seat else None
        is_nearest = True
        for rank, mention in reversed(list(enumerate(mentions))):
            if mention.head >= start or not _can_be_host(mention):
                continue
            weight = 1.0 if is_nearest or mention.head == anchor else _FURTHER_NOUN
            if is_nearest and sentence.words[mention.start - 1] == ",":
                yield (self.row, rank), _APPOSITION
                continue
            yield (self.row, rank), _TIME if is_time(mention) else weight
            between = sentence.tags[mention.head + 1 : start]
            commas = sentence.words[max(mention.start - 1, 0) : start].count(",")
            is_adjacent = commas < 2 and not any(t[0] == "V" or t == "$(" for t in between)
            if is_adjacent and mention.kind == "noun" and sentence.deps[mention.head] in _ARGUMENTS:
                return
            is_nearest = False


def _can_be_host(mention: LocalMention) -> bool:
    return mention.kind not in ("possessive", "bound", "participant")


def is_time(mention: LocalMention) -> bool:
    """As in "am Montag", which a pronoun hardly ever takes up."""
    return mention.key in TIME_NOUNS and mention.role == "other"


def sort_at(text: AnalysedText, seat: Seat) -> str:
    return traits.sort_and_gender(mention_of(text, seat), text.pronoun_resolver.describer.nouns)[0]


def agreement_at(text: AnalysedText, seat: Seat) -> Agreement:
    known = text.shared(_agreements)
    if seat not in known:
        nouns = text.pronoun_resolver.describer.nouns
        known[seat] = agreement(text.sentences[seat[0]], mention_of(text, seat), nouns)
    return known[seat]


def _agreements(text: AnalysedText) -> dict[Seat, Agreement]:
    """Filled on demand, as many sentences are far from any pronoun."""
    return {}


def _by_label(text: AnalysedText) -> dict[str, list[Seat]]:
    seats = defaultdict(list)
    for row, utterance in enumerate(text.utterances):
        for rank, mention in enumerate(utterance.mentions):
            seats[mention.label].append((row, rank))
    return seats


def accounts_of(text: AnalysedText) -> list[Account]:
    """In text order, of the pronouns that cannot be an address to the reader or to anybody."""
    found = []
    for row, sentence in enumerate(text.sentences):
        pronouns = [p for index in range(len(sentence)) if (p := pronoun_at(sentence, index))]
        if len(pronouns) <= MOST_PRONOUNS:
            found += [Account(text, row, pronoun) for pronoun in pronouns]
    return found
