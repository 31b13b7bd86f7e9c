"""A finite verb's tense, and the same verb in the other one."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from .strong_verbs import LIKE_THIRD_PERSON, LOOKALIKES, STRONG_VERBS

_PREFIXES = re.compile(
    r"(?:ab|an|auf|aus|bei|dar|ein|fest|fort|her|hin|los|mit|nach|statt|teil|vor|weg|weiter|zu"
    r"|zurück|zusammen|heraus|hervor|hinzu)?"
    r"(?:be|ge|er|ver|zer|ent|emp|miss|über|unter|um|durch|wider|wieder|hinter|voll)?"
)
_NEEDS_E = re.compile(r"(?:[dt]|(?:[^aeiouäöülrmnh]|ch)[mn])$")
_LONGEST_PREFIX = 12

Persons = tuple[str, str, str]  # "ich …", "er …", "wir …" or "sie …"


class Tensed(NamedTuple):
    infinitive: str
    is_past: bool
    other: str  # the form in the other tense


@lru_cache(maxsize=1 << 14)
def tense_of(word: str, lemma: str, is_speaker: bool) -> Tensed | None:
    """For a verb in lower case, whose subject is "ich" if `is_speaker`. None for a subjunctive,
    the second person, and any form that is not understood."""
    for infinitive, present, past in _paradigms(word, lemma):
        for person in (0,) if is_speaker else (1, 2):
            if word in (present[person], past[person]):
                is_past = word == past[person]
                return Tensed(infinitive, is_past, (past, present)[is_past][person])
    return None


def _paradigms(word: str, lemma: str) -> Iterator[tuple[str, Persons, Persons]]:
    for cut in range(min(len(word), _LONGEST_PREFIX)) if not word.startswith(LOOKALIKES) else ():
        prefix = word[:cut]
        if (strong := _strong().get(word[cut:])) and _PREFIXES.fullmatch(prefix):
            infinitive, present, past = strong
            yield prefix + infinitive, _prefixed(prefix, present), _prefixed(prefix, past)
            return
    if lemma.endswith("n") and lemma not in _strong():
        stem = lemma.removesuffix("n").removesuffix("e")
        third = stem + ("et" if _NEEDS_E.search(stem) else "t")
        yield lemma, (f"{stem}e", third, lemma), (f"{third}e", f"{third}e", f"{third}en")


def _prefixed(prefix: str, forms: Persons) -> Persons:
    return prefix + forms[0], prefix + forms[1], prefix + forms[2]


@cache
def _strong() -> dict[str, tuple[str, Persons, Persons]]:
    found: dict[str, tuple[str, Persons, Persons]] = {}
    for infinitive, third, past in map(str.split, STRONG_VERBS.split(",")):
        first = infinitive.removesuffix("n").removesuffix("e") + "e"
        present = (third if infinitive in LIKE_THIRD_PERSON else first, third, infinitive)
        present = ("bin", "ist", "sind") if infinitive == "sein" else present
        pasts = (past, past, past + ("n" if past.endswith("e") else "en"))
        found |= dict.fromkeys((infinitive, *present, *pasts), (infinitive, present, pasts))
    return found
