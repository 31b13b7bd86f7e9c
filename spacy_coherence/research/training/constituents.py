"""Training the shipped model of constituent order."""

from collections.abc import Sequence

from ...entities.semantics import Semantics
from ...ordering.constituents.features import ClauseProblem, describe_text
from ...ordering.constituents.model import ConstituentModel
from ...score.models.utterance import Discourse
from ...support.checkpoints import Checkpoints
from ...support.weights import State
from ...text.vectors import WordVectors


def problems_of(text: Discourse, semantics: Semantics) -> list[ClauseProblem]:
    """Clauses with one constituent would only flatter a model."""
    return [p for p in describe_text(text, semantics) if p.clause.is_regular and len(p.items) > 1]


def train_constituents(
    texts: Sequence[Discourse], vectors: WordVectors, checkpoints: Checkpoints
) -> State:
    semantics = Semantics(vectors)
    found = checkpoints.map_each("clauses", lambda text: problems_of(text, semantics), texts, 100)
    problems = [problem for problems in found for problem in problems]
    return {"vectors": vectors.state, "model": ConstituentModel.fit(problems, "chains").to_state()}
