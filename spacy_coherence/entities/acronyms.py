"""Acronyms, and the words that they stand for."""

from ..text.sentence import Sentence

_LONGEST_ABBREVIATION = 6
_PLAIN_VOWELS = str.maketrans("äöü", "aou")
_FUNCTION_TAGS = ("ART", "APPR", "APPRART", "KON", "PPOSAT", "PDAT")


def is_acronym(word: str) -> bool:
    return (
        not word[1:].islower()
        and len(word) <= _LONGEST_ABBREVIATION
        and word.isalpha()
        and sum(map(str.isupper, word)) > max(1, len(word) / 2 - 0.5)
    )


def spells_out(sentence: Sentence, span: range, short: str) -> bool:
    """Its letters stand in the words in their order, and each capitalised word gives one."""
    long = "".join(sentence.lowers[span.start : span.stop]).translate(_PLAIN_VOWELS)
    short = short.translate(_PLAIN_VOWELS)
    return (
        may_open(sentence, span.start, short)
        and len(long) > 2 * len(short)
        and _stands_in(short, long)
        and _stands_in(capitals(sentence, span), short)
    )


def may_open(sentence: Sentence, index: int, short: str) -> bool:
    initials = (sentence.lowers[index][0] + short[0]).translate(_PLAIN_VOWELS)
    return initials[0] == initials[1] and sentence.tags[index] not in _FUNCTION_TAGS


def capitals(sentence: Sentence, span: range) -> str:
    initials = "".join(sentence.words[index][0] for index in span)
    return "".join(filter(str.isupper, initials)).lower().translate(_PLAIN_VOWELS)


def _stands_in(letters: str, word: str) -> bool:
    rest = iter(word)
    return all(letter in rest for letter in letters)
