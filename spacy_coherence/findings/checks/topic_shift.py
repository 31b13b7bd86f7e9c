"""The seam where one text ends and another begins, with no heading between them."""

import random
from collections.abc import Iterator, Sequence

from ...detectors.openers import connective_of
from ...models.utterance import Discourse
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Learning, Suspect
from ..injection import Damage
from ..scale import bent, flags
from ..topics import LOG_ODDS, link_logits, nouns_by_sentence, shared_with, standing_out

_SHORTEST_TEXT = 2
_SIDE = 10
# So few sentences are seldom two texts.
_FEW_SENTENCES, _FLOOR_IF_FEW = 5, 0.9
# Of the links this near to each other, only the likeliest seam is a suspect.
_APART = 2


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    if text.assessment is None or text.assessment.seams is None:
        return
    seams, n = text.assessment.seams, len(text.utterances)
    for row in range(_SHORTEST_TEXT, n - _SHORTEST_TEXT + 1):
        link, last, first = row - 1, text.sentences[row - 1], text.sentences[row]
        near = seams[max(link - _APART, 0) : link + _APART + 1]
        if seams[link] < near.max() or last.section != first.section:
            continue
        nouns = text.shared(nouns_by_sentence)
        before, after = nouns[max(row - _SIDE, 0) : row], nouns[row : row + _SIDE]
        shorter = min(len(before), len(after))
        cues = standing_out(seams, link) | bent("link", text.shared(link_logits)[link], LOG_ODDS)
        cues |= bent("shared", shared_with(before, after) / shorter, (0, 0.15, 0.4, 1, 2))
        cues |= flags(
            f"shorter side {shorter.bit_length()}",
            f"paragraph {last.paragraph != first.paragraph}",
            f"connective {connective_of(text.utterances[row]) is not None}",
        )
        signs = [("link", link), ("link", link + 1)]
        floor = _FLOOR_IF_FEW * (n <= _FEW_SENTENCES)
        yield Suspect(text.whole(row), cues, related=text.whole(link), signs=signs, floor=floor)


def _inject(
    text: AnalysedText, others: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """The text or its first part, and then another text. Half have no break between them."""
    for _ in range(3):
        other, n = rng.choice(others), len(text.utterances)
        if other is text.utterances:
            continue
        if rng.randrange(2):
            n, other = rng.randint(min(n, 3), n), other[: rng.randint(3, 12)]
        paragraphs = [sentence.paragraph for sentence in text.sentences[:n]]
        offset = paragraphs[-1] - other[0].sentence.paragraph + rng.randrange(2)
        paragraphs += [utterance.sentence.paragraph + offset for utterance in other]
        yield Damage(
            [*text.utterances[:n], *other], paragraphs, Place(n, 0, len(other[0].sentence))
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
    learning=Learning(1, _inject, 0.25, 40, per_text=1, is_assessed=True),
)
