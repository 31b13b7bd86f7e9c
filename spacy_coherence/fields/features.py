"""What the tagger sees of a token: its form, its tag, its arc, and the rules' proposal."""

from array import array
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, repeat, starmap

import numpy as np
from spacy.lang.lex_attrs import word_shape

from ..text.hashing import feature_id
from ..text.sentence import Sentence
from .context import contexts
from .rules import derive_fields, is_plausible
from .scheme import to_tags

# The columns after the form's, in groups that training hides together.
TAG_COLUMNS = slice(4, 7)
PARSE_COLUMNS = slice(7, 12)


def token_features(sentence: Sentence, has_context: bool = True) -> np.ndarray:
    """Earlier weights were trained without the context."""
    fields = derive_fields(sentence)
    proposals = to_tags(fields, len(sentence))
    plausible = is_plausible(sentence, fields)
    tags, heads = sentence.tags, sentence.heads
    cases = [morph.get("Case") for morph in sentence.morphs]
    inner = [False] * (len(tags) - 1)
    directions = [(head > index) - (head < index) for index, head in enumerate(heads)]
    # Packed bytes, joined in one go, are several times quicker than rows of numbers.
    rows = zip(
        map(_form, sentence.words),
        map(_tag, tags, cases, _opened(sentence), [True, *inner], [*inner, True]),
        map(_arc, sentence.deps, map(tags.__getitem__, heads), directions),
        map(_proposal, proposals, repeat(plausible)),
        starmap(_context, contexts(sentence)) if has_context else repeat(b"", len(tags)),
        strict=True,
    )
    return np.frombuffer(b"".join(chain.from_iterable(rows)), np.uint32).reshape(len(tags), -1)


def _opened(sentence: Sentence) -> Iterator[str]:
    """The nearest verb or complementiser to the left, which no short window would show."""
    opened = ""
    for word, tag in zip(sentence.words, sentence.tags, strict=True):
        yield opened
        if tag.startswith(("V", "KOU", "PRE")):
            opened = tag
        elif word == ",":
            opened = opened.rstrip(",") + ","


def _packed(*ids: int) -> bytes:
    return array("I", ids).tobytes()


@lru_cache(maxsize=1 << 15)
def _form(word: str) -> bytes:
    lower = word.lower()
    return _packed(
        feature_id("form", 0, lower if len(lower) < 9 else lower[-5:]),
        feature_id("form", 1, lower[-2:]),
        feature_id("form", 2, lower[:2]),
        _shape(word[:3] if len(word) < 100 else word),
    )


@lru_cache(maxsize=1 << 13)
def _shape(start: str) -> int:
    return feature_id("form", 3, word_shape(start)[:3])


@lru_cache(maxsize=1 << 14)
def _tag(tag: str, case: str | None, opened: str, is_first: bool, is_last: bool) -> bytes:
    return _packed(
        feature_id("tag", tag),
        feature_id("place", case, is_first, is_last),
        feature_id("opened", opened),
    )


@lru_cache(maxsize=1 << 14)
def _arc(dep: str, head_tag: str, direction: int) -> bytes:
    return _packed(feature_id("arc", dep, direction), feature_id("head", head_tag, direction))


@lru_cache(maxsize=1 << 15)
def _context(behind: tuple, ahead: tuple) -> bytes:
    mains, closed, openers, awaits_verb, is_aside, latest, mark = behind
    first, second, third, finite = ahead
    return _packed(
        feature_id("clauses", mains, closed, openers, finite),
        feature_id("open", bool(mains), openers, awaits_verb, is_aside),
        feature_id("between", latest, mark, first),
        feature_id("ahead", first, second, third),
    )


@lru_cache(maxsize=1 << 12)
def _proposal(tag: str, plausible: bool) -> bytes:
    levels = tag.split("|")
    return _packed(
        feature_id("rule", tag),
        feature_id("inner", levels[-1], plausible),
        feature_id("outer", levels[0], len(levels), plausible),
    )
