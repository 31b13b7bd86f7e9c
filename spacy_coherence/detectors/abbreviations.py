"""Abbreviations, and the places that spell them out."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..text.sentence import Sentence

_LONGEST_ABBREVIATION = 6
_LONGEST_FORM = 9
_PLAIN_VOWELS = str.maketrans("äöü", "aou")
_FUNCTION_TAGS = ("ART", "APPR", "APPRART", "KON", "PPOSAT", "PDAT")


class Use(NamedTuple):
    sentence: int
    word: int
    long_form: range  # empty where it is not spelled out


def find_abbreviations(sentences: Sequence[Sentence]) -> dict[str, list[Use]]:
    """Each one's uses, in the order of the text."""
    found = defaultdict(list)
    for row, sentence in enumerate(sentences):
        for index, word in enumerate(sentence.words):
            if _is_abbreviation(word) and index not in sentence.opaque:
                found[word].append(Use(row, index, _long_form(sentence, index)))
    return found


def _is_abbreviation(word: str) -> bool:
    return (
        not word[1:].islower()
        and len(word) <= _LONGEST_ABBREVIATION
        and word.isalpha()
        and sum(map(str.isupper, word)) > max(1, len(word) / 2 - 0.5)
    )


def _long_form(sentence: Sentence, index: int) -> range:
    """As in "Technisches Hilfswerk (THW)", "…, kurz THW" and "THW (Technisches Hilfswerk)"."""
    words = sentence.lowers
    before, after = words[max(index - 2, 0) : index], words[index + 1 : index + _LONGEST_FORM]
    if after[:1] == ["("] and ")" in after[2:]:
        spans = [range(index + 2, words.index(")", index + 2))]
    elif before in ([",", "kurz"], ["(", "kurz"]) or (before[1:] == ["("] and after[:1] == [")"]):
        end = index - 1 - (before[1] == "kurz")
        spans = [range(start, end) for start in range(max(end - _LONGEST_FORM, 0), end)]
    else:
        return range(0)
    return max(
        (span for span in spans if _spells_out(sentence, span, words[index])),
        key=lambda span: (len(_capitals(sentence, span)), span.start),
        default=range(0),
    )


def _spells_out(sentence: Sentence, span: range, short: str) -> bool:
    """Its letters stand in the words in their order, and each capitalised word gives one."""
    long = "".join(sentence.lowers[span.start : span.stop]).translate(_PLAIN_VOWELS)
    short = short.translate(_PLAIN_VOWELS)
    return (
        sentence.tags[span.start] not in _FUNCTION_TAGS
        and long[0] == short[0]
        and len(long) > 2 * len(short)
        and _stands_in(short, long)
        and _stands_in(_capitals(sentence, span), short)
    )


def _capitals(sentence: Sentence, span: range) -> str:
    initials = "".join(sentence.words[index][0] for index in span)
    return "".join(filter(str.isupper, initials)).lower().translate(_PLAIN_VOWELS)


def _stands_in(letters: str, word: str) -> bool:
    rest = iter(word)
    return all(letter in rest for letter in letters)
