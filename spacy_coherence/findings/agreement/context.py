"""One pronoun, with the nouns around it."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from ...entities import traits
from ...entities.mention import LocalMention
from ...entities.nouns import PEOPLE
from ...entities.traits import GENDERS
from ...text.sentence import Sentence
from .antecedents import AGREEING, Antecedent, Antecedents
from .checked import rank_of
from .forms import Genders, Pronoun, has_plural_ending

_SENTENCES_BACK, _REMEMBERED_SENTENCES = 4, 12
_MOST_BEFORE, _MOST_AFTER = 30, 6
_MOSTLY_PEOPLE = "6"  # the highest digit of `Nouns.takers`


class Context:
    """`before` has the nearest antecedent first. `marked` names those in telling places."""

    def __init__(self, antecedents: Antecedents, row: int, pronoun: Pronoun) -> None:
        self.antecedents, text = antecedents, antecedents.text
        self.text, self.row, self.pronoun = text, row, pronoun
        self.sentence = text.sentences[row]
        rank = rank_of(text, row, pronoun)
        self.mention = None if rank is None else text.utterances[row].mentions[rank]
        self.weighing = None if rank is None else text.resolution.weighings.get((row, rank))
        self.verb = _verb_above(self.sentence, pronoun.position)
        own = antecedents[row]
        cut = bisect_left(own, pronoun.position, key=lambda noun: noun.position)
        self.after = [a for a in own[cut : cut + _MOST_AFTER] if a.position != pronoun.position]
        self.before = own[max(cut - _MOST_BEFORE, 0) : cut][::-1]
        self.rows = [row] if pronoun.kind == "relative" else list(self._rows())
        for earlier in self.rows[1:]:
            if len(self.before) < _MOST_BEFORE:
                self.before += antecedents[earlier][::-1][:_MOST_BEFORE]
        self.before = [a for a in self.before if self._can_precede(a)]
        self.marked = dict(self._marked())

    def has_agreeing_neighbour(self) -> bool:
        """Most kinds take up the nearest noun, and in a rare word the lexicon may err."""
        kind, genders, otherwise = self.pronoun.kind, self.pronoun.genders, self.pronoun.otherwise
        if kind in ("personal", "possessive"):
            # These reach further, and may go by natural gender: "das Mädchen … sie".
            return "Fem" in genders and any(
                a.likely >= {"Fem", "Neut"} for a in self.before[:8] if a.sort in PEOPLE
            )
        nouns = [noun for noun in self.before if noun.is_noun]
        # The parser seldom sees the dative in "diesen" or in "eine Frau, der er half".
        is_dative = self.pronoun.word in ("diesen", "der") and any(
            noun.fit(otherwise) in AGREEING for noun in nouns[: 1 if kind == "relative" else 3]
        )
        return is_dative or any(noun.fit(genders) != "no" for noun in nouns[:1])

    def lacks_its_person(self) -> bool:
        """Mostly people do what the verb says, and the only ones around are of another gender."""
        subject = self.marked.get("sb 1 True")
        return (
            self.pronoun.kind == "personal"
            and self.pronoun.genders.isdisjoint({"Neut"})
            and self.takers[0] == _MOSTLY_PEOPLE
            and subject is not None
            and subject.sort in PEOPLE
            and all(
                a.fit(self.pronoun.genders) == "no"
                for a in (*self.people, *self.before)
                if a.sort not in ("thing", "place", "PIS")
            )
        )

    def meant(self, genders: Genders) -> Antecedent | None:
        """The likeliest antecedent of these genders."""
        nouns = [a for a in (*self.before, *self.after) if a.fit(genders) != "no"]
        if self.weighing:
            by_place = {(a.row, a.position): a for a in nouns}
            chances = self.weighing.chances[:, columns(genders)].sum(axis=1)
            for best in chances.argsort()[::-1][:3].tolist():
                i, k = self.weighing.seats[best]
                if found := by_place.get((i, self.text.utterances[i].mentions[k].head)):
                    return found
        return next((a for a in self.before if a.is_noun and a.fit(genders) in AGREEING), None)

    @cached_property
    def people(self) -> list[Antecedent]:
        rows = range(max(self.row - _REMEMBERED_SENTENCES, 0), self.row)
        found = (a for row in rows for a in self.antecedents[row][:_MOST_BEFORE])
        return [a for a in found if a.sort in PEOPLE or a.sort == "PPER"]

    @cached_property
    def verb_numbers(self) -> str:
        """Whether the clause's verb is plural, and the finite one that is nearest before."""
        sentence = self.sentence
        before = (
            i for i in range(self.pronoun.position, -1, -1) if sentence.tags[i].endswith("FIN")
        )
        return " ".join(
            str(has_plural_ending(sentence.lowers[i])) for i in (self.verb, *islice(before, 1))
        )

    @cached_property
    def slot(self) -> str:
        index = self.pronoun.position
        mention = self.mention or LocalMention(index, index, index + 1, "personal", "")
        return traits.slot_of(self.sentence, mention)

    @cached_property
    def takers(self) -> str:
        return self.text.pronoun_resolver.describer.nouns.takers.get(self.slot, "??")

    def _rows(self) -> Iterator[int]:
        """The pronoun's sentence and those before. From outside, a quotation is passed over."""
        quoted = self.text.quoted
        earlier = range(self.row - 1, max(self.row - _REMEMBERED_SENTENCES, 0) - 1, -1)
        is_outside = not quoted[self.row][self.pronoun.position]
        yield self.row
        yield from islice(
            (r for r in earlier if not (is_outside and all(quoted[r][1:-2] or [False]))),
            _SENTENCES_BACK,
        )

    def _can_precede(self, noun: Antecedent) -> bool:
        if self.pronoun.kind in ("relative", "genitive") and noun.sort in ("PPOSAT", "PPER"):
            return False
        if noun.row != self.row or self.pronoun.kind not in ("personal", "demonstrative"):
            return True
        # A pronoun is not its own clause's subject.
        is_subject = self.sentence.deps[noun.position] == "sb"
        is_near = "," not in self.sentence.words[noun.position : self.pronoun.position]
        return not (is_subject and is_near and self.sentence.heads[noun.position] == self.verb)

    def _marked(self) -> Iterator[tuple[str, Antecedent]]:
        """The nouns in the places from which an antecedent mostly comes."""
        sentence, sentences = self.sentence, self.text.sentences
        nouns = [a for a in self.before if a.is_noun or self.pronoun.kind == "relative"]
        yield from zip(("last", "second", "third", "fourth"), nouns, strict=False)
        here = {a.position: a for a in (*self.before, *self.after) if a.row == self.row}
        if nouns and nouns[0].row == self.row:
            above = (here[i] for i in _governors(sentence, nouns[0].position) if i in here)
            yield from zip(("above", "higher", "highest"), above, strict=False)
        if sentence.deps[self.verb] == "rc" and sentence.heads[self.verb] in here:
            yield "attached", here[sentence.heads[self.verb]]
        if self.pronoun.kind == "relative":
            return
        higher = _verb_above(sentence, self.verb)
        for noun in here.values():
            if sentence.deps[noun.position] == "sb" and sentence.heads[noun.position] == self.verb:
                yield "own subject", noun
            elif sentence.deps[noun.position] == "sb" and sentence.heads[noun.position] == higher:
                yield "higher subject", noun
        # Where the parse fails, the first noun of a sentence or a clause is often its subject.
        earlier = [a for a in reversed(self.before) if a.row == self.row]
        commas = (
            i for i in range(self.pronoun.position, 0, -1) if sentence.tags[i] in ("$,", "$.")
        )
        comma = next(commas, 0)
        yield from zip(["first"], earlier, strict=False)
        yield from zip(["opening"], (a for a in earlier if a.position >= comma), strict=False)
        if self.pronoun.kind == "possessive" and self.after:
            yield "owned", self.after[0]
        for noun in reversed(self.before):
            other = sentences[noun.row]
            dep, back = other.deps[noun.position], self.rows.index(noun.row)
            is_main = other.deps[_verb_above(other, noun.position)] == "ROOT"
            if dep in ("sb", "oa", "pd") and back < 3 and (is_main or back < 2):
                yield f"{dep} {back} {is_main}", noun
            if not noun.is_noun and back < 2:
                yield f"pronoun {back}", noun


def _verb_above(sentence: Sentence, index: int) -> int:
    while sentence.heads[index] != index:
        index = sentence.heads[index]
        if sentence.tags[index].endswith(("FIN", "IMP")):
            break
    return index


def _governors(sentence: Sentence, index: int) -> Iterator[int]:
    while sentence.heads[index] != index and sentence.tags[index][0] != "V":
        index = sentence.heads[index]
        yield index


def columns(genders: Genders) -> list[int]:
    return [column for column, gender in enumerate(GENDERS) if gender in genders]
