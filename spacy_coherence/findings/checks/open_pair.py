"""The first half of a pair such as "zum einen … zum anderen", which nothing takes up."""

from collections.abc import Iterator
from typing import NamedTuple

from ...german.connectives import FURTHER_POINT, SECOND_POINT
from ...text.sentence import Sentence
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Suspect
from ..own_words import is_own
from ..phrases import Phrases


class _Pair(NamedTuple):
    """`reach` counts the sentences that may lie between the halves."""

    second: str
    closers: Phrases
    reach: int
    confidence: float


_SECOND_POINT, _FURTHER_POINT = Phrases(SECOND_POINT), Phrases(FURTHER_POINT)
_FAR = 30
_PAIRS = {
    "zum einen": _Pair("zum anderen", _SECOND_POINT, _FAR, 0.85),
    "einerseits": _Pair("andererseits", _SECOND_POINT, _FAR, 0.85),
    "erstens": _Pair("zweitens", _SECOND_POINT, _FAR, 0.8),
    "entweder": _Pair("oder", Phrases("oder, alternativ, bzw., bzw, beziehungsweise"), 4, 0.8),
    "sowohl": _Pair("als auch", Phrases("als, wie"), 0, 0.85),
    "weder": _Pair("noch", Phrases("noch, geschweige"), 1, 0.85),
}
_FIRST_HALVES = Phrases(", ".join(_PAIRS))
_NEAR, _OPENING = 4, 2


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    for row, sentence in enumerate(text.sentences):
        for first, start, end in _FIRST_HALVES.find(sentence):
            is_literal = first == "zum einen" and _is_article(text, sentence, end)
            place, pair = Place(row, start, end), _PAIRS[first]
            if not is_literal and is_own(text, place) and not _is_closed(text, place, pair):
                yield Suspect(place, confidence=pair.confidence, wording=first)


def _is_article(text: AnalysedText, sentence: Sentence, end: int) -> bool:
    """As in "zum einen Tor hinein": a noun follows that "zum" can go with."""
    index = next((i for i in range(end, len(sentence)) if sentence.tags[i] != "ADJA"), end - 1)
    gender = text.pronoun_resolver.describer.nouns.noun(sentence.lowers[index])[1]
    is_singular = sentence.morphs[index].get("Number") != "Plur"
    fits = gender != "Fem" if gender else not sentence.lowers[index].endswith(("e", "n", "s"))
    is_noun = sentence.tags[index] == "NN" and fits and is_singular
    return is_noun or sentence.lowers[index] == "oder"


def _is_closed(text: AnalysedText, place: Place, pair: _Pair) -> bool:
    row, _, end = place
    sentence = text.sentences[row]
    reach = pair.reach if _is_finished(sentence) else _FAR
    following = text.sentences[row + 1 : row + 1 + reach]
    if _has(pair.closers, sentence, end) or any(_has(pair.closers, s) for s in following):
        return True
    return pair.closers is _SECOND_POINT and (
        _has(_FURTHER_POINT, sentence, end)
        or any(s.kind == "item" for s in following[:1])
        or any(
            start < _OPENING or distance == 0
            for distance, later in enumerate(following[:_NEAR])
            for _, start, _ in _FURTHER_POINT.find(later)
        )
    )


def _is_finished(sentence: Sentence) -> bool:
    """One that is not may go on after a list, a formula or a listing."""
    return sentence.kind != "item" and not {".", "!", "?"}.isdisjoint(sentence.words[-2:])


def _has(phrases: Phrases, sentence: Sentence, first: int = 0) -> bool:
    return any(start >= first for _, start, _ in phrases.find(sentence))


_TEMPLATES = {
    "en": "No '{second}' follows '{{words}}'. Add the second half, or reword the first.",
    "de": (
        "Auf „{{words}}“ folgt kein „{second}“. Ergänzen Sie die zweite Hälfte, oder formulieren "
        "Sie die erste um."
    ),
}

CHECK = Check(
    "open_pair",
    {
        language: {first: template.format(second=pair.second) for first, pair in _PAIRS.items()}
        for language, template in _TEMPLATES.items()
    },
    _suspects,
    titles={"en": "Pair left open", "de": "Zweite Hälfte fehlt"},
    example=Example(
        "Der Umzug hat zwei Gründe. [Zum einen] ist die Halle zu klein. Wir ziehen im Mai um."
    ),
)
