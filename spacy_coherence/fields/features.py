"""What the tagger sees of a token: its form, its tag, its arc, and the rules' proposal."""

from functools import lru_cache

import numpy as np
from spacy.lang.lex_attrs import word_shape

from ..text.hashing import feature_id
from ..text.sentence import Sentence
from .rules import derive_fields, is_plausible
from .scheme import to_tags

# The columns of the feature array, in groups that training hides together.
FORM_COLUMNS = slice(0, 4)
TAG_COLUMNS = slice(4, 7)
PARSE_COLUMNS = slice(7, 12)


def token_features(sentence: Sentence) -> np.ndarray:
    fields = derive_fields(sentence)
    proposals = to_tags(fields, len(sentence))
    plausible = is_plausible(sentence, fields)
    tags = sentence.tags
    rows = []
    # The nearest verb or complementiser to the left, which no short window would show.
    opened = ""
    for index, word in enumerate(sentence.words):
        tag, head = tags[index], sentence.heads[index]
        rows.append(
            _form(word)
            + _tag(
                tag, sentence.morphs[index].get("Case"), opened, index == 0, index == len(tags) - 1
            )
            + _arc(sentence.deps[index], tags[head], (head > index) - (head < index))
            + _proposal(proposals[index], plausible)
        )
        if tag[:1] == "V" or tag[:3] in ("KOU", "PRE"):
            opened = tag
        elif word == ",":
            opened = opened.rstrip(",") + ","
    return np.array(rows, dtype=np.uint32)


@lru_cache(maxsize=1 << 15)
def _form(word: str) -> tuple[int, ...]:
    lower = word.lower()
    parts = (lower if len(lower) < 9 else lower[-5:], lower[-2:], lower[:2], word_shape(word)[:3])
    return tuple(feature_id("form", index, part) for index, part in enumerate(parts))


@lru_cache(maxsize=1 << 14)
def _tag(tag: str, case: str | None, opened: str, is_first: bool, is_last: bool) -> tuple[int, ...]:
    return (
        feature_id("tag", tag),
        feature_id("place", case, is_first, is_last),
        feature_id("opened", opened),
    )


@lru_cache(maxsize=1 << 14)
def _arc(dep: str, head_tag: str, direction: int) -> tuple[int, ...]:
    return feature_id("arc", dep, direction), feature_id("head", head_tag, direction)


@lru_cache(maxsize=1 << 12)
def _proposal(tag: str, plausible: bool) -> tuple[int, ...]:
    levels = tag.split("|")
    return (
        feature_id("rule", tag),
        feature_id("inner", levels[-1], plausible),
        feature_id("outer", levels[0], len(levels), plausible),
    )
