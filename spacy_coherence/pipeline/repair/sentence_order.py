"""Ordering sentences, and placing a new one."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from spacy.language import Language
from spacy.tokens import Doc, Span

from ...ordering import search as searching
from ...ordering.idl import Expression, Graph, check_size
from ...score.models.permutations import moved
from ...support.errors import CoherenceError
from ..coherence import assessor_of
from ..standalone import analyse_sentences


@dataclass(frozen=True)
class Order:
    """`score` is the search's objective. `exact` says that no order left out scores higher."""

    indices: list[int]
    sentences: list[str]
    score: float
    exact: bool


@dataclass(frozen=True)
class Insertion:
    """`index` is as in `list.insert`. `score` is the coherence score of the text that results."""

    index: int
    score: float | None


def order(
    nlp: Language,
    sentences: Iterable[str | Span | Doc] | Expression,
    k: int = 1,
    search: str = "auto",
    beam: int = 100,
    *,
    budget: int | None = None,
    weights: Mapping[str, float] | None = None,
) -> list[Order]:
    """The k most coherent orders of the sentences, best first.

    search: "auto" is exact where `budget` nodes suffice, and uses the beam otherwise. "astar"
        raises an error instead. "beam" keeps `beam` partial orders. "greedy" gives one order.
    weights: by model, in the place of the trained mix. `{"content": 1}` uses that model alone.
    """
    graph = Graph(sentences) if isinstance(sentences, Expression) else None
    texts = _texts(sentences.sentences if isinstance(sentences, Expression) else sentences)
    searching.check_settings(len(texts), k, search, beam, budget)
    assessor = assessor_of(nlp)
    _check_weights(weights, assessor.ordering_weights)
    if not texts:
        return [Order([], [], 0.0, True)]
    # A bag is searched in sorted order, so that ties do not fall to the order of the input.
    places = list(range(len(texts))) if graph else sorted(range(len(texts)), key=texts.__getitem__)
    terms = assessor.terms(analyse_sentences(nlp, [texts[i] for i in places]), weights)
    found, exact = searching.search(terms, graph, k=k, method=search, beam=beam, budget=budget)
    return [
        Order([places[i] for i in indices], [texts[places[i]] for i in indices], score, exact)
        for indices, score in found
    ]


def insert(
    nlp: Language, sentences: Iterable[str | Span | Doc], new: str | Span | Doc
) -> list[Insertion]:
    """Every place for `new` among the sentences, which keep their order. The best comes first."""
    texts = _texts([*_texts(sentences), new])
    assessor = assessor_of(nlp)
    utterances = analyse_sentences(nlp, texts)
    if len(utterances) == 1:
        return [Insertion(0, None)]
    orders = (
        moved(range(len(utterances)), len(utterances) - 1, index)
        for index in range(len(utterances))
    )
    scores = [assessor.assess([utterances[i] for i in indices]).score for indices in orders]
    return [Insertion(*place) for place in sorted(enumerate(scores), key=lambda place: -place[1])]


def _texts(sentences: Iterable[str | Span | Doc]) -> Sequence[str]:
    if isinstance(sentences, str | Span | Doc) or not isinstance(sentences, Iterable):
        raise CoherenceError(
            "Give a list of sentences, not one text. nlp(text)._.coherence.sentences splits a text."
        )
    items = list(islice(sentences, 100_000))
    check_size(len(items))
    for item in items:
        if not isinstance(item, str | Span | Doc):
            raise CoherenceError(f"A sentence is a string, Span or Doc, not {type(item).__name__}.")
    return [item if isinstance(item, str) else item.text for item in items]


def _check_weights(weights: Mapping[str, float] | None, known: Mapping[str, float]) -> None:
    for name, weight in (weights or {}).items():
        if name not in known:
            raise CoherenceError(f"There is no model '{name}'. Choose from: {', '.join(known)}.")
        if not 0 <= weight < math.inf:
            raise CoherenceError(
                f"The weight of '{name}' must be a number from 0 up, not {weight}."
            )
