"""A text that ends in mid-sentence."""

from collections.abc import Iterator

from ..analysed import AnalysedText
from ..check import Check, Example, Suspect

_CONFIDENCES = {"plain": 0.9, "stop": 0.6}


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    for place, is_sure in text.loose("cut_off"):
        wording = "plain" if is_sure else "stop"
        yield Suspect(place, confidence=_CONFIDENCES[wording], wording=wording)


_MESSAGES = {
    "en": {
        "plain": "The text breaks off after '{words}'. Finish the sentence.",
        "stop": "The text ends after '{words}' without a full stop. Add what is missing.",
    },
    "de": {
        "plain": "Der Text bricht nach „{words}“ ab. Führen Sie den Satz zu Ende.",
        "stop": "Der Text endet nach „{words}“ ohne Punkt. Ergänzen Sie, was fehlt.",
    },
}

CHECK = Check(
    "cut_off",
    _MESSAGES,
    _suspects,
    titles={"en": "Cut off", "de": "Text bricht ab"},
    example=Example("Die Stadt saniert die Brücke. Pendler müssen damit [rechnen, dass die]"),
)
