"""What the checks read: a text with all that the components found in it."""

from dataclasses import dataclass
from typing import NamedTuple

from ..entities.merging import Merged
from ..models.utterance import Discourse
from ..scoring.assessor import Assessment


class Place(NamedTuple):
    """`start` and `end` are token indices within the sentence."""

    sentence: int
    start: int
    end: int


@dataclass
class AnalysedText:
    """`assessment` is None for a single sentence, and without weights."""

    utterances: Discourse
    merged: Merged
    assessment: Assessment | None = None

    def words(self, place: Place) -> list[str]:
        return self.utterances[place.sentence].sentence.words[place.start : place.end]
