"""Sentences that begin where no mark ended the last, as after a headline that lost its line."""

import re
from collections.abc import Iterator

from ..german.wordlists import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    ENGLISH_OPENERS,
    NOMINALISED,
    OPENERS,
    POLITE,
    PREPOSITIONS,
    WORKS,
)

_OPENERS = frozenset(map(str.title, OPENERS - POLITE - ENGLISH_OPENERS - NOMINALISED - AUXILIARIES))
_OPEN_PHRASE = DETERMINERS | PREPOSITIONS | CONJUNCTIONS
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*[\w/]")
_VERB = re.compile(r"[a-zäöüß]+(?:t|te|ten)|[a-zäöü]*(?:gab|kam|ging|stand|fand|blieb|sah|lag)")
_ADJECTIVE = re.compile(r"[a-zäöüß]+(?:isch|lich|end|eigen|wahr|inner)e[nms]?")
_HEADLINE_WORDS = 6
_CLAUSE_WORDS = 9


def unmarked_starts(sentence: str) -> Iterator[int]:
    """The offsets at which `sentence` falls into several. A capital gives each away."""
    words = sentence.split(" ")
    if _OPENERS.isdisjoint(words[1:]) and "//" not in sentence and "www." not in sentence:
        return
    offset = first = 0
    for i, word in enumerate(words[:-2]):
        offset += len(word) + 1
        before = words[max(first, i - _HEADLINE_WORDS) : i + 1]
        if word and _opens(before, words[i + 1 : i + 1 + _CLAUSE_WORDS]):
            yield offset
            first = i + 1


def _opens(before: list[str], after: list[str]) -> bool:
    last, word = before[-1], after[0]
    if _ADDRESS.fullmatch(last):
        return word in _OPENERS or (word.istitle() and word.isalpha() and _is_verb(after[1]))
    if word not in _OPENERS or not (last[-1].isalpha() and all(before) and all(after)):
        return False
    if last.lower() in _OPEN_PHRASE or not before[0][0].isalnum():
        return False
    if word == "Ich" and _ADJECTIVE.fullmatch(last):
        return False  # "das lyrische Ich"
    is_short = len(before) <= _HEADLINE_WORDS and not any(w[-1] in ",:" for w in before)
    is_headline = is_short and not any(map(_is_verb, before[1:-1])) and last not in AUXILIARIES
    # "Kafkas Der Prozess" and "der Film Es geschah am Tag" name a work.
    is_introduced = last.lower().endswith(WORKS) or (last[0].isupper() and last[-1] == "s")
    is_introduced = is_introduced or (_is_verb(last) and before[0].lower() in OPENERS)
    is_article = word.lower() in DETERMINERS
    if is_article or word.lower() in PREPOSITIONS:
        has_subject = before[0].lower() in _OPEN_PHRASE and len(before) > 1
        is_apposition = has_subject and any(map(_is_verb, after[2:3])) and not last.islower()
        return (
            is_headline and not (is_introduced or is_apposition) and (is_article or not has_subject)
        )
    if last.lower().endswith(WORKS):
        return False
    return is_headline or (
        _is_verb(after[1]) and (is_short or last.islower()) and not is_introduced
    )


def _is_verb(word: str) -> bool:
    word = word.rstrip(".,")
    return word in AUXILIARIES or (word not in OPENERS and bool(_VERB.fullmatch(word)))
