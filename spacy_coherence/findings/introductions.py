"""The mentions that introduce something, and the short ones that presuppose an introduction."""

from collections.abc import Iterator
from typing import NamedTuple

from ..entities.lexicon import TIME_NOUNS
from ..entities.mention import LocalMention
from ..entities.nouns import PEOPLE
from ..text.sentence import Sentence
from .analysed import AnalysedText, Place
from .pronouns import naming_words, sort_and_gender

_LONGEST_ABBREVIATION = 8
_LONGEST_FORM = 9


class Naming(NamedTuple):
    """`kind` is "surname", "abbreviation" or "definite", and `key` tells what is named."""

    kind: str
    key: str
    place: Place
    introduces: bool
    rank: int | None = None  # of the mention


def namings(text: AnalysedText) -> dict[tuple[str, str], list[Naming]]:
    """By kind and key, in text order. Names and nouns that are never introduced are left out."""
    found: dict[tuple[str, str], list[Naming]] = {}
    introduced = {
        m.names[-1] if m.names else m.key
        for utterance in text.utterances
        for m in utterance.mentions
        if len(m.names) > 1 or m.determiner == "indefinite"
    }
    for row, utterance in enumerate(text.utterances):
        mentions = (
            _of_mention(text, row, k, m)
            for k, m in enumerate(utterance.mentions)
            if (m.names[-1] if m.names else m.key) in introduced
        )
        for naming in (*filter(None, mentions), *_abbreviations(utterance.sentence, row)):
            found.setdefault((naming.kind, naming.key), []).append(naming)
    return found


def _of_mention(text: AnalysedText, row: int, rank: int, mention: LocalMention) -> Naming | None:
    if mention.kind == "name":
        is_full = len(mention.names) > 1
        if is_full and sort_and_gender(text, (row, rank))[0] not in PEOPLE:
            return None
        return Naming("surname", mention.names[-1], naming_words(text, (row, rank)), is_full, rank)
    if mention.kind != "noun" or mention.key in TIME_NOUNS:
        return None
    sentence = text.sentences[row]
    start, above = article_of(sentence, mention), sentence.lowers[sentence.heads[mention.head]]
    # "… ist ein Hund" and "… zu einem Teig" say what something is, and bring in nothing new.
    is_said = sentence.deps[mention.head] == "pd" or above in ("als", "wie", "zu")
    place = Place(row, mention.head if start is None else start, mention.head + 1)
    return Naming(
        "definite", mention.key, place, mention.determiner == "indefinite" and not is_said, rank
    )


def article_of(sentence: Sentence, noun: LocalMention) -> int | None:
    below = sentence.children[noun.head]
    return next((i for i in below if i < noun.head and sentence.tags[i] in ("ART", "PDAT")), None)


def _abbreviations(sentence: Sentence, row: int) -> Iterator[Naming]:
    for index, word in enumerate(sentence.words):
        if word[1:].islower() or not word[0].isupper():
            continue
        if (
            len(word) <= _LONGEST_ABBREVIATION
            and word.isalnum()
            and sum(map(str.isupper, word)) > 1
        ):
            long = _long_form(sentence, row, index)
            yield Naming("abbreviation", word, long or Place.of_word(row, index), bool(long))


def _long_form(sentence: Sentence, row: int, index: int) -> Place | None:
    """As in "Technisches Hilfswerk (THW)", "…, kurz THW" and "THW (Technisches Hilfswerk)"."""
    words, short = sentence.lowers, sentence.lowers[index]
    if words[index + 1 : index + 2] == ["("] and ")" in words[index + 3 : index + _LONGEST_FORM]:
        spans = [(index + 2, words.index(")", index + 2))]
    elif words[index - 1 : index] == ["("] or words[index - 2 : index] == [",", "kurz"]:
        end = index - 1 - (words[index - 1] == "kurz")
        spans = [(start, end) for start in range(end - 1, max(end - _LONGEST_FORM, -1), -1)]
    else:
        return None
    for start, end in spans:
        letters = iter("".join(words[start:end]).translate(str.maketrans("äöü", "aou")))
        initials = short.translate(str.maketrans("äöü", "aou"))
        is_content = sentence.tags[start] not in ("ART", "APPR", "APPRART", "KON")
        if is_content and words[start][0] == short[0] and all(c in letters for c in initials):
            return Place(row, start, end)
    return None
