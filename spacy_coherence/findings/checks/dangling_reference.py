"""A word such as "dieser", "dort" or "daraufhin" that points back to what the text lacks."""

from collections.abc import Iterator

from ..analysed import AnalysedText
from ..check import Check, Example, Suspect

_CONFIDENCE = 0.6


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    for place, _ in text.loose("dangling_reference"):
        yield Suspect(place, confidence=_CONFIDENCE)


_MESSAGES = {
    "en": {"plain": "'{words}' points back to something that the text has not said. Say it first."},
    "de": {
        "plain": "„{words}“ verweist auf etwas, das im Text nicht steht. Nennen Sie es zuerst.",
    },
}

CHECK = Check(
    "dangling_reference",
    _MESSAGES,
    _suspects,
    titles={"en": "Points back to nothing", "de": "Verweis ins Leere"},
    example=Example("[Dieser Vorschlag] stieß im Rat auf Kritik. Der Rat tagt bald wieder."),
)
