"""A sentence as plain lists, which is all that the models ever see of a Doc."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from spacy.symbols import PUNCT
from spacy.tokens import Doc

from ..support.errors import CoherenceError
from .blocks import Kind
from .encoding import Encoding
from .segmentation import Row, find_rows, opaque_tokens

_NEEDED = {"TAG": "tagger", "MORPH": "morphologizer", "LEMMA": "lemmatizer", "DEP": "parser"}
_ATTRIBUTES: list[int | str] = ["LEMMA", "TAG", "POS", "DEP", "MORPH"]


class Field(NamedTuple):
    label: str
    start: int
    end: int


@dataclass
class Sentence:
    """Indices count within the sentence; a root is its own head. `tokens` index the Doc.

    `kind` is that of its block. The `opaque` words are made up: each stands for a formula, a piece
    of code or the like, so nothing is known of it, and it must not be flagged or replaced.
    """

    words: list[str]
    lemmas: list[str]
    tags: list[str]
    pos: list[str]
    deps: list[str]
    heads: list[int]
    morphs: list[Mapping[str, str]]
    tokens: list[int]
    fields: list[Field] = field(default_factory=list)
    paragraph: int = 0
    section: int = 0
    lang: str = "de"
    encoding: Encoding | None = field(default=None, compare=False, repr=False)
    kind: Kind = "prose"
    opaque: frozenset[int] = frozenset()

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def lowers(self) -> list[str]:
        return [word.lower() for word in self.words]

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.words]
        for index, head in enumerate(self.heads):
            if head != index:
                children[head].append(index)
        return children

    @cached_property
    def innermost(self) -> list[Field | None]:
        """Each token's innermost field. `fields` is sorted outermost first."""
        innermost: list[Field | None] = [None] * len(self)
        for span in self.fields:
            innermost[span.start : span.end] = [span] * (span.end - span.start)
        return innermost

    def subtree(self, index: int) -> list[int]:
        members = [index]
        for member in members:
            members += self.children[member]
        return sorted(members)


def read_sentences(doc: Doc, rows: Sequence[Row] | None = None) -> list[Sentence]:
    """The sentences of a parsed Doc, as yet without fields."""
    rows = find_rows(doc) if rows is None else rows
    if not rows:
        return []
    table = doc.to_array(_ATTRIBUTES)
    _require_annotation(doc, table[[token for row in rows for token in row.tokens]])
    hashes, places = np.unique(table, return_inverse=True)
    strings = list(map(doc.vocab.strings.__getitem__, hashes.tolist()))
    names = np.array(strings, object)[places.reshape(table.shape)]
    distances = doc.to_array("HEAD").astype("int64").tolist()
    opaque = opaque_tokens(doc)
    sentences = []
    for row in rows:
        local = {token: index for index, token in enumerate(row.tokens)}
        lemmas, tags, pos, deps, morphs = names[row.tokens].T.tolist()
        heads = [local.get(token + distances[token], index) for token, index in local.items()]
        parsed_morphs = list(map(parse_morph, morphs))
        sentence = Sentence(row.words, lemmas, tags, pos, deps, heads, parsed_morphs, row.tokens)
        sentence.paragraph, sentence.section, sentence.lang = row.paragraph, row.section, doc.lang_
        sentence.kind = row.kind
        if opaque:
            sentence.opaque = frozenset(local[token] for token in opaque.intersection(local))
        sentences.append(sentence)
    return sentences


@lru_cache(maxsize=4096)
def parse_morph(features: str) -> Mapping[str, str]:
    return dict(pair.split("=", 1) for pair in features.split("|") if "=" in pair)


def _require_annotation(doc: Doc, words: np.ndarray) -> None:
    """`words` has the attributes of the words alone, since a rule may tag white space."""
    column = dict(zip(_ATTRIBUTES, words.T, strict=True))
    missing = [pipe for attribute, pipe in _NEEDED.items() if not column[attribute].any()]
    # Without their shared layer the base's components run on zeros, and call every token both a
    # noun and a punctuation mark.
    if (column["TAG"] == doc.vocab.strings["NN"]).all() and (column["POS"] == PUNCT).all():
        missing.append("tok2vec")
    if missing:
        raise CoherenceError(
            f"The Doc lacks the output of: {', '.join(missing)}. Use spacy_coherence.load(), or "
            "add the component at the end of a pipeline such as "
            "de_core_news_md, with those enabled."
        )


def with_fields(sentences: Sequence[Sentence], fields: Iterable[Field]) -> list[Sentence]:
    """Copies that hold the given fields, whose indices are those of the Doc."""
    # Unlike `replace`, this keeps what has been derived from the words and the parse.
    copies = list(map(copy, sentences))
    for sentence in copies:
        sentence.fields = []
        vars(sentence).pop("innermost", None)
    firsts = [sentence.tokens[0] for sentence in sentences]
    for label, start, end in sorted(fields, key=lambda span: (span.start, -span.end)):
        for sentence in copies[max(bisect_right(firsts, start) - 1, 0) : bisect_left(firsts, end)]:
            first, last = bisect_left(sentence.tokens, start), bisect_left(sentence.tokens, end)
            if first < last:
                sentence.fields.append(Field(label, first, last))
    return copies
