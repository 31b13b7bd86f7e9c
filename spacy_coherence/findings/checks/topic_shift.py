"""The seam where one text ends and another begins, with no heading between them."""

import random
from collections.abc import Iterator, Sequence
from math import log

import numpy as np

from ...score.models.utterance import Discourse
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Learning, Suspect
from ..injection import Damage
from ..scale import flags
from ..topics import Topics, belonging, cosine_of, cosines, nearness, points_back, topics_of

_SHORTEST_TEXT = 3
_SIDE = 10
# Of the cuts this near to each other, only the cleanest is a suspect.
_APART = 2
# Sides whose topics have a higher cosine are not worth a closer look.
_RELATED = 0.4


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    if not (topics := text.shared(topics_of)):
        return
    sides = [_sides(text, row) for row in range(len(text.sentences))]
    across = [_across(topics, *pair) for pair in sides]
    for row, (before, after) in enumerate(sides):
        is_cleanest = across[row] == min(across[max(row - _APART, 0) : row + _APART + 1])
        if not is_cleanest or across[row] > _RELATED:
            continue
        earlier, later = ({n for r in side for n in topics.nouns[r]} for side in (before, after))
        last, first = text.sentences[row - 1 : row + 1]
        is_prose = last.kind == first.kind == "prose"
        if not (earlier and later and is_prose) or points_back(text.utterances[row]):
            continue
        inside = [belonging(topics.vectors[side]) for side in (before, after)]
        shorter = min(len(before), len(after))
        substance = min(np.linalg.norm(topics.vectors[s].mean(axis=0)) for s in (before, after))
        looser, tighter = sorted(side.mean() for side in inside)
        cues = nearness(text, before, after) | {
            "sentences": log(len(text.sentences)),
            "shorter side": log(shorter),
            "shared": min(len(earlier & later) / shorter, 1),
            "substance": min(float(substance), 3),
        }
        cues |= cosines(looser=looser, tighter=tighter, edges=min(inside[0][-1], inside[1][0]))
        cues |= flags(f"paragraph={last.paragraph != first.paragraph}")
        signs = [("link", row - 1), ("link", row)]
        yield Suspect(text.whole(row), cues, related=text.whole(row - 1), signs=signs)


def _sides(text: AnalysedText, row: int) -> tuple[list[int], list[int]]:
    """The sentences before this one, and from it on, as far as no heading announces a change."""
    near = range(max(row - _SIDE, 0), min(row + _SIDE, len(text.sentences)))
    rows = [r for r in near if text.sentences[r].section == text.sentences[row].section]
    return [r for r in rows if r < row], [r for r in rows if r >= row]


def _across(topics: Topics, before: list[int], after: list[int]) -> float:
    is_long_enough = min(len(before), len(after)) >= _SHORTEST_TEXT
    return cosine_of(topics, before, after) if is_long_enough else 1.0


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
    learning=Learning(2, _inject, 0.15, 80, per_text=1, strength=1, rate=0.1, ceiling=0.8),
)
