"""`order_constituents`: the order that the model expects in each clause."""

from dataclasses import dataclass
from functools import lru_cache

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ...entities.semantics import Semantics
from ...ordering.constituents.features import ClauseProblem, describe_text
from ...ordering.constituents.model import ConstituentModel
from ...score.models.utterance import Utterance
from ...support.errors import CoherenceError
from ...support.weights import State
from ...text.segmentation import rows_within
from ...text.sentence import read_sentences, with_fields
from ...text.vectors import WordVectors
from ..coherence import CONSTITUENTS, component_of
from ..doc_cache import fields_in, forget, utterances_of
from ..factories import LIVE_PIPELINES
from ..results.coherence import Coherence
from ..results.keys import find_record
from ..results.record import Offsets
from ..standalone import names_of
from ..stored import Companion

_SHIPPED: Companion[State] = Companion(CONSTITUENTS, dict)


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
    orders, model = [], constituent_model(doc.vocab)
    for problem in describe(read_utterances(doc), doc.vocab):
        clause, tokens = problem.clause, problem.clause.sentence.tokens
        ranges = [(clause.start, clause.end), (clause.verb, clause.verb + 1)]
        ranges += [(part.start, part.end) for part in clause.constituents]
        span, verb, *written = (doc[tokens[start] : tokens[end - 1] + 1] for start, end in ranges)
        predicted = [written[index] for index in model.predict(problem)]
        orders.append(ClauseOrder(span, verb, clause.is_main, written, predicted))
    return orders


def read_utterances(doc: Doc) -> list[Utterance]:
    """With the sentences of the Doc's result, which another release may have found elsewhere."""
    record = find_record(doc)
    result = Coherence._of(doc, record) if record else None
    fields_key = (record or {}).get("fields_key", "fields")
    utterances = utterances_of(doc, fields_key)
    stored = [list(row) for row in result._record["sentences"]] if result else None
    if stored is not None and stored != Offsets(doc).of_sentences(utterances):
        sentences = read_sentences(doc, rows_within(doc, stored))
        utterances = list(map(Utterance, with_fields(sentences, fields_in(doc, fields_key))))
    forget(doc)
    return utterances


def describe(utterances: list[Utterance], vocab: Vocab) -> list[ClauseProblem]:
    return describe_text(utterances, _semantics(vocab, _weights_for(vocab)))


def constituent_model(vocab: Vocab) -> ConstituentModel:
    return ConstituentModel(**_weights_for(vocab).model["model"])


def _weights_for(vocab: Vocab) -> Companion[State]:
    """Those of the pipeline that the vocabulary belongs to, or else the shipped ones."""
    own = (nlp for nlp in LIVE_PIPELINES if nlp.vocab is vocab and names_of(nlp, "coherence"))
    return next((component_of(nlp)._constituents for nlp in own), _SHIPPED)


@lru_cache(maxsize=1)
def _semantics(vocab: Vocab, weights: Companion[State]) -> Semantics:
    return Semantics(WordVectors(vocab, weights.model["vectors"]))
