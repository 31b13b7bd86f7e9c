"""One name in two spellings that sound alike: "Thorsten" and "Torsten"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from ...german.lexicon import GENDER_OF_TITLE
from ..analysed import AnalysedText
from ..own_words import own_words
from .uses import Group, Variant, by_spelling, known_nouns, tag_of, uses_of, variant

_SOUNDS = dict(
    re.findall(
        r"(\w+)>(\w+)",
        "th>t dt>t ph>f ck>k ch>ch c>k tz>z ß>s ai>ei ay>ei ey>ei y>i ae>ä oe>ö ue>ü "
        "é>e è>e á>a à>a í>i ó>o",
    )
)
_SOUND = re.compile("|".join(_SOUNDS))
_DOUBLED = re.compile(r"(.)\1")
_PEOPLE = ("man", "woman", "surname")


def name_variants(text: AnalysedText) -> Iterator[Variant]:
    alike = defaultdict(list)
    for word in text.shared(own_words):
        if len(word) > 3 and word.istitle() and word.isalpha():
            alike[_sound(word)].append(word)
    for forms in alike.values():
        if len(forms) > 1:
            groups = by_spelling(u for w in forms for u in uses_of(text, w, w.removesuffix("s")))
            names = [group for group in groups if _is_name(text, group)]
            same = [group for group in names[1:] if _name_one_thing(text, names[0], group)]
            if same:
                yield variant("name", names[0], same)


@lru_cache(maxsize=1 << 15)
def _sound(name: str) -> str:
    spoken = _SOUND.sub(lambda found: _SOUNDS[found[0]], name.lower().removesuffix("s"))
    return _DOUBLED.sub(r"\1", spoken)


def _is_name(text: AnalysedText, group: Group) -> bool:
    is_tagged = 2 * sum(tag_of(text, use) == "NE" for use in group) >= len(group)
    is_noun = group[0].written.lower() in known_nouns(text).genders
    return _is_person(text, group) or (is_tagged and not is_noun)


def _is_person(text: AnalysedText, group: Group) -> bool:
    return known_nouns(text).name(group[0].written.lower()) in _PEOPLE


def _name_one_thing(text: AnalysedText, first: Group, second: Group) -> bool:
    """Not so "Anna Meier" and "Paul Meyer", "Meier 2003" and "Meyer 2010", or "Kenya Airways"."""
    if {use.place.sentence for use in first} & {use.place.sentence for use in second}:
        return False
    one, other = _company(text, first), _company(text, second)
    if one and other:
        return not one.isdisjoint(other)
    return not (one or other) or _is_person(text, first) or _is_person(text, second)


def _company(text: AnalysedText, group: Group) -> set[str]:
    """The rest of the name at each place, or the year that is cited with it."""
    found = set()
    for (row, start, end), *_ in group:
        sentence = text.sentences[row]
        after = end + (sentence.words[end : end + 1] == ["("])
        for index in {max(start - 1, 0), min(after, len(sentence) - 1)} - {start}:
            word = sentence.lowers[index].replace("herrn", "herr")
            is_following = (
                index > start and not sentence.words[index].islower() and word[0].isalnum()
            )
            if is_following or sentence.tags[index] in ("NE", "FM") or word in GENDER_OF_TITLE:
                found.add(_sound(word))
    return found
