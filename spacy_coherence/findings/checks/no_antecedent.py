"""A third-person pronoun with no noun to refer to."""

import random
from collections.abc import Iterator, Sequence

from ...models.utterance import Discourse
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Learning, Suspect
from ..injection import Damage, arranged
from ..pronoun_forms import forms_in_place_of
from ..pronouns import mention_of, noun_of, weigh_pronouns


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    # Where the chains are the user's, a pronoun that they tie to a noun has one.
    tied = {
        entity
        for utterance, row in zip(text.utterances, text.merged.entities, strict=True)
        for mention, entity in zip(utterance.mentions, row, strict=True)
        if not mention.is_pronoun
    }
    open_seats = set(text.resolution.merged.unresolved)
    for pronoun in text.shared(weigh_pronouns):
        i, k = pronoun.seat
        is_given = pronoun.seat in open_seats and text.merged.entities[i][k] in tied
        # "es" often stands for a whole statement.
        if mention_of(text, pronoun.seat).key != "es" and not (
            is_given or _announces(text, pronoun.place)
        ):
            yield Suspect(pronoun.place, pronoun.cues, signs=pronoun.signs)


def _announces(text: AnalysedText, place: Place) -> bool:
    """As in "Jeder kennt ihn: den Kulturschock"."""
    sentence = text.sentences[place.sentence]
    marks = [
        i for i in range(place.end, len(sentence)) if sentence.words[i] in (":", "–", "-", ",")
    ]
    rest = sentence.tags[marks[0] + 1 :] if marks else []
    return rest[:1] in (["ART"], ["PDAT"]) and not any(tag.endswith("FIN") for tag in rest)


def _inject(text: AnalysedText, _: Sequence[Discourse], rng: random.Random) -> Iterator[Damage]:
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


_MESSAGES = {
    "en": {
        "plain": ("It is unclear who or what '{words}' stands for. Name them here or just before."),
    },
    "de": {
        "plain": (
            "Es bleibt unklar, wofür „{words}“ steht. Nennen Sie die Person oder "
            "Sache hier oder kurz davor."
        ),
    },
}

CHECK = Check(
    "no_antecedent",
    _MESSAGES,
    _suspects,
    titles={"en": "Nothing to refer to", "de": "Bezug fehlt"},
    example=Example("[Er] kaufte am Morgen ein Brot. Das Brot war noch warm.", [], None),
    learning=Learning(1, _inject, 0.45, 150),
)
