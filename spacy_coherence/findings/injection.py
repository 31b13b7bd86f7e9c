"""Putting one fault into a real text, for learning the checks and for measuring them."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..score.models.utterance import Discourse, Utterance
from .analysed import AnalysedText, Place

Edit = tuple[int, int, str]  # these tokens become this word


class Damage(NamedTuple):
    """The text with the fault. `edits` are still to be made in the sentence of `place`, and
    `place` counts its tokens as they are before that."""

    utterances: list[Utterance]
    paragraphs: list[int]
    place: Place
    edits: Sequence[Edit] = ()


# From a text, and others of its source, to every way of putting the fault in.
Injector = Callable[[AnalysedText, Sequence[Discourse], random.Random], Iterator[Damage]]


def edited(text: AnalysedText, place: Place, *edits: Edit) -> Damage:
    paragraphs = [sentence.paragraph for sentence in text.sentences]
    return Damage(list(text.utterances), paragraphs, place, edits)


def is_at(damage: Damage, place: Place) -> bool:
    """Whether a place in the damaged text is that of the fault."""
    row, start, end = damage.place
    return place.sentence == row and place.start < end and start < place.end
