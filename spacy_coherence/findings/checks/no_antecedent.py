"""A third-person pronoun with no noun to refer to."""

from collections.abc import Iterator

from ..analysed import AnalysedText
from ..check import Check, Example, Suspect

_CONFIDENCE = 0.6


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    for place, _ in text.loose("no_antecedent"):
        yield Suspect(place, confidence=_CONFIDENCE)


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
)
