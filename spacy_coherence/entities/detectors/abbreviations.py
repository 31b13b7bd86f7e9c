"""Abbreviations, and the places that spell them out."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...text.sentence import Sentence
from ..acronyms import capitals, is_acronym, spells_out

_LONGEST_FORM = 9


class Use(NamedTuple):
    sentence: int
    word: int
    long_form: range  # empty where it is not spelled out


def find_abbreviations(sentences: Sequence[Sentence]) -> dict[str, list[Use]]:
    """Each one's uses, in the order of the text."""
    found = defaultdict(list)
    for row, sentence in enumerate(sentences):
        for index, word in enumerate(sentence.words):
            if is_acronym(word) and index not in sentence.opaque:
                found[word].append(Use(row, index, _long_form(sentence, index)))
    return found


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
        (span for span in spans if spells_out(sentence, span, words[index])),
        key=lambda span: (len(capitals(sentence, span)), span.start),
        default=range(0),
    )
