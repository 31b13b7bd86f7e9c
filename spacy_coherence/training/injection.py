"""Putting one fault into a real text, for learning the checks and for measuring them."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..entities.nouns import PEOPLE
from ..entities.traits import GENDERS
from ..findings.analysed import AnalysedText, Place
from ..findings.checks.ambiguous_pronoun import people_before
from ..findings.connectives import find_connectives
from ..findings.introductions import namings
from ..findings.pronoun_forms import NOMINATIVE, forms_in_place_of
from ..findings.pronouns import mention_of, noun_of, sort_and_gender
from ..findings.tenses import main_verbs, tense_at
from ..findings.writing import in_case_of
from ..models.utterance import Discourse, Utterance

Edit = tuple[int, int, str]  # these tokens become this word
_FILLERS = ("auch", "also", "wirklich", "übrigens", "außerdem", "ja", "eben")
_SHARE_WITH_ES = 0.15
# Of the texts in the present. Those in the past can all slip, as that is the commoner fault.
_SHARE_SLIPPING_INTO_THE_PAST = 0.4


class Damage(NamedTuple):
    """The text with the fault. `edits` are still to be made in the sentence of `place`, and
    `place` counts its tokens as they are before that."""

    utterances: list[Utterance]
    paragraphs: list[int]
    place: Place
    edits: Sequence[Edit] = ()


# From a text, and others of its source, to every way of putting the fault in.
Injector = Callable[[AnalysedText, Sequence[Discourse], random.Random], Iterator[Damage]]


def _edited(text: AnalysedText, place: Place, *edits: Edit) -> Damage:
    return arranged(text, range(len(text.utterances)), place)._replace(edits=edits)


def arranged(text: AnalysedText, rows: Sequence[int], place: Place) -> Damage:
    """The paragraph breaks stay where they were."""
    paragraphs = sorted(text.sentences[row].paragraph for row in rows)
    return Damage([text.utterances[row] for row in rows], paragraphs, place)


def _inserted(text: AnalysedText, row: int, new: Utterance) -> Damage:
    utterances, paragraphs = list(text.utterances), [s.paragraph for s in text.sentences]
    utterances.insert(row, new)
    paragraphs.insert(row, paragraphs[max(row - 1, 0)])
    return Damage(utterances, paragraphs, Place(row, 0, len(new.sentence)))


def exchanged_pronouns(
    text: AnalysedText, _: Sequence[Discourse], rng: random.Random, with_es: bool = False
) -> Iterator[Damage]:
    """Masculine for feminine and back, in personal pronouns and possessives. A "sie" that is no
    subject, and "ihr" as a possessive, may also be plural."""
    for (i, k), weighing in text.resolution.weighings.items():
        sentence, pronoun = text.sentences[i], mention_of(text, (i, k))
        forms, word = forms_in_place_of(sentence, pronoun), sentence.words[pronoun.head]
        if weighing.own == [GENDERS.index("Plur")] or not forms:
            continue
        others = [form for form in forms if form not in (word.lower(), "ihnen")]
        if with_es:
            noun = noun_of(text, (i, k))
            refers = noun is not None and weighing.chances[:, weighing.own].sum() > 0.3
            others = others if word.lower() == "es" else [form for form in others if form == "es"]
            others = others if refers and forms is NOMINATIVE else []
        else:
            others = [form for form in others if "es" not in (form, word.lower())]
        if others:
            place = Place.of_word(i, pronoun.head)
            yield _edited(
                text, place, (place.start, place.end, in_case_of(word, rng.choice(others)))
            )


def _wrong_pronouns(
    text: AnalysedText, others: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    with_es = list(exchanged_pronouns(text, others, rng, with_es=True))
    is_chosen = with_es and rng.random() < _SHARE_WITH_ES
    return iter(with_es) if is_chosen else exchanged_pronouns(text, others, rng)


def _orphaned_pronouns(
    text: AnalysedText, _: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """The text loses its beginning, or the sentences that name what a pronoun stands for."""
    entities = text.resolution.merged.entities
    for i, k in text.resolution.weighings:
        pronoun, entity = mention_of(text, (i, k)), entities[i][k]
        if (
            pronoun.key == "es"
            or not forms_in_place_of(text.sentences[i], pronoun)
            or entities[i].index(entity) != k
            or noun_of(text, (i, k)) is None
            or any(
                e == entity and not m.is_pronoun
                for m, e in zip(text.utterances[i].mentions, entities[i], strict=True)
            )
        ):
            continue
        kept = [row for row in range(i) if entity not in entities[row]] * rng.randrange(2)
        rows = [*kept, *range(i, len(entities))]
        yield arranged(text, rows, Place.of_word(len(kept), pronoun.head))


def _ambiguous_pronouns(
    text: AnalysedText, _: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """Where the writer named one of two people again, a pronoun takes the place of the name."""
    for i, utterance in enumerate(text.utterances):
        for k, mention in enumerate(utterance.mentions[:2]):
            if mention.is_pronoun or utterance.sentence.deps[mention.head] != "sb":
                continue
            entity = text.resolution.merged.entities[i][k]
            is_person = sort_and_gender(text, (i, k))[0] in PEOPLE
            for gender, word in (("Masc", "er"), ("Fem", "sie")):
                people = people_before(text, (i, k), gender) if is_person else {}
                if len(people) > 1 and entity in people and "Plur" not in mention.agreement:
                    word = word if mention.start else word.title()
                    place = Place.of_word(i, mention.start)
                    yield _edited(text, place, (mention.start, mention.end, word))


def _late_introductions(
    text: AnalysedText, _: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """The sentence that introduces something moves behind the next one that mentions it."""
    for full, *others in text.shared(namings).values():
        if not full.introduces or not others or others[0].introduces:
            continue
        short, source = others[0], full.place.sentence
        row = short.place.sentence
        if short.kind != "abbreviation":
            mention = mention_of(text, (row, short.rank or 0))
            is_known = mention.determiner in ("definite", "demonstrative")
            if short.kind == "definite" and (not is_known or "Plur" in mention.agreement):
                continue
        if source < row and (short.kind != "definite" or row - source < 3):
            rows = [r for r in range(len(text.utterances)) if r != source]
            rows.insert(row + rng.choice((0, 0, 1, 2)), source)
            yield arranged(text, rows, short.place._replace(sentence=row - 1))


def exchanged_connectives(
    text: AnalysedText, _: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    for row, sentence in enumerate(text.sentences):
        for connective in find_connectives(sentence):
            index = connective.index
            usual = connective.opposites[: 2 if connective.kind == "adverb" else 1]
            word = in_case_of(sentence.words[index], rng.choice(usual))
            yield _edited(text, Place.of_word(row, index), (index, index + 1, word))


def _slipped_tenses(
    text: AnalysedText, _: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """In a run of one tense, a main verb changes, or with it the rest of its sentence."""
    verbs, may_be_present = text.shared(main_verbs), rng.random() < _SHARE_SLIPPING_INTO_THE_PAST
    for before, verb, after in zip(verbs, verbs[1:], [*verbs[2:], None], strict=False):
        tense, sentence = verb.tensed.is_past, text.sentences[verb.row]
        if verb.is_compound or before.tensed.is_past != tense or not (tense or may_be_present):
            continue
        if after is None or after.tensed.is_past == tense:
            last = len(sentence) if rng.random() < 0.6 else verb.index + 1
            edits = [
                (index, index + 1, in_case_of(sentence.words[index], tensed.other))
                for index in range(verb.index, last)
                if (tensed := tense_at(sentence, index)) and tensed.is_past == tense
            ]
            yield _edited(text, Place.of_word(verb.row, verb.index), *edits)


def _repeated_sentences(
    text: AnalysedText, _: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """A sentence stands again: as it is, with a filler, or without one of its modifiers."""
    row = rng.randrange(len(text.utterances))
    sentence = text.sentences[row]
    damage = _inserted(text, rng.randint(row + 1, len(text.utterances)), text.utterances[row])
    edits: list[Edit] = []
    for index, (tag, dep) in enumerate(zip(sentence.tags, sentence.deps, strict=True)):
        members = sentence.subtree(index) if dep in ("mo", "mnr") or tag == "ADJA" else []
        if dep == "ROOT" and tag.endswith("FIN"):
            edits += [(index, index + 1, f"{sentence.words[index]} {rng.choice(_FILLERS)}")] * 2
        elif 0 < len(members) <= 3 and members[0] > 0 and tag != "PTKNEG":
            edits.append((members[0] - 1, members[-1] + 1, sentence.words[members[0] - 1]))
    yield damage._replace(edits=[rng.choice(edits)]) if edits and rng.randrange(3) else damage


def stray_sentences(
    text: AnalysedText, others: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """A sentence of another text of the source, anywhere after the first."""
    for _ in range(3):
        other = rng.choice(others)
        if other is not text.utterances:
            yield _inserted(text, rng.randint(1, len(text.utterances)), rng.choice(other))


def _joined_texts(
    text: AnalysedText, others: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """The text or its first part, and then another text. Half have no break between them."""
    for _ in range(3):
        other, n = rng.choice(others), len(text.utterances)
        if other is text.utterances:
            continue
        if rng.randrange(2):
            n, other = rng.randint(min(n, 3), n), other[: rng.randint(3, 12)]
        paragraphs = [sentence.paragraph for sentence in text.sentences[:n]]
        offset = paragraphs[-1] - other[0].sentence.paragraph + rng.randrange(2)
        paragraphs += [utterance.sentence.paragraph + offset for utterance in other]
        yield Damage(
            [*text.utterances[:n], *other], paragraphs, Place(n, 0, len(other[0].sentence))
        )


INJECTORS: dict[str, Injector] = {
    "wrong_pronoun": _wrong_pronouns,
    "no_antecedent": _orphaned_pronouns,
    "ambiguous_pronoun": _ambiguous_pronouns,
    "not_introduced": _late_introductions,
    "wrong_connective": exchanged_connectives,
    "tense_shift": _slipped_tenses,
    "repetition": _repeated_sentences,
    "off_topic": stray_sentences,
    "topic_shift": _joined_texts,
}


# The faults that a check could mistake for its own.
LOOKALIKES = {"wrong_pronoun": "no_antecedent", "no_antecedent": "wrong_pronoun"}


def is_at(damage: Damage, place: Place) -> bool:
    """Whether a place in the damaged text is that of the fault."""
    row, start, end = damage.place
    return place.sentence == row and place.start < end and start < place.end
