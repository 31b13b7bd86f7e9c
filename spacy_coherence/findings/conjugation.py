"""A finite verb's tense, and the same verb in the other one.

Strong verbs come from a list. Any other reading of a word counts only if its forms are attested.
"""

import re
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ..german.strong_verbs import ALSO_WEAK, LIKE_THIRD_PERSON, ONLY_WEAK, STRONG_VERBS

_NEEDS_E = re.compile(r"(?:[dt]|(?:[^aeiouäöülrmnh]|ch)[mn])$")
_VOWEL = re.compile("[aeiouäöü]")
_WEAK_ENDINGS = ("eten", "ete", "ten", "te", "et", "en", "t", "e", "n")
_LONGEST_PREFIX = 12

Persons = tuple[str, str, str]  # "ich …", "er …", "wir …" or "sie …"


class _Paradigm(NamedTuple):
    infinitive: str
    present: Persons
    past: Persons


class Tensed(NamedTuple):
    infinitive: str
    is_past: bool
    other: str | None  # the form in the other tense, if it is certain


@lru_cache(maxsize=1 << 12)
def tense_of(word: str, is_speaker: bool, attested: Container[str]) -> Tensed | None:
    """For a verb in lower case, whose subject is "ich" if `is_speaker`. None for a subjunctive,
    the second person, and a form that is unknown or may be of either tense."""
    readings = [
        Tensed(infinitive, is_past, (past, present)[is_past][person])
        for infinitive, present, past in _paradigms(word, attested)
        for person in ((0,) if is_speaker else (1, 2))
        for is_past in (False, True)
        if word == (present, past)[is_past][person]
    ]
    if len({reading.is_past for reading in readings}) != 1:
        return None
    other, *rivals = {reading.other for reading in readings}
    is_certain = not rivals and (other in _strong() or other in attested)
    return readings[0]._replace(other=other if is_certain else None)


def _paradigms(word: str, attested: Container[str]) -> Iterator[_Paradigm]:
    """People also write "gehte", so an attested weak form does not make a strong verb weak."""

    def is_attested(verb: _Paradigm) -> bool:
        is_past_known = verb.past[1] in attested or verb.past[2] in attested
        return is_past_known and verb.infinitive in attested and verb.present[1] in attested

    listed = _strong().get(word)
    strong = listed or next(filter(is_attested, _with_prefix(word)), None)
    if strong:
        yield strong
    for weak in _weak(word):
        is_same = strong and weak.infinitive == strong.infinitive
        is_strong = listed or is_same or weak.infinitive in _strong()
        may_be_weak = not is_strong or weak.infinitive.endswith(ALSO_WEAK)
        if may_be_weak and (is_same or is_attested(weak)):
            yield weak


def _with_prefix(word: str) -> Iterator[_Paradigm]:
    for cut in range(2, min(len(word), _LONGEST_PREFIX)):
        prefix, verb = word[:cut], _strong().get(word[cut:])
        if verb and _VOWEL.search(prefix) and not (prefix + verb.infinitive).endswith(ONLY_WEAK):
            present, past = ((prefix + a, prefix + b, prefix + c) for a, b, c in verb[1:])
            yield _Paradigm(prefix + verb.infinitive, present, past)


def _weak(word: str) -> Iterator[_Paradigm]:
    stems = [word.removesuffix(ending) for ending in _WEAK_ENDINGS if word.endswith(ending)]
    for stem in stems + [word[:-2] + "el"] * word.endswith("le"):
        is_short = re.search(r"[aeiouäöü][^aeiouäöü]+e[lr]$|[ae][iu]er$", stem)
        infinitive = stem + ("n" if is_short else "en")
        first = stem[:-2] + "le" if is_short and stem.endswith("l") else stem + "e"
        third = stem + ("et" if _NEEDS_E.search(stem) else "t")
        yield _Paradigm(
            infinitive, (first, third, infinitive), (f"{third}e", f"{third}e", f"{third}en")
        )


@cache
def _strong() -> dict[str, _Paradigm]:
    """A form that is spelt as in Switzerland gives the others in that spelling."""
    found: dict[str, _Paradigm] = {}
    for verbs in (STRONG_VERBS.replace("ß", "ss"), STRONG_VERBS):
        for infinitive, third, past in map(str.split, verbs.split(",")):
            first = infinitive.removesuffix("n").removesuffix("e") + "e"
            present = (third if infinitive in LIKE_THIRD_PERSON else first, third, infinitive)
            present = ("bin", "ist", "sind") if infinitive == "sein" else present
            pasts = (past, past, past + ("n" if past.endswith("e") else "en"))
            found |= dict.fromkeys((*present, *pasts), _Paradigm(infinitive, present, pasts))
    return found
