"""`order_constituents`: the order that the model expects in each clause."""

from dataclasses import dataclass
from functools import cache, lru_cache

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from .. import weights
from ..entities.merging import merge
from ..entities.semantics import Semantics
from ..errors import CoherenceError
from ..models.utterance import Utterance
from ..ordering.constituents.features import ClauseProblem, describe_text
from ..ordering.constituents.model import ConstituentModel
from ..pipeline.doc_cache import forget, utterances_of
from ..results.keys import find_record
from ..text.vectors import WordVectors


@dataclass(frozen=True)
class ClauseOrder:
    """A finite clause's non-verbal constituents. In a main clause, the first is the Vorfeld."""

    span: Span
    verb: Span
    is_main: bool
    written: list[Span]
    predicted: list[Span]


def order_constituents(doc: Doc) -> list[ClauseOrder]:
    """For each finite clause of a German Doc with fields, in the order of their verbs."""
    if not isinstance(doc, Doc) or doc.lang_ != "de":
        raise CoherenceError(
            "order_constituents() takes a German Doc. Make one with spacy_coherence.load()(text)."
        )
    orders = []
    for problem in describe(read_utterances(doc), doc.vocab):
        clause = problem.clause
        ranges = [
            (clause.start, clause.end),
            (clause.verb, clause.verb + 1),
            *((p.start, p.end) for p in clause.constituents),
        ]
        tokens = clause.sentence.tokens
        span, verb, *written = (doc[tokens[start] : tokens[end - 1] + 1] for start, end in ranges)
        predicted = [written[index] for index in shipped_model().predict(problem)]
        orders.append(ClauseOrder(span, verb, clause.is_main, written, predicted))
    return orders


def read_utterances(doc: Doc) -> list[Utterance]:
    utterances = utterances_of(doc, (find_record(doc) or {}).get("fields_key", "fields"))
    forget(doc)
    return utterances


def describe(utterances: list[Utterance], vocab: Vocab) -> list[ClauseProblem]:
    return describe_text(
        utterances,
        merge([utterance.mentions for utterance in utterances]).entities,
        _semantics(vocab),
    )


@cache
def shipped_model() -> ConstituentModel:
    return ConstituentModel(**_shipped()["model"])


@cache
def _shipped() -> weights.State:
    return weights.read(weights.SHIPPED / "constituents.zip")


@lru_cache(maxsize=1)
def _semantics(vocab: Vocab) -> Semantics:
    return Semantics(WordVectors(vocab, _shipped()["vectors"]))
