"""Training data for the tagger without a treebank: fields by rule, where parsers agree."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from ...fields.rules import derive_fields, is_plausible
from ...findings.writing import spaces_after
from ...text.segmentation import GIVEN_SENTENCES, as_one_sentence
from ...text.sentence import Field, read_sentences
from ...training.reparsing import concatenate, reparse
from .built_sentences import Builder

_SENTENCES_PER_DOC = 10
_BUILT_SHARE = 1.0  # attempts for each sure sentence, of which about half succeed


def label_by_rule(
    passages: Iterable[Doc], base: Language, teacher: Language, referee: Language
) -> Iterator[Doc]:
    """Docs of the sentences that get a trustworthy analysis, and of new ones that are built from
    them. All have the parse of `base`, as the passages do.

    An analysis is trusted if two of the three parses yield it, or if it is the only plausible one.
    The referee parses only where the passage's own parse and the teacher's disagree.
    """
    sentences = (sentence.as_doc() for passage in passages for sentence in passage.sents)
    for docs in minibatch(sentences, 2000):
        votes = [
            [_analysis(doc), _analysis(other)]
            for doc, other in zip(docs, reparse(teacher, docs), strict=True)
        ]
        disputed = [index for index, (own, other) in enumerate(votes) if own != other]
        for index, third in zip(
            disputed, reparse(referee, [docs[i] for i in disputed]), strict=True
        ):
            votes[index].append(_analysis(third))
        verdicts = [(doc, _verdict(analyses)) for doc, analyses in zip(docs, votes, strict=True)]
        trusted = [(doc, fields) for doc, fields in verdicts if fields is not None]
        rng = random.Random(len(trusted))
        sure = [
            replace(read_sentences(doc)[0], fields=own)
            for doc, (own, other, *_) in zip(docs, votes, strict=True)
            if own and own == other
        ]
        built = list(Builder(sure, rng).build(int(_BUILT_SHARE * len(sure))))
        unparsed = (as_one_sentence(Doc(base.vocab, w, spaces_after(w))) for w, _ in built)
        trusted += zip(base.pipe(unparsed, batch_size=64), (f for _, f in built), strict=True)
        rng.shuffle(trusted)
        yield from map(_join, minibatch(trusted, _SENTENCES_PER_DOC))


def _join(sentences: list[tuple[Doc, list[Field]]]) -> Doc:
    joined = concatenate([doc for doc, _ in sentences], sentences[0][0].vocab)
    offsets = accumulate((len(doc) for doc, _ in sentences), initial=0)
    joined.spans["fields"] = [
        Span(joined, offset + start, offset + end, label)
        for offset, (_, fields) in zip(offsets, sentences, strict=False)
        for label, start, end in fields
    ]
    return joined


def _analysis(doc: Doc) -> list[Field] | None:
    doc.user_data[GIVEN_SENTENCES] = True
    sentences = read_sentences(doc)
    if len(sentences) != 1 or len(sentences[0]) != len(doc):
        return None
    fields = derive_fields(sentences[0])
    # Edited prose has a verb: a long sentence without fields is one whose verb was missed.
    return fields if is_plausible(sentences[0], fields) and (fields or len(doc) < 8) else None


def _verdict(analyses: Sequence[list[Field] | None]) -> list[Field] | None:
    plausible = [fields for fields in analyses if fields is not None]
    return next((f for f in plausible if plausible.count(f) > 1 or len(plausible) == 1), None)
