"""A stray "Sie" in a text that calls its readers "du" or "ihr"."""

from collections.abc import Iterator

from ...german.signals import FAMILIAR_ADDRESS, POLITE_ADDRESS
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Suspect
from ..own_words import own_words

# More sentences than these speak to someone else, as a model letter does.
_MOST_STRAY = 2
_CONFIDENCE = 0.75


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    places = text.shared(own_words)
    strays = {
        row: Place.of_word(row, index)
        for row, index in sorted(
            (at for w in POLITE_ADDRESS for at in places.get(w, ())), reverse=True
        )
        if _is_within_sentence(text, row, index)
    }
    if 0 < len(strays) <= _MOST_STRAY:
        familiar = [
            at for w in FAMILIAR_ADDRESS for f in (w, w.title()) for at in places.get(f, ())
        ]
        if len(familiar) >= 2 * len(strays):
            for place in strays.values():
                yield Suspect(place, confidence=_CONFIDENCE, related=Place.of_word(*min(familiar)))


def _is_within_sentence(text: AnalysedText, row: int, index: int) -> bool:
    """Only there the capital means something. It does not in a title: "das Buch Was Sie wollen"."""
    sentence = text.sentences[row]
    before = sentence.words[index - 1] if index else ""
    is_title = index > 1 and before.istitle() and sentence.tags[index - 1] not in ("NN", "NE")
    return (before.isalpha() or before == ",") and not is_title


_MESSAGES = {
    "en": {
        "plain": (
            "Elsewhere you say '{related}' to your readers. Keep to one form of address, or write "
            "'{words}' in lower case if it means someone else."
        ),
    },
    "de": {
        "plain": (
            "An anderer Stelle lautet die Anrede „{related}“. Bleiben Sie bei einer Anrede, oder "
            "schreiben Sie „{words}“ klein, wenn jemand anderes gemeint ist."
        ),
    },
}

CHECK = Check(
    "address_shift",
    _MESSAGES,
    _suspects,
    titles={"en": "Form of address changes", "de": "Wechsel der Anrede"},
    example=Example(
        "Zuerst öffnest du das Menü. Dort findest du alle Dateien. Dann klicken [Sie] auf eine.",
        [],
        "du",
    ),
)
