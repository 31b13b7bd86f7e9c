"""The uses of each compound, whether a hyphen, a space, an s or nothing joins its parts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from ...german.agreement import GENDERS, genders_after
from ...german.lexicon import TIME_NOUNS
from ...german.spelling import COMPANIES, PLURAL_ENDINGS, STANDS_ALONE, TAKES_NOUN
from ...german.wordlists import OPENERS
from ...text.sentence import Sentence
from ..analysed import AnalysedText, Place
from ..own_words import is_own, own_words
from .uses import (
    Group,
    Use,
    by_spelling,
    is_free,
    known_nouns,
    letters,
    opens_sentence,
    stem,
    tag_of,
    uses_of,
)

_COUNTED = re.compile(r"\d+[a-z]")  # "1980er", "12fach"
_TERM = re.compile(r"(?=.*[^\W\d_])(?=..)[^\W_]+(?:[-.][^\W_]+)*")
LONGEST_ACRONYM = 6
_LONGEST_RUN = 4
_SHORTEST_PART = 4
_LINK = re.compile("(?=(e?s|en|(?<=e)n))")
# With these, the order of the parts is a direction: "Analog-Digital-Wandler".
_DIRECTED = re.compile(
    r"wandl|umsetz|konver|ubersetz|worterbuch|richtung|ubergang|gefall|verbind|kommunikation"
    r"|transfer|verhaltni|wechsel|kur$|streck|verkehr|migration|transform|mapping|paar|nachricht"
    r"|^(?:zu|to|2|nach)$"
)


def compounds(text: AnalysedText) -> Iterator[list[Group]]:
    """The spellings of each term that has several."""
    forms = defaultdict(list)
    for word in text.shared(own_words):
        if _is_term(word):
            forms[letters(word)].append(word)
    spaced = _spaced(text, forms)
    taken = {
        (row, index)
        for uses in spaced.values()
        for (row, start, end), *_ in uses
        for index in range(start, end)
    }
    _merge_linked(forms)
    _merge_reordered(forms)
    for same in forms.values():
        runs = spaced.keys() & map(letters, same) if spaced else ()
        if runs or (len(same) > 1 and len({w[0] + stem(w) for w in same}) > 1):
            uses = [use for word in same for use in uses_of(text, word, stem(word))]
            uses = [use for use in uses if use.place[:2] not in taken]
            uses = _with_own_initials(text, [use for use in uses if _is_whole(text, use)])
            uses += [use for run in runs for use in spaced[run]]
            adjectives = {use for use in uses if _is_adjective(text, use)}
            # A noun in lower case is a command, a file or an address.
            nouns = {use for use in uses if not use.written.islower()} - adjectives
            yield from filter(None, map(by_spelling, (nouns, adjectives)))


@lru_cache(maxsize=1 << 15)
def _is_term(word: str) -> bool:
    return word.lower() not in OPENERS and _TERM.fullmatch(word) is not None


def _is_adjective(text: AnalysedText, use: Use) -> bool:
    last = re.split("[- ]", use.written)[-1]
    return last[1:].islower() and tag_of(text, use) in ("ADJA", "ADJD", "VVPP")


def _is_whole(text: AnalysedText, use: Use) -> bool:
    """Not shouted, nor the start of a longer term that lacks a hyphen: "Ort-Zeit Diagramm"."""
    sentence, start, end = text.sentences[use.place.sentence], use.place.start, use.place.end
    if use.written.isupper() and sum(map(str.isalpha, use.written)) > LONGEST_ACRONYM:
        return False
    if "-" not in use.written or not precedes_noun(text, use):
        return True
    is_own_phrase = _determiner(sentence, start) and _is_parsed_apart(sentence, start, end)
    return bool(is_own_phrase) and _may_be_two_phrases(text, sentence, start, end)


def precedes_noun(text: AnalysedText, use: Use) -> bool:
    row, _, end = use.place
    is_noun = tag_of(text, use) in ("NN", "NE", "FM")
    return is_noun and text.sentences[row].tags[end : end + 1] == ["NN"]


def _with_own_initials(text: AnalysedText, uses: list[Use]) -> list[Use]:
    """The spellings "e-Mail" and "E-Mail" are two, unless only a sentence's start parts them."""
    lettered = [use for use in uses if use.written[1] == "-" and not use.written.islower()]
    if len({use.written[0] for use in lettered if not opens_sentence(text, use.place)}) < 2:
        return uses
    initials = {use: use._replace(spelling=use.written[0] + use.spelling[1:]) for use in lettered}
    return [initials.get(use, use) for use in uses]


def _spaced(text: AnalysedText, forms: dict[str, list[str]]) -> dict[str, list[Use]]:
    """By their letters, the runs of words that the text also has as one word."""
    found = defaultdict(list)
    for row, sentence in enumerate(text.sentences):
        taken = 0
        for start, end in sorted(_runs(sentence), key=lambda run: (run[0], -run[1])):
            written, place = " ".join(sentence.words[start:end]), Place(row, start, end)
            closed = forms.get(key := letters(written))
            if not closed or start < taken or not all(map(_is_term, sentence.words[start:end])):
                continue
            if is_own(text, place) and is_free(text, place) and _is_one_term(text, place, closed):
                found[key].append(Use(place, written, stem(written)))
                taken = end
    return found


def _runs(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """Words in a row that may be one compound: nouns, "div Element" or "TEI kodierte"."""
    tokens, tags, start = sentence.words, sentence.tags, 0
    for index, word in enumerate(tokens):
        if word.islower() or not _is_term(word):
            start = index + 1
            if index and tags[index] == "ADJA" and tags[index - 1] in ("NN", "NE"):
                yield index - 1, index + 1
        elif start < index:
            firsts = range(max(start, index + 1 - _LONGEST_RUN), index)
            yield from ((first, index + 1) for first in firsts)
        elif index and (tags[index - 1] in ("FM", "NE") or _COUNTED.match(tokens[index - 1])):
            yield index - 1, index + 1


def _is_one_term(text: AnalysedText, place: Place, closed: list[str]) -> bool:
    sentence, start, end = text.sentences[place.sentence], place.start, place.end
    run, tags = sentence.words[start:end], sentence.tags[start:end]
    goes_on = tags[-1] != "ADJA" and sentence.tags[end : end + 1] == ["NN"]
    if goes_on or run[-1] in COMPANIES:
        return False
    if run[0].islower() or run[-1].islower() or tags[0].startswith("ADJ"):
        # "erwachsenen Alter" is not "Erwachsenenalter".
        hyphenated = stem("-".join(run))
        return run[0].lower() in STANDS_ALONE or any(stem(word) == hyphenated for word in closed)
    if run[0].lower() in TAKES_NOUN or tags[0] not in ("NN", "NE", "FM", "CARD", "XY"):
        return False
    return not _may_be_two_phrases(text, sentence, start, end - 1)


def _may_be_two_phrases(text: AnalysedText, sentence: Sentence, first: int, last: int) -> bool:
    """As in "sendet der Client Anfragen": the article may be the first noun's, and the second
    needs none. Before the finite verb there is room for one phrase only."""
    field = sentence.innermost[last]
    if "NN" not in sentence.tags[first : last + 1] or (field and field.label == "VF"):
        return False
    determiner = _determiner(sentence, first)
    allowed, own = genders_after(determiner), _genders(text, sentence.lowers[last - 1])
    if allowed.isdisjoint(own):
        return False
    # The parser often parts an unknown name from its noun.
    is_parser_trusted = not determiner or len(own) < len(GENDERS)
    return (
        allowed.isdisjoint(_genders(text, sentence.lowers[last]))
        or sentence.morphs[last].get("Number") == "Plur"
        or (is_parser_trusted and _is_parsed_apart(sentence, first, last))
        or sentence.lowers[first] in TIME_NOUNS
    )


def _is_parsed_apart(sentence: Sentence, first: int, last: int) -> bool:
    is_apart = not first <= sentence.heads[last] <= last and sentence.heads[last - 1] != last
    return is_apart and sentence.deps[last] in ("oa", "da", "sb", "pd")


def _determiner(sentence: Sentence, noun: int) -> str:
    index = next((i for i in range(noun - 1, -1, -1) if sentence.tags[i] != "ADJA"), noun)
    is_determiner = sentence.tags[index] in ("ART", "APPRART", "PDAT", "PIAT", "PPOSAT")
    return sentence.lowers[index] if is_determiner else ""


def _genders(text: AnalysedText, noun: str) -> set[str]:
    """By the word alone, since the tagger goes by the article before it."""
    gender = known_nouns(text).noun(noun)[1]
    if not gender:
        return set(GENDERS)
    return {gender, "Plur"} if gender != "Fem" and noun.endswith(PLURAL_ENDINGS) else {gender}


def _merge_linked(forms: dict[str, list[str]]) -> None:
    nouns = [
        k for k, same in forms.items() if len(k) > 2 * _SHORTEST_PART and not same[0].islower()
    ]
    for key in nouns:
        for link in _LINK.finditer(key, _SHORTEST_PART, len(key) - _SHORTEST_PART):
            bare = key[: link.start()] + key[link.end(1) :]
            if bare in forms:
                forms[bare] += forms.pop(key)
                break


def _merge_reordered(forms: dict[str, list[str]]) -> None:
    firsts: dict[tuple[str, ...], str] = {}
    for key in [key for key, same in forms.items() if same[0].count("-") > 1]:
        *modifiers, head = parts = stem(forms[key][0]).lower().split("-")
        if not any(map(_DIRECTED.search, parts)):
            first = firsts.setdefault((*sorted(modifiers), head), key)
            if first != key:
                forms[first] += forms.pop(key)
