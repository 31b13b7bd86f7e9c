"""Running a pipeline on a text that changes little from call to call."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Mapping
from itertools import groupby, pairwise
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...pipeline.doc_cache import reuse, sentences_of
from ...pipeline.tagger import TopoFields
from ...score.models.utterance import Utterance
from ...text.sentence import Field, Sentence, with_fields
from ...text.tidy import tidy

T = TypeVar("T")

_READ: list[Any] = ["ORTH", "SPACY", "NORM", "SENT_START"]
_WRITTEN: list[Any] = ["LEMMA", "TAG", "POS", "MORPH", "DEP", "HEAD"]
# These see a few tokens to each side and no further: four through tok2vec, and two more in the
# parser. So a sentence with the same neighbouring tokens gets the same analysis in any text.
_LOCAL = {"tok2vec", "tagger", "morphologizer", "parser", "trainable_lemmatizer", "attribute_ruler"}
_MARGIN = 8
_MOST_TOKENS = 20_000


class IncrementalPipeline:
    """Gives what `nlp(text)` gives, and analyses only the sentences at or next to a change.

    A Doc is valid until the next call.
    """

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._steps: list[Callable[[Doc], Doc]] = [
            _Tagging(component) if isinstance(component, TopoFields) else component
            for _, component in nlp.pipeline
        ]
        factories = [nlp.get_pipe_meta(name).factory for name in nlp.pipe_names]
        end = factories.index("coherence_restore") if "coherence_restore" in factories else 0
        if factories[0] == "coherence_tidy" and end and set(factories[1:end]) <= _LOCAL:
            self._steps[1:end] = [_Parsing(self._steps[1:end])]

    def __call__(self, text: str) -> Doc:
        doc = self._nlp.make_doc(text)
        self.tidied = tidy(doc)  # of the latest text
        for step in self._steps:
            doc = step(doc)
        return doc


class _Recent(Generic[T]):
    """What the latest sentences gave, up to a number of tokens."""

    def __init__(self, tokens_in: Callable[[T], int]) -> None:
        self.values: OrderedDict[Hashable, T] = OrderedDict()
        self._tokens_in, self._tokens = tokens_in, 0

    def keep(self, values: Mapping[Any, T]) -> None:
        for key, value in values.items():
            self._tokens += 0 if key in self.values else self._tokens_in(value)
            self.values[key] = value
            self.values.move_to_end(key)
        while self._tokens > _MOST_TOKENS:
            self._tokens -= self._tokens_in(self.values.popitem(last=False)[1])


class _Parse(NamedTuple):
    table: np.ndarray
    lemmas: list[str]  # a memory zone forgets the strings behind the table's hashes


class _Parsing:
    """Stands in for the base components."""

    def __init__(self, components: list[Callable[[Doc], Doc]]) -> None:
        self._components = components
        self._recent = _Recent[_Parse](lambda parse: len(parse.table))

    def __call__(self, doc: Doc) -> Doc:
        if not len(doc):
            return doc
        table, known = doc.to_array(_READ), self._recent.values
        cuts = [0, *(np.flatnonzero(table[1:, -1] == 1) + 1).tolist(), len(doc)]
        sentences = [(start, end, _context(table, start, end)) for start, end in pairwise(cuts)]
        found = {key: known[key] for *_, key in sentences if key in known}
        for is_known, run in groupby(sentences, lambda sentence: sentence[2] in known):
            if not is_known:
                found |= self._parse(doc, table, list(run))
        self._recent.keep(found)
        for lemma in {lemma for parse in found.values() for lemma in parse.lemmas}:
            doc.vocab.strings.add(lemma)
        return doc.from_array(_WRITTEN, np.vstack([found[key].table for *_, key in sentences]))

    def _parse(
        self, doc: Doc, table: np.ndarray, run: list[tuple[int, int, bytes]]
    ) -> dict[bytes, _Parse]:
        first = max(run[0][0] - _MARGIN, 0)
        rows, strings = table[first : run[-1][1] + _MARGIN].copy(), doc.vocab.strings
        rows[0, -1] = 1
        words = [strings[key] for key in rows[:, 0].tolist()]
        piece = Doc(doc.vocab, words=words, spaces=rows[:, 1].astype(bool).tolist())
        piece.from_array(_READ[2:], rows[:, 2:].copy())
        for component in self._components:
            piece = component(piece)
        written = piece.to_array(_WRITTEN)
        parts = {key: written[start - first : end - first].copy() for start, end, key in run}
        return {
            key: _Parse(part, [strings[lemma] for lemma in part[:, 0].tolist()])
            for key, part in parts.items()
        }


def _context(table: np.ndarray, start: int, end: int) -> bytes:
    first = max(start - _MARGIN, 0)
    return table[first : end + _MARGIN].tobytes() + f"{start - first} {end - first}".encode()


class _Tagging:
    """Stands in for the tagger, and hands on the utterances that it had before.

    The models remember what they derived from an utterance for as long as it lives.
    """

    def __init__(self, tagger: TopoFields) -> None:
        self._tagger = tagger
        self._recent = _Recent[Utterance](lambda utterance: len(utterance.sentence))

    def __call__(self, doc: Doc) -> Doc:
        sentences, known = _by_content(doc), self._recent.values
        new = {key: sentence for key, sentence in sentences.items() if key not in known}
        (predicted,) = self._tagger._predict([list(new.values())])
        tagged = dict(zip(new, with_fields(list(new.values()), predicted), strict=True))
        found = {key: Utterance(tagged[key]) if key in new else known[key] for key in sentences}
        self._recent.keep(found)
        fields = []
        for key, sentence in sentences.items():
            kept, tokens = found[key].sentence, sentence.tokens
            kept.tokens, kept.paragraph, kept.section = tokens, sentence.paragraph, sentence.section
            fields += [Field(f.label, tokens[f.start], tokens[f.end - 1] + 1) for f in kept.fields]
        self._tagger.set_annotations([doc], [fields])
        reuse(doc, fields, list(found.values()))
        return doc


def _by_content(doc: Doc) -> dict[Hashable, Sentence]:
    """By all that a sentence is, apart from its place. Its repetitions are numbered."""
    sentences, labels = sentences_of(doc), doc.to_array(_WRITTEN[:-1])
    keyed: dict[Hashable, Sentence] = {}
    counts: Counter[Hashable] = Counter()
    for s in sentences:
        content = *s.words, *s.heads, labels[s.tokens].tobytes(), s.kind, s.opaque
        counts[content] += 1
        keyed[content, counts[content]] = s
    return keyed
