"""The places where a term is written, grouped by their spelling."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...entities.nouns import Nouns
from ...german.lexicon import WORKS
from ...text.sentence import Sentence
from ..analysed import AnalysedText, Place
from ..own_words import own_words
from ..writing import first_word

# Two spellings this few words apart are set side by side on purpose: "Grafik (auch Graphik)".
_SIDE_BY_SIDE = 4
_LONGEST_TITLE = 7  # words
_ENDING = re.compile(r"(?<=..\w)(?:e[mr])?[ens]{0,4}$")
_CITING = re.compile(r"\b(?:(?:engl|frz|franz|lat|ital|span) ?\.|englisch)(?: :)?$")
_NO_UMLAUTS = str.maketrans("äöüÄÖÜ", "aouAOU")
_SMALL_ENDINGS = str.maketrans("EMRNS", "emrns")


class Use(NamedTuple):
    """`spelling` is equal for all the forms of one spelling."""

    place: Place
    written: str
    spelling: str


Group = list[Use]  # those of one spelling, in the text's order


class Variant(NamedTuple):
    """The words at `places` differ from those at `model`. A question has no `replacements`."""

    kind: str
    model: Place
    places: Sequence[Place]
    replacements: Sequence[str]


def uses_of(text: AnalysedText, word: str, spelling: str) -> list[Use]:
    places = (Place.of_word(*at) for at in text.shared(own_words)[word])
    return [Use(place, word, spelling) for place in places if is_free(text, place)]


def is_free(text: AnalysedText, place: Place) -> bool:
    """A key keeps its spelling, and so do a title and a word cited from another language."""
    row, start, _ = place
    before = " ".join(text.sentences[row].lowers[max(start - 3, 0) : start])
    is_fixed = text.is_fixed and text.is_fixed(place)
    return not (is_fixed or _CITING.search(before) or _is_in_title(text.sentences[row], start))


def _is_in_title(sentence: Sentence, index: int) -> bool:
    """Of a work that is named without quotation marks: "der Aufsatz Kleine Geschichte der …"."""
    for first in range(index, max(index - _LONGEST_TITLE, 0), -1):
        if sentence.tags[first][0] in "$V":
            return False
        is_after_work = sentence.tags[first - 1] == "NN" and sentence.lowers[first - 1] in WORKS
        if is_after_work and sentence.words[first][0].isupper():
            return True
    return False


@lru_cache(maxsize=1 << 15)
def stem(written: str) -> str:
    """Its first letters, one for one, without what declension or a sentence's start changes."""
    # "WLAN" loses what "Wlan" loses.
    cased = written.translate(_SMALL_ENDINGS) if written.isupper() else written
    ending = _ENDING.search(cased, max(len(written) - 6, 0))
    bare = written[: ending.start()] if ending else written
    return (bare[0].lower()[0] + bare[1:]).translate(_NO_UMLAUTS)


@lru_cache(maxsize=1 << 15)
def letters(written: str) -> str:
    """What all the spellings of a term share, but for a linking s and the order of its parts."""
    return stem(written).replace("-", "").replace(" ", "").lower()


def by_spelling(uses: Iterable[Use]) -> list[Group]:
    """The commonest spelling first, and of two as common the earlier.

    There are none if the text keeps to one spelling, or speaks of the difference.
    """
    uses = sorted(uses)
    groups = defaultdict(list)
    for use in uses:
        groups[use.spelling].append(use)
    if len(groups) < 2 or any(_are_side_by_side(*pair) for pair in pairwise(uses)):
        return []
    return sorted(groups.values(), key=len, reverse=True)


def _are_side_by_side(first: Use, second: Use) -> bool:
    return (
        first.spelling != second.spelling
        and first.place.sentence == second.place.sentence
        and second.place.start - first.place.end < _SIDE_BY_SIDE
    )


def variant(
    kind: str,
    kept: Group,
    groups: Iterable[Group],
    respell: Callable[[Use, Group], str] | None = None,
) -> Variant:
    """`respell` takes a use and those that are kept."""
    others = sorted(use for group in groups if group is not kept for use in group)
    if respell is None:
        return Variant(kind, kept[0].place, [use.place for use in others], [])
    changes = {use.place: new for use in others if (new := respell(use, kept)) != use.written}
    return Variant(kind, kept[0].place, list(changes), list(changes.values()))


def spelled_like(written: str, model: str) -> str:
    """Its own letters, with the capitals, hyphens and spaces of the model."""
    own, parts = written.replace("-", "").replace(" ", ""), []
    for letter, (joint, wanted) in zip(own, re.findall("([- ]*)(.)", model), strict=False):
        if letters(letter) != letters(wanted):
            break
        is_alike = letter.isupper() == wanted.isupper()
        parts.append(joint + (letter if is_alike else letter.swapcase()))
    return "".join(parts) + own[len(parts) :]


def opens_sentence(text: AnalysedText, place: Place) -> bool:
    sentence = text.sentences[place.sentence]
    return place.start == first_word(sentence) or sentence.words[place.start - 1] == ":"


def tag_of(text: AnalysedText, use: Use) -> str:
    """That of its last word."""
    return text.sentences[use.place.sentence].tags[use.place.end - 1]


def known_nouns(text: AnalysedText) -> Nouns:
    return text.pronoun_resolver.describer.nouns


def is_known(text: AnalysedText, use: Use) -> bool:
    """Whether the word has a vector, or is among the nouns and names that the resolver knows."""
    nouns, sentence = known_nouns(text), text.sentences[use.place.sentence]
    forms = (use.written, use.written.lower(), sentence.lemmas[use.place.start])
    attested = text.lexicon.vectors if text.lexicon else ()
    return any(
        f in attested or f.lower() in nouns.sorts or f.lower() in nouns.genders for f in forms
    )
