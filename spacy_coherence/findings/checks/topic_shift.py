"""The seam where one text ends and another begins, with no heading between them."""

from collections.abc import Iterator

from ..analysed import AnalysedText
from ..check import Check, Example, Suspect
from ..topics import DOUBTFUL, confidence_at, points_back

_SHORTEST_TEXT = 3
# Of the cuts this near to each other, only the cleanest is a suspect.
_APART = 2
# In log-odds. No untouched text of the development half gets a finding above it.
_SURELY_A_SEAM = 4.0


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    if text.assessment is None or text.assessment.seams is None:
        return
    sentences, seams = text.sentences, text.assessment.seams.tolist()
    for row in range(_SHORTEST_TEXT, len(sentences) - _SHORTEST_TEXT + 1):
        link = row - 1
        excess = seams[link] - _SURELY_A_SEAM
        if (
            excess > -DOUBTFUL
            and seams[link] == max(seams[link - _APART : link + _APART + 1])
            and sentences[row - _SHORTEST_TEXT].section == sentences[link + _SHORTEST_TEXT].section
            and sentences[link].kind == sentences[row].kind == "prose"
            and not points_back(text.utterances[row])
        ):
            yield Suspect(
                text.whole(row),
                confidence=confidence_at(excess),
                related=text.whole(link),
                signs=[("link", link), ("link", row)],
            )


_MESSAGES = {
    "en": {
        "plain": (
            "A new topic starts here without warning. Add a transition or a heading, "
            "or split the text."
        ),
    },
    "de": {
        "plain": (
            "Hier beginnt unvermittelt ein neues Thema. Fügen Sie eine Überleitung "
            "oder eine Überschrift ein, oder teilen Sie den Text."
        ),
    },
}

CHECK = Check(
    "topic_shift",
    _MESSAGES,
    _suspects,
    lang=None,
    titles={"en": "Change of topic", "de": "Themensprung"},
    example=Example(
        (
            "Marta Kessler war eine deutsche Malerin und Bildhauerin. Sie wurde 1871 "
            "als Tochter eines Uhrmachers in Görlitz geboren. Nach der Schule "
            "studierte Kessler an einer Akademie in Dresden. Dort lernte sie den "
            "Verleger Otto Brandt kennen, den sie 1899 heiratete. Das Paar zog 1905 "
            "nach München, wo Kessler ein Atelier eröffnete. In diesem Atelier "
            "entstanden ihre bekanntesten Bilder. Kessler starb 1948 nach langer "
            "Krankheit. [Ein Dieselmotor saugt reine Luft an.] Der Kolben verdichtet "
            "die Luft sehr stark. Dann spritzt eine Düse den Kraftstoff ein. Der "
            "Kraftstoff entzündet sich und treibt den Kolben an."
        ),
        [],
        "Kessler starb 1948 nach langer Krankheit.",
    ),
)
