"""Docs whose sentences were each parsed alone."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..text.segmentation import GIVEN_SENTENCES

_ATTRIBUTES: list[int | str] = ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP"]


def concatenate(parts: Sequence[Doc], vocab: Vocab) -> Doc:
    """The parts' tokens, tags and arcs in one Doc, and nothing else of them."""
    words = [token.text for part in parts for token in part]
    spaces = [bool(t.whitespace_) or t.i == len(part) - 1 for part in parts for t in part]
    for part in parts:
        if part.vocab is not vocab:
            for token in part:
                for text in (token.lemma_, token.tag_, token.dep_):
                    vocab.strings.add(text)
                vocab.morphology.add(str(token.morph))
    doc = Doc(vocab, words=words, spaces=spaces)
    doc.user_data[GIVEN_SENTENCES] = True
    return doc.from_array(_ATTRIBUTES, np.vstack([part.to_array(_ATTRIBUTES) for part in parts]))


def reparse(nlp: Language, docs: Iterable[Doc]) -> Iterator[Doc]:
    """Run `nlp` on the Docs' tokens and sentence starts alone."""

    def stripped(doc: Doc) -> Doc:
        copy = Doc(
            nlp.vocab,
            words=[token.text for token in doc],
            spaces=[bool(token.whitespace_) for token in doc],
            sent_starts=[bool(token.is_sent_start) for token in doc],
        )
        copy.user_data[GIVEN_SENTENCES] = True
        return copy

    return nlp.pipe(map(stripped, docs), batch_size=64)
