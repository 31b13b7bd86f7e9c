"""A causal connective where the sense is concessive, or the other way round."""

import random
from collections.abc import Iterator, Sequence

from ...models.utterance import Discourse
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Fix, Learning, Probe, Suspect
from ..connectives import Connective, find_connectives
from ..injection import Damage, edited
from ..probes import gap_at
from ..writing import in_case_of

_TELLING_TAGS = ("ADV", "PTKNEG", "PIAT", "PIS", "VMFIN", "KON", "ADJD")


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    for row, sentence in enumerate(text.sentences):
        for connective in find_connectives(sentence):
            index = connective.index
            # A word speaks for one sense as much as against the other.
            sign = 1.0 if connective.is_causal else -1.0
            cues = dict.fromkeys(_neighbours(text, row, connective), sign)
            yield Suspect(
                Place.of_word(row, index),
                cues,
                fixes=[Fix(in_case_of(sentence.words[index], connective.opposites[0]))],
                wording="causal" if connective.is_causal else "concessive",
            )


def _neighbours(text: AnalysedText, row: int, connective: Connective) -> Iterator[str]:
    sentence, index, kind = text.sentences[row], connective.index, connective.kind
    yield kind
    yield f"{kind} after {sentence.lowers[index - 1] if index else ''}"
    parts = [("own", sentence, range(index + 1, len(sentence))), ("first", sentence, range(index))]
    if kind == "adverb" and row:
        parts.append(("first", text.sentences[row - 1], range(len(text.sentences[row - 1]))))
    for name, words, indices in parts:
        for i in indices:
            if words.tags[i] in _TELLING_TAGS:
                yield f"{kind == 'adverb'} {name} {words.lowers[i]}"


def _probe(text: AnalysedText, suspect: Suspect) -> Probe:
    row, index, _ = suspect.place
    sentence = text.sentences[row]
    connective = next(c for c in find_connectives(sentence) if c.index == index)
    own, rivals = (
        [in_case_of(sentence.words[index][0], word) for word in words]
        for words in (connective.own, connective.opposites)
    )
    return Probe(*gap_at(text, suspect.place, row), own, [rivals])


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
    probe=_probe,
    titles={"en": "Wrong connective", "de": "Unpassende Verknüpfung"},
    example=Example(
        ("Ich bin zur Arbeit gegangen, [weil] ich heute doch eigentlich längst Urlaub habe."),
        ["obwohl"],
        None,
    ),
    learning=Learning(1, _inject, 0.02, 120, strength=0.05, is_balanced=True),
)
