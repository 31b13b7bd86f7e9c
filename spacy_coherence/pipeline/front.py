"""The front of our pipelines: the base components analyse a tidy copy of an untidy text."""

import re
from collections.abc import Callable
from itertools import pairwise

import numpy as np
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import registry

from ..errors import CoherenceError
from ..results.spans import span_at
from ..text.segmentation import GIVEN_SENTENCES, tidy_words
from ..text.tidy import TIDIED, Tidied, remember, tidy

_ORIGINAL = "spacy_coherence.original"
_COPIED: list[int | str] = ["TAG", "POS", "MORPH", "LEMMA", "NORM", "DEP", "ENT_IOB", "ENT_TYPE"]
_SURROGATE = re.compile("[\ud800-\udfff]")
_COMBINING = range(0x300, 0x370)


class TidyTokenizer(Tokenizer):
    """Cuts the given text where the tidy copy is cut. What the copy drops becomes one token."""

    def __call__(self, text: str) -> Doc:
        if broken := _SURROGATE.search(text):
            raise CoherenceError(
                f"The text has a lone surrogate at character {broken.start()}, which a Doc cannot "
                "hold. Decode it with the right encoding, or with errors='replace'."
            )
        tidied = Tidied(text)
        copy = super().__call__(tidied.text)
        doc = copy if tidied.pieces is None else self._mapped(copy, tidied, tidied.pieces)
        remember(doc, tidied)
        return doc

    def _mapped(self, copy: Doc, tidied: Tidied, pieces: list[str]) -> Doc:
        text = tidied.original
        source = np.repeat(np.arange(len(text)), list(map(len, pieces))).tolist()
        cuts = {0, len(text)}
        for start, length in copy.to_array(["IDX", "LENGTH"]).tolist():
            end = source[start + length - 1] + 1
            while end < len(text) and ord(text[end]) in _COMBINING and not pieces[end]:
                end += 1
            cuts.add(source[start])
            if not tidied.text[start].isspace():
                cuts.add(end)
        words: list[str] = []
        spaces: list[bool] = []
        for start, end in pairwise(sorted(cuts)):
            if text[start] == " " and spaces and not spaces[-1] and not words[-1].isspace():
                spaces[-1] = True
                start += 1
            if start < end:
                words.append(text[start:end])
                spaces.append(False)
        doc = Doc(self.vocab, words=words, spaces=spaces)
        for token in copy:
            if token.norm != token.lex.norm:
                span_at(doc, source[token.idx], source[token.idx] + 1)[0].norm_ = token.norm_
        return doc


def make_tidy_tokenizer() -> Callable[[Language], Tokenizer]:
    def create(nlp: Language) -> Tokenizer:
        return with_tidying(registry.tokenizers.get("spacy.Tokenizer.v1")()(nlp))

    return create


def with_tidying(tokenizer: Tokenizer) -> TidyTokenizer:
    names = ("prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match")
    return TidyTokenizer(
        tokenizer.vocab, tokenizer.rules, *(getattr(tokenizer, name) for name in names)
    )


def tidy_copy(doc: Doc) -> Doc:
    """Hand on a tidy copy in the place of `doc`, if it needs one."""
    if len(doc) > 1 and doc.has_annotation("SENT_START") and not doc.has_annotation("DEP"):
        doc.user_data[GIVEN_SENTENCES] = True
    doc.user_data[TIDIED] = True
    tidied = tidy(doc)
    if tidied.pieces is None:
        return doc
    forms = tidy_words(doc)
    kept = [i for i, form in enumerate(forms) if form.strip() or "\n" in form]
    offsets, lengths, starts = (
        doc.to_array(["IDX", "LENGTH", "SENT_START"]).astype(np.int64).T.tolist()
    )
    gaps = (tidied.between(offsets[a] + lengths[a], offsets[b]) for a, b in pairwise(kept))
    words = [forms[i].strip() or "\n\n" for i in kept]
    copy = Doc(doc.vocab, words=words, spaces=[*map(bool, gaps), False][: len(kept)])
    if kept:
        opens = [1 if 1 in starts[a + 1 : b + 1] else starts[b] for a, b in pairwise(kept)]
        copy.from_array("SENT_START", np.array([1, *opens]).astype(np.uint64))
        # The tokenizer gives abbreviations a norm of their own, and the parser reads it.
        for token, index in zip(copy, kept, strict=True):
            original = doc[index]
            if original.norm != original.lex.norm:
                token.norm_ = original.norm_
    copy.user_data[_ORIGINAL] = (doc, kept)
    return copy


def restore_original(copy: Doc) -> Doc:
    """Write the copy's analysis to the Doc that it stood in for, and hand that on."""
    if _ORIGINAL not in copy.user_data:
        return copy
    doc, kept = copy.user_data[_ORIGINAL]
    strings = doc.vocab.strings
    table = doc.to_array([*_COPIED, "HEAD"])
    # White space and markup hang on the word before them.
    hosts = np.array(kept or [0])[(np.searchsorted(kept, np.arange(len(doc))) - 1).clip(0)]
    table[:, -1] = (hosts - np.arange(len(doc))).astype(np.uint64)
    for attribute, value in (("TAG", "_SP"), ("POS", "SPACE"), ("DEP", "dep")):
        table[:, _COPIED.index(attribute)] = strings.add(value)
    table[:, _COPIED.index("LEMMA")] = doc.to_array("ORTH")
    if kept:
        places = np.array(kept)
        heads = places[copy.to_array("HEAD").astype(np.int64) + np.arange(len(copy))]
        table[places, :-1] = copy.to_array(_COPIED)
        table[places, -1] = (heads - places).astype(np.uint64)
    return doc.from_array([*_COPIED, "HEAD"], table)
