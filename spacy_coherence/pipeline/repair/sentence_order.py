"""Ordering sentences, and placing a new one."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from spacy.language import Language
from spacy.tokens import Doc, Span

from ...ordering import search as searching
from ...ordering.idl import Expression, Graph, check_size
from ...score.reader.reader import Reader
from ...support.errors import CoherenceError
from ...text.boundaries import split_sentences
from ...text.lines import is_finished
from ...text.segmentation import find_rows
from ...text.tidy import tidy
from ..coherence import assessor_of
from ..standalone import analyse_sentences, parse_alone

_OPENS_MARKUP = "`~$-+<"
# The reader chooses among so many orders. Of a longer bag, the best ones hardly differ.
_ORDERS_TO_READ, _LONGEST_TO_READ = 6, 12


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

    With the defaults of both, `de_trf` reads the best orders of a short list whole, and puts
    its choice first.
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
    bag = analyse_sentences(nlp, [texts[i] for i in places])
    is_plain = search == "auto" and weights is None and graph is None
    is_read = is_plain and isinstance(assessor.reader, Reader) and 1 < len(bag) <= _LONGEST_TO_READ
    terms, count = assessor.terms(bag, weights), max(k, _ORDERS_TO_READ) if is_read else k
    found, exact = searching.search(terms, graph, k=count, method=search, beam=beam, budget=budget)
    if is_read:
        odds = [assessor.log_odds([bag[i] for i in own]) for own, _ in found[:_ORDERS_TO_READ]]
        choice = odds.index(max(odds))
        found, exact = [found.pop(choice), *found][:k], exact and choice == 0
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
    *old, last = utterances
    scores = [assessor.assess([*old[:i], last, *old[i:]]).score for i in range(len(utterances))]
    return [Insertion(*place) for place in sorted(enumerate(scores), key=lambda place: -place[1])]


def sentences_in(nlp: Language, text: str) -> list[str]:
    """Of a text with one on each line, or of running text. Those that are not scored count too."""
    tidied = tidy(doc := nlp.make_doc(text))
    # What only its words show to be a caption or the like may be meant as a sentence.
    apart = [
        block
        for block in (() if tidied.layout.is_latex else tidied.layout.unscored)
        if block.kind != "table" and text[block.start] not in _OPENS_MARKUP
    ]
    lines = [text[a:b] for a, b in sorted(r for b in (*tidied.blocks, *apart) for r in b.lines)]
    is_list = len(set(map(is_finished, lines))) == 1 and not any(
        len(split_sentences(line)) > 1 or (not is_finished(line) and following[0].islower())
        for line, following in pairwise([*lines, "."])
    )
    if not is_list:
        rows = find_rows(next(parse_alone(nlp, [doc])))
        found = [(doc[r.tokens[0]].idx, doc[r.tokens[0] : r.tokens[-1] + 1].text) for r in rows]
        found += [(b.start, s) for b in apart for s in split_sentences(text[b.start : b.end])]
        found += [
            (start, text[start:end])
            for block, ranges in zip(tidied.blocks, tidied.sentences, strict=True)
            for start, end in ranges
            if block.is_heading
            or tidied.is_foreign(start, doc.lang_)
            or not tidied.between(start, end)  # it is too long, which `order` will say
        ]
        lines = [sentence for _, sentence in sorted(found, key=lambda pair: pair[0])]
    return [" ".join(line.split()) for line in lines if any(map(str.isalnum, line))]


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
