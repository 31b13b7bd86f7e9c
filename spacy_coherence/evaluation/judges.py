"""The scorers under evaluation, behind one interface."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from thinc.api import to_numpy

from ..models.utterance import Discourse, Utterance
from ..pipeline.coherence import assessor_of
from ..results.coherence import result_of
from ..scoring.assessor import Assessor
from ..support.errors import CoherenceError

PEER = "cosine"


class Verdict(NamedTuple):
    """By model: the text's score, and its links' scores where the model has any."""

    scores: dict[str, float]
    links: dict[str, np.ndarray]


class Judge:
    """Scores sentences that were parsed alone, and redoes all the rest for each order."""

    def __init__(self, nlp: Language, models: Sequence[str] = ()) -> None:
        self.nlp = nlp
        self.assessor: Assessor = assessor_of(nlp)
        known = ["score", "link", "grid", *self.assessor.ensemble.others]
        if unknown := set(models) - {*known, PEER}:
            raise CoherenceError(
                f"There is no model '{min(unknown)}'. Choose from: {', '.join(known)}."
            )
        self.models = list(
            dict.fromkeys([*(models or known), *([PEER] if nlp.vocab.vectors.size else [])])
        )
        self._direction = lru_cache(maxsize=256)(self._sentence_direction)

    def __call__(self, utterances: Discourse) -> Verdict:
        assessment = self.assessor.assess(utterances)
        scores, links = (
            {"score": assessment.score, **assessment.scores},
            {"score": assessment.links},
        )
        if PEER in self.models:
            # TextDescriptives' first-order coherence: the cosine of neighbouring mean vectors.
            directions = np.array([self._direction(utterance) for utterance in utterances])
            links[PEER] = (directions[:-1] * directions[1:]).sum(axis=1)
            scores[PEER] = float(np.sort(links[PEER]).mean())
        return Verdict(
            {m: scores[m] for m in self.models}, {m: links[m] for m in self.models if m in links}
        )

    def _sentence_direction(self, utterance: Utterance) -> np.ndarray:
        vectors = map(self.nlp.vocab.get_vector, utterance.sentence.words)
        vector = np.array(list(map(to_numpy, vectors)), float).sum(axis=0)
        return vector / (np.linalg.norm(vector) or 1)


def score_raw(nlp: Language, texts: Sequence[str]) -> list[float]:
    """The whole pipeline on raw text. A text that gets no score counts as 0."""
    return [result_of(doc).score or 0.0 for doc in nlp.pipe(texts, batch_size=16)]
