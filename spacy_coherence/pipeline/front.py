"""The front of our pipelines: the base components analyse a tidy copy of an untidy text."""

import re
from collections.abc import Callable
from itertools import chain, pairwise

import numpy as np
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import registry

from ..support.errors import CoherenceError
from ..text.segmentation import GIVEN_SENTENCES, first_tokens, token_ranges
from ..text.tidy import TIDIED, Tidied, remember, tidy
from .results.spans import span_at
from .stand_in import StandIn, own_norms

# None of spaCy's German or English rules cuts one, and trying them all is slow.
PLAIN_WORD = re.compile(r"[A-ZÄÖÜ]?[a-zäöüß]+\Z")

_STAND_IN = "spacy_coherence.stand_in"
_WORD = re.compile(r"\S+")
# spaCy's 10,000 are used up after a hundred texts. Later words go through its rules every time.
_CACHED_WORDS = 100_000
_SURROGATE = re.compile("[\ud800-\udfff]")


class TidyTokenizer(Tokenizer):
    """Cuts the given text where the tidy copy is cut. Markup that it drops becomes one token."""

    def __call__(self, text: str) -> Doc:
        if broken := _SURROGATE.search(text):
            raise CoherenceError(
                f"The text has a lone surrogate at character {broken.start()}, which a Doc cannot "
                "hold. Decode it with the right encoding, or with errors='replace'."
            )
        tidied = Tidied(text)
        copy = super().__call__(tidied.text)
        doc = self._mapped(copy, tidied) if tidied.is_changed else copy
        remember(doc, tidied)
        return doc

    def _mapped(self, copy: Doc, tidied: Tidied) -> Doc:
        text = tidied.original
        starts, ends = token_ranges(copy)
        is_word = ~copy.to_array("IS_SPACE").astype(bool)
        firsts = tidied.backwards(starts)
        cuts = {0, len(text), *firsts.tolist(), *tidied.ends_backwards(ends[is_word]).tolist()}
        # A warning's span is of whole tokens, and must not take in all the markup around its place.
        places = [*(comment[:2] for comment in tidied.layout.directives), *_unread_words(tidied)]
        edges = np.array(places, int).ravel()
        cuts.update(edges[tidied.ends_backwards(tidied.forwards(edges)) <= edges].tolist())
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
        for index in own_norms(copy):
            start = int(firsts[index])
            span_at(doc, start, start + 1)[0].norm_ = copy[index].norm_
        return doc


def _unread_words(tidied: Tidied) -> list[tuple[int, int]]:
    """Those of tables, listings and all else between the blocks, where a segment may begin."""
    text, edges = (
        tidied.original,
        (at for block in tidied.blocks for at in (block.start, block.end)),
    )
    bounds = [0, *edges, len(text)]
    gaps = [*zip(bounds[::2], bounds[1::2], strict=True), *tidied.skipped]
    return [word.span() for start, end in gaps for word in _WORD.finditer(text, start, end)]


def make_tidy_tokenizer() -> Callable[[Language], Tokenizer]:
    def create(nlp: Language) -> Tokenizer:
        tokenizer = with_tidying(registry.tokenizers.get("spacy.Tokenizer.v1")()(nlp))
        tokenizer.token_match = PLAIN_WORD.match
        return tokenizer

    return create


def with_tidying(tokenizer: Tokenizer) -> TidyTokenizer:
    names = ("prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match")
    rules = (getattr(tokenizer, name) for name in names)
    return TidyTokenizer(tokenizer.vocab, tokenizer.rules, *rules, max_cache_size=_CACHED_WORDS)


def tidy_copy(doc: Doc, mark_sentences: bool) -> Doc:
    """Mark the sentences for the parser, and hand on a tidy copy if `doc` needs one."""
    is_parsed = doc.has_annotation("DEP")
    if len(doc) > 1 and doc.has_annotation("SENT_START") and not is_parsed:
        doc.user_data[GIVEN_SENTENCES] = True
    doc.user_data[TIDIED] = True
    tidied = tidy(doc)
    stand_in = StandIn(doc) if tidied.is_changed else None
    copy = stand_in.make_copy() if stand_in else doc
    if mark_sentences and not is_parsed and not doc.user_data.get(GIVEN_SENTENCES):
        ends = token_ranges(doc)[1]
        _mark_sentences(copy, first_tokens(tidied, ends[stand_in.kept] if stand_in else ends))
    if stand_in:
        copy.user_data[_STAND_IN] = stand_in
    return copy


def restore_original(copy: Doc) -> Doc:
    """Write the copy's analysis to the Doc that it stood in for, and hand that on."""
    stand_in = copy.user_data.pop(_STAND_IN, None)
    return stand_in.restore(copy) if stand_in else copy


def _mark_sentences(doc: Doc, firsts: list[list[int]]) -> None:
    """After a colon the parser is free: its treebank often starts a new tree there."""
    if not len(doc):
        return
    starts = np.full(len(doc) + 1, -1, dtype=np.int64)
    marks = {doc.vocab.strings[mark]: mark for mark in ":;()."}
    is_aside = False
    for index, word in enumerate(doc.to_array("ORTH").tolist()):
        if mark := marks.get(word):
            is_aside = mark == "(" or (is_aside and mark in ":;")
            starts[index + 1] = 0 if mark in ":;" and not is_aside else -1
    starts[[0, *chain.from_iterable(firsts)]] = 1
    doc.from_array("SENT_START", starts[:-1].astype(np.uint64))
