"""What the checks of pronouns share: how well each one, and each rival of it, finds a noun."""

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..entities import traits
from ..entities.mention import NOMINALS, LocalMention
from ..entities.nouns import PEOPLE
from ..entities.resolution import Seat, Weighing
from ..entities.traits import GENDERS
from ..text.sentence import Sentence
from .analysed import AnalysedText, Place
from .check import Cues, Fix
from .pronoun_forms import NOMINATIVE, Forms, forms_in_place_of
from .scale import bent, flags
from .writing import in_case_of

_LOG_CHANCES = (-9, -6, -4, -3, -2, -1, -0.4, 0)
_LEADS = (-4, -1, 1, 2, 3, 4, 6, 9)
_TINY = 1e-6
_UNTOLD = (("surname", ""), ("name", ""))
_GENERIC = frozenset({"man", "jeder", "jedem", "jeden", "jemand", "niemand", "wer", "keiner"})
_FEMININE_STEMS = ("sie", "ihr")


class Pronoun(NamedTuple):
    """`fixes` are the other forms that have something to refer to, the likeliest first."""

    seat: Seat
    place: Place
    cues: Cues
    fixes: list[Fix]
    signs: list[Place]


def weigh_pronouns(text: AnalysedText) -> list[Pronoun]:
    """The third-person pronouns and possessives that can be checked."""
    return list(_Pronouns(text))


def nouns_by_entity(text: AnalysedText) -> dict[int, list[Seat]]:
    nouns = defaultdict(list)
    for i, row in enumerate(text.resolution.merged.entities):
        for k, mention in enumerate(text.utterances[i].mentions):
            if mention.kind in NOMINALS:
                nouns[row[k]].append((i, k))
    return nouns


def noun_of(text: AnalysedText, seat: Seat) -> Seat | None:
    """The latest noun or name for the entity of a mention."""
    entity = text.resolution.merged.entities[seat[0]][seat[1]]
    nouns = text.shared(nouns_by_entity).get(entity, [])
    latest = bisect(nouns, seat)
    return nouns[latest - 1] if latest else None


def mention_of(text: AnalysedText, seat: Seat) -> LocalMention:
    return text.utterances[seat[0]].mentions[seat[1]]


def naming_words(text: AnalysedText, seat: Seat) -> Place:
    """A mention's head, with the other parts of its name."""
    mention, words = mention_of(text, seat), text.sentences[seat[0]].words
    parts = mention.label.split() if mention.kind == "name" else []
    start, end = mention.head, mention.head + 1
    while start > mention.start and words[start - 1] in parts:
        start -= 1
    while end < mention.end and words[end] in parts:
        end += 1
    return Place(seat[0], start, end)


def sort_and_gender(text: AnalysedText, seat: Seat) -> tuple[str, str]:
    return traits.sort_and_gender(mention_of(text, seat), text.pronoun_resolver.describer.nouns)


class _Pronouns:
    def __init__(self, text: AnalysedText) -> None:
        self.text = text
        self.participants = {
            m.key for u in text.utterances for m in u.mentions if m.kind == "participant"
        }
        # By whether they are feminine: the pronouns of each sentence, and the people so far.
        self.stems = [
            Counter(m.key in _FEMININE_STEMS for m in utterance.mentions if _is_gendered(m))
            for utterance in text.utterances
        ]
        self.people: set[bool | None] = set()

    def __iter__(self) -> Iterator[Pronoun]:
        text, weighings = self.text, self.text.resolution.weighings
        last = max(weighings, default=(-1, 0))[0]
        for i, utterance in enumerate(text.utterances[: last + 1]):
            described = text.pronoun_resolver.describer.candidates(utterance)
            self.people.update(
                gender == "Fem" if gender else None
                for sort, gender in zip(described.sorts, described.genders, strict=True)
                if sort in PEOPLE
            )
            for k, mention in enumerate(utterance.mentions):
                if (
                    (i, k) in weighings
                    and (forms := forms_in_place_of(utterance.sentence, mention))
                    and not self._may_address(i, mention)
                    and not _is_generic(utterance.sentence, mention)
                ):
                    yield self._weigh((i, k), forms, weighings[i, k])

    def _may_address(self, index: int, pronoun: LocalMention) -> bool:
        """In a story of the past with no "ich" or "Sie", an opening "Ihre" is not the reader's."""
        sentence = self.text.sentences[index]
        is_past = sentence.morphs[pronoun.clause].get("Tense") == "Past"
        is_told = is_past and index > 0 and not self.participants and pronoun.kind == "possessive"
        if (pronoun.key, pronoun.kind) == ("ihr", "personal") and "ihr" in self.participants:
            return True
        return traits.may_be_polite(sentence, pronoun) and not is_told

    def _weigh(self, seat: Seat, forms: Forms, weighing: Weighing) -> Pronoun:
        text, (i, _) = self.text, seat
        sentence, pronoun = text.sentences[i], mention_of(text, seat)
        word, place = sentence.lowers[pronoun.head], Place.of_word(i, pronoun.head)
        is_plural = forms is NOMINATIVE and weighing.own == [GENDERS.index("Plur")]
        own = weighing.own if is_plural else forms[word]
        rivals = []
        for form, genders in forms.items() if not is_plural else ():
            for chance, best in weighing.by_entity(genders)[:1] if form != word else ():
                rivals.append((math.log(chance + _TINY), form, best))
        rivals.sort(reverse=True)
        fixes = []
        for chance, form, best in rivals:
            meant = noun_of(text, weighing.seats[best]) or weighing.seats[best]
            # A surname alone does not tell a man from a woman.
            is_told = weighing.question.hints[best] or sort_and_gender(text, meant) not in _UNTOLD
            if is_told and mention_of(text, meant).key != "es":
                new = in_case_of(sentence.words[pronoun.head], form)
                fixes.append(Fix(new, naming_words(text, meant), chance))
        fit = math.log(weighing.chances[:, own].sum() + _TINY)
        unnamed = math.log(weighing.none[own].sum() + _TINY)
        rival = rivals[0][0] if rivals else math.log(_TINY)
        kind = "plural" if is_plural else "es" if word == "es" else pronoun.kind
        shape = f"{kind} {pronoun.role} {pronoun.key}"
        cues = (
            bent("fit", fit, _LOG_CHANCES)
            | bent("unnamed", unnamed, _LOG_CHANCES)
            | bent("rival", rival, _LOG_CHANCES)
            | bent("lead", rival - fit, _LEADS)
            | bent(f"{kind} lead", rival - math.log(math.exp(fit) + math.exp(unnamed)), _LEADS)
            | flags(kind, shape, *self._surroundings(seat, kind, own, weighing))
        )
        signs = [place]
        if rivals:
            _, form, best = rivals[0]
            meant = weighing.seats[best]
            cues |= self._describe_meant(meant, seat, form, weighing, best, forms[form])
            if mention_of(text, meant).is_pronoun:
                signs.append(Place.of_word(meant[0], mention_of(text, meant).head))
        return Pronoun(seat, place, cues, fixes, signs)

    def _surroundings(
        self, seat: Seat, kind: str, own: list[int], weighing: Weighing
    ) -> Iterator[str]:
        text, (i, _) = self.text, seat
        pronoun, sentence = mention_of(text, seat), text.sentences[i]
        names = {GENDERS[gender] for gender in own}
        agreeing = [s for s in weighing.seats if mention_of(text, s).agreement & names]
        nearest = min((i - row for row, _ in agreeing), default=None)
        yield f"nearest agreeing {nearest}"
        yield f"agreeing {min(len(agreeing), 4)} of {min(len(weighing.seats), 3)}"
        yield f"{kind} in sentence {min(i, 3)} agreeing {bool(agreeing)}"
        yield f"{kind} quoted {text.quoted[i][pronoun.head]}"
        yield f"{kind} clause {sentence.deps[pronoun.clause]} {pronoun.head < pronoun.clause}"
        if kind == "es":
            yield f"es {traits.slot_of(sentence, pronoun)}"
            yield from (f"es beside {sentence.deps[c]}" for c in sentence.children[pronoun.clause])
        elif kind != "plural":
            is_feminine = pronoun.key in _FEMININE_STEMS
            yield f"people {is_feminine in self.people} {None in self.people}"
            for name, rows in (
                ("before", self.stems[max(i - 8, 0) : i]),
                ("beside", self.stems[i : i + 1]),
                ("after", self.stems[i + 1 : i + 3]),
            ):
                same = sum(row[is_feminine] for row in rows) - (name == "beside")
                other = sum(row[not is_feminine] for row in rows)
                yield f"pronouns {name} {min(same, 2)} {min(other, 2)}"

    def _describe_meant(
        self, meant: Seat, seat: Seat, form: str, weighing: Weighing, best: int, genders: list[int]
    ) -> Cues:
        mention, noun = mention_of(self.text, meant), noun_of(self.text, meant)
        sort, gender = sort_and_gender(self.text, noun) if noun else ("", "")
        slot = traits.slot_of(self.text.sentences[seat[0]], mention_of(self.text, seat))
        people = self.text.pronoun_resolver.describer.nouns.takers.get(slot, "?")[0]
        chances, row = weighing.chances[best], seat[0]
        sureness = float(chances[genders].sum() / (chances.sum() + _TINY))
        return bent("sure of gender", sureness, (0.3, 0.7, 0.9, 0.97, 1)) | flags(
            f"meant {sort} {bool(gender)}",
            f"meant {mention.is_pronoun} {mention.role} {min(row - meant[0], 3)}",
            f"meant a thing {sort in ('thing', 'place')} where people stand {people}",
            f"meant as es {form == 'es'}",
        )


def _is_generic(sentence: Sentence, pronoun: LocalMention) -> bool:
    """As in "Man packt seine Sachen" and "Jeder nimmt, was er braucht"."""
    if pronoun.key not in ("sein", "er", "ihn", "ihm"):
        return False
    return any(
        word in _GENERIC and tag in ("PIS", "PWS") and (word != "man" or pronoun.key == "sein")
        for word, tag in zip(sentence.lowers, sentence.tags, strict=True)
    )


def _is_gendered(mention: LocalMention) -> bool:
    is_singular = mention.agreement != {"Plur"}
    return mention.kind in ("personal", "possessive") and mention.key != "es" and is_singular
