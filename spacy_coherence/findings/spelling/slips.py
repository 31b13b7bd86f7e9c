"""A term that the text uses often, once with a letter missing, added or out of place.

A wrong letter counts for nothing, since it mostly makes another word: "Aufgabe", "Ausgabe".
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from ..analysed import AnalysedText
from ..own_words import own_words
from .uses import Variant, by_spelling, is_known, stem, uses_of, variant

_SHORTEST_STEM = 7
_OFTEN = 3
# Words that differ within these first and last letters are mostly other words, or other forms.
_HEAD, _TAIL = 2, 2
_DOUBLE = re.compile(r"(.)\1")


def slip_variants(text: AnalysedText) -> Iterator[Variant]:
    places, forms = text.shared(own_words), defaultdict(list)
    for word in places:
        if len(word) >= _SHORTEST_STEM and word[0].isupper() and word.isalpha():
            forms[stem(word).lower()].append(word)
    counts = {key: sum(len(places[word]) for word in same) for key, same in forms.items()}
    common = {
        key for key, count in counts.items() if count >= _OFTEN and len(key) >= _SHORTEST_STEM
    }
    meant = {slip: key for key in sorted(common) for slip in (*_shortened(key), *_swapped(key))}
    for key, count in counts.items():
        near = _undoubled(key)
        if count == 1 and common:
            near += [meant.get(key, ""), *common.intersection(_shortened(key))]
        other = min(filter(forms.__contains__, near), default=None)
        if other:
            spellings = [(word, each) for each in (key, other) for word in forms[each]]
            groups = by_spelling(use for pair in spellings for use in uses_of(text, *pair))
            groups.sort(key=lambda group: (-len(group), not is_known(text, group[0])))
            if groups and not is_known(text, groups[1][0]):
                yield variant("slip", groups[0], groups)


def _shortened(key: str) -> list[str]:
    return [key[:i] + key[i + 1 :] for i in range(_HEAD, len(key) - _TAIL)]


def _undoubled(key: str) -> list[str]:
    doubles = _DOUBLE.finditer(key, _HEAD, len(key) - 1) if len(key) > _SHORTEST_STEM else ()
    return [key[: double.start()] + key[double.start() + 1 :] for double in doubles]


def _swapped(key: str) -> list[str]:
    pairs = (i for i in range(1, len(key) - _TAIL) if key[i] != key[i + 1])
    return [key[:i] + key[i + 1] + key[i] + key[i + 2 :] for i in pairs]
