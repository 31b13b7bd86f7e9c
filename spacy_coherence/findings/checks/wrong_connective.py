"""A causal connective where the sense is concessive, or the other way round."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from ...score.models.utterance import Discourse
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Fix, Learning, Suspect
from ..connectives import find_connectives
from ..gaps import gap_at
from ..injection import Damage, edited
from ..scale import bent, flags
from ..writing import in_case_of

_REACH = (56, 28)
_MARGINS = (-4, -1, 1, 2, 3, 4, 6)
_LOG_CHANCES = (-8, -5, -3, -1.5, -0.5, 0)


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    if text.language_model is None:
        return
    for row, sentence in enumerate(text.sentences):
        for connective in find_connectives(sentence):
            place, own = Place.of_word(row, connective.index), connective.own
            # An adverb needs the sentence that it answers, and a writer may quote anything.
            if text.quoted[row][place.start] or (connective.kind == "adverb" and not row):
                continue
            # The model expects "weil" after nearly any main clause, also where "obwohl" is right.
            if connective.kind == "conjunction" and not connective.is_causal:
                continue
            read = text.language_model.fill(gap_at(text, place, _REACH), own + connective.opposites)
            written, rival = (
                float(np.logaddexp.reduce(part)) for part in np.split(read, [len(own)])
            )
            wording = "causal" if connective.is_causal else "concessive"
            cues = bent("margin", rival - written, _MARGINS) | bent("rival", rival, _LOG_CHANCES)
            cues |= bent("sentence", len(sentence), (6, 12, 20, 35))
            fix = Fix(in_case_of(sentence.words[place.start], connective.opposites[0]))
            yield Suspect(
                place,
                cues | flags(f"kind={connective.kind} {wording}"),
                fixes=[fix],
                wording=wording,
            )


def _inject(text: AnalysedText, _: Sequence[Discourse], rng: random.Random) -> Iterator[Damage]:
    for row, sentence in enumerate(text.sentences):
        for connective in find_connectives(sentence):
            index = connective.index
            usual = connective.opposites[: 2 if connective.kind == "adverb" else 1]
            word = in_case_of(sentence.words[index], rng.choice(usual))
            yield edited(text, Place.of_word(row, index), (index, index + 1, word))


_MESSAGES = {
    "en": {
        "causal": "'{words}' gives a reason, but this reads like a contrast. Try '{fix}'.",
        "concessive": (
            "'{words}' marks a contrast, but this reads like a reason and its result. Try '{fix}'."
        ),
    },
    "de": {
        "causal": (
            "„{words}“ begründet, aber hier scheint ein Gegensatz gemeint zu sein. "
            "Versuchen Sie „{fix}“."
        ),
        "concessive": (
            "„{words}“ zeigt einen Gegensatz an, aber hier scheinen Grund und Folge "
            "gemeint zu sein. Versuchen Sie „{fix}“."
        ),
    },
}

CHECK = Check(
    "wrong_connective",
    _MESSAGES,
    _suspects,
    needs_proofreader=True,
    titles={"en": "Wrong connective", "de": "Unpassende Verknüpfung"},
    example=Example(
        "Die Herdplatte wird sehr heiß. Fassen Sie sie [trotzdem] nicht an.", ["deshalb"]
    ),
    # Writers hardly ever exchange the two, so on real drafts nearly every finding is false.
    is_default=False,
    learning=Learning(
        2, _inject, 8.0, 150, per_text=4, texts=40, strength=1.0, rate=1.0, ceiling=0.7
    ),
)
