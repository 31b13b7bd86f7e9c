"""Training the shipped model of constituent order."""

from collections.abc import Iterable

from ..entities.merging import merge
from ..entities.semantics import Semantics
from ..models.unit import Text
from ..ordering.constituents.features import Problem, describe_text
from ..ordering.constituents.model import ConstituentModel, is_informative
from ..text.vectors import WordVectors
from ..weights import State


def problems_of(text: Text, semantics: Semantics) -> list[Problem]:
    entities = merge([unit.mentions for unit in text]).entities
    return list(filter(is_informative, describe_text(text, entities, semantics)))


def train_constituents(texts: Iterable[Text], vectors: WordVectors) -> State:
    semantics = Semantics(vectors)
    problems = [problem for text in texts for problem in problems_of(text, semantics)]
    return {"vectors": vectors.state, "model": ConstituentModel.fit(problems, "chains").to_state()}
