"""Training the shipped model of constituent order."""

from collections.abc import Iterable

from ..entities.merging import merge
from ..entities.semantics import Semantics
from ..models.utterance import Discourse
from ..ordering.constituents.features import ClauseProblem, describe_text
from ..ordering.constituents.model import ConstituentModel, is_informative
from ..support.weights import State
from ..text.vectors import WordVectors


def problems_of(text: Discourse, semantics: Semantics) -> list[ClauseProblem]:
    entities = merge([utterance.mentions for utterance in text]).entities
    return list(filter(is_informative, describe_text(text, entities, semantics)))


def train_constituents(texts: Iterable[Discourse], vectors: WordVectors) -> State:
    semantics = Semantics(vectors)
    problems = [problem for text in texts for problem in problems_of(text, semantics)]
    return {"vectors": vectors.state, "model": ConstituentModel.fit(problems, "chains").to_state()}
