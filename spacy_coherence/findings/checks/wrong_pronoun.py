"""A pronoun whose gender is not that of the noun that was meant."""

import random
from collections.abc import Iterator, Sequence

from ...entities.traits import GENDERS
from ...models.utterance import Discourse
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Learning, Probe, Suspect
from ..injection import Damage, edited
from ..probes import gap_at
from ..pronoun_forms import NOMINATIVE, forms_in_place_of
from ..pronouns import mention_of, noun_of, weigh_pronouns
from ..writing import in_case_of


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    for pronoun in text.shared(weigh_pronouns):
        if pronoun.fixes:
            yield Suspect(pronoun.place, pronoun.cues, fixes=pronoun.fixes, signs=pronoun.signs)


def _probe(text: AnalysedText, suspect: Suspect) -> Probe:
    related = suspect.fixes[0].related
    first = related.sentence if related else suspect.place.sentence
    rivals = [[fix.replacement] for fix in suspect.fixes]
    return Probe(*gap_at(text, suspect.place, first), text.words(suspect.place), rivals)


_SHARE_WITH_ES = 0.15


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
            yield edited(
                text, place, (place.start, place.end, in_case_of(word, rng.choice(others)))
            )


def _inject(
    text: AnalysedText, others: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    with_es = list(exchanged_pronouns(text, others, rng, with_es=True))
    is_chosen = with_es and rng.random() < _SHARE_WITH_ES
    return iter(with_es) if is_chosen else exchanged_pronouns(text, others, rng)


_MESSAGES = {
    "en": {
        "plain": "'{words}' does not fit '{related}'. If you mean that, write '{fix}'.",
    },
    "de": {
        "plain": (
            "„{words}“ passt nicht zu „{related}“. Wenn das gemeint ist, schreiben Sie „{fix}“."
        ),
    },
}

CHECK = Check(
    "wrong_pronoun",
    _MESSAGES,
    _suspects,
    probe=_probe,
    titles={"en": "Wrong pronoun", "de": "Falsches Pronomen"},
    example=Example(
        "Die Richterin fuhr nach Ulm. [Er] hielt dort einen Vortrag.", ["Sie"], "Richterin"
    ),
    learning=Learning(1, _inject, 0.55, 220),
)
