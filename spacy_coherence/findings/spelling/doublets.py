"""Words that German spells in two ways, of which a text should keep to one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from ...german.spelling import DOUBLETS, SPLIT_PREPOSITIONS, SPLIT_WORDS
from ...german.wordlists import words
from ...text.sentence import Sentence
from ..analysed import AnalysedText, Place
from ..own_words import is_own, own_words
from ..phrases import Phrases
from ..writing import in_case_of
from .uses import Group, Use, Variant, by_spelling, opens_sentence, tag_of, uses_of, variant

_PAIR_OF = {part: pair for pair in DOUBLETS for part in pair}
_PART = re.compile("|".join(_PAIR_OF))
_ENGLISH = re.compile(r"(?:y|ics?|ical|^[a-z]+tial)$")
_ADJECTIVE = re.compile("ische[mnrs]?$")
_INSTITUTION = re.compile("institut|gesellschaft|zeitschrift|museum|verein|amt|lehrstuhl|zentrum")

_APART = {p.lower().replace(" ", ""): p for p in f"{SPLIT_PREPOSITIONS}, {SPLIT_WORDS}".split(", ")}
_PHRASES = Phrases(", ".join([*_APART, *_APART.values()]).lower())
_STARTS_NOUN_PHRASE = words("ART ADJA PPOSAT PDAT PIAT PDS PRELAT")

_TWO_MEANINGS = re.compile("(?:maße|buße|floß|schoß|ruß)n?$")
_OLD_SPELLING = re.compile(
    "daß|m[uü]ß(?!e|ig)|l[aä]ß|[fp]aß(?<!spaß)|fl[uü]ß|schl[ouü]ß|w[uü]ß|[kn]uß|schuß|eß(?<!ieß)"
    "|(?<![ea])iß"
)


def doublet_variants(text: AnalysedText) -> Iterator[Variant]:
    yield from _in_words(text)
    yield from _joined_or_apart(text)
    yield from _sharp_s(text)


@lru_cache(maxsize=1 << 15)
def _part_in(word: str) -> str:
    found = _PART.search(word.lower())
    return found[0] if found else ""


def _in_words(text: AnalysedText) -> Iterator[Variant]:
    pairs: dict[tuple[str, ...], list[Use]] = defaultdict(list)
    for word in text.shared(own_words):
        if part := _part_in(word):
            uses = uses_of(text, word, part)
            pairs[_PAIR_OF[part]] += [use for use in uses if not _is_in_name(text, use)]
    for pair, uses in pairs.items():
        if groups := by_spelling(uses):
            kept = max(groups, key=lambda group: (len(group), group[0].spelling == pair[0]))
            yield variant("doublet", kept, groups, _with_other_part)


def _is_in_name(text: AnalysedText, use: Use) -> bool:
    """As in "das Geographische Institut", "Institut für Photographie" and "Digital Geography"."""
    row, index, _ = use.place
    sentence = text.sentences[row]
    if _ENGLISH.search(use.written) or sentence.tags[index] == "FM":
        return True
    if index > 1 and sentence.lowers[index - 1] == "für":
        return _INSTITUTION.search(sentence.lowers[index - 2]) is not None
    return any(
        (sentence.tags[i] in ("ADJA", "FM") or _ADJECTIVE.search(sentence.words[i]))
        and sentence.words[i][0].isupper()
        and not opens_sentence(text, Place.of_word(row, i))
        for i in range(max(index - 1, 0), index + 1)
    )


def _with_other_part(use: Use, kept: Group) -> str:
    part = kept[0].spelling
    return re.sub(use.spelling, lambda old: in_case_of(old[0], part), use.written, flags=re.I)


def _joined_or_apart(text: AnalysedText) -> Iterator[Variant]:
    phrases = defaultdict(list)
    for row, sentence in enumerate(text.sentences):
        for phrase, start, end in _PHRASES.find(sentence):
            place, letters = Place(row, start, end), phrase.replace(" ", "")
            is_noun = sentence.words[start][0].isupper() and not opens_sentence(text, place)
            is_cut_off = _APART[letters] in SPLIT_PREPOSITIONS and not _governs(sentence, end)
            if not is_noun and not is_cut_off and is_own(text, place):
                spelling = "apart" if " " in phrase else "joined"
                uninflected = re.sub("(?<=genannte).$", "", letters)
                phrases[uninflected].append(Use(place, " ".join(text.words(place)), spelling))
    for uses in phrases.values():
        if groups := by_spelling(uses):
            kept = max(groups, key=lambda group: (len(group), group[0].spelling == "joined"))
            yield variant("doublet", kept, groups, _joined_as)


def _sharp_s(text: AnalysedText) -> Iterator[Variant]:
    """The old spelling gives way, and so does a lone ß in a Swiss text. Otherwise ß is kept."""
    own = text.shared(own_words)
    sharp = [word for word in own if "ß" in word]
    for word in sharp:
        double = word.replace("ß", "ss")
        if double in own and not _TWO_MEANINGS.search(word.lower()):
            uses = [*uses_of(text, word, word), *uses_of(text, double, double)]
            groups = by_spelling(use for use in uses if tag_of(text, use) != "NE")
            if groups:
                is_swiss = len(sharp) == 1 and len(own[double]) > len(own[word])
                right = double if is_swiss or _OLD_SPELLING.search(word.lower()) else word
                kept = next(group for group in groups if group[0].written == right)
                yield variant("doublet", kept, groups, lambda _, kept: kept[0].written)


def _governs(sentence: Sentence, index: int) -> bool:
    return index < len(sentence) and (
        sentence.tags[index] in _STARTS_NOUN_PHRASE or sentence.lowers[index] == "von"
    )


def _joined_as(use: Use, kept: Group) -> str:
    letters = use.written.lower().replace(" ", "")
    return in_case_of(use.written, _APART[letters] if kept[0].spelling == "apart" else letters)
