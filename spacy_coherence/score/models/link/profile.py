"""All that the link model keeps of a sentence. None of it depends on other sentences."""

from collections.abc import Iterable, Sequence
from enum import IntFlag, auto
from functools import cache
from typing import NamedTuple

import numpy as np

from ....entities.detection import noun_key
from ....entities.mention import ANAPHORS, NOMINALS, LocalMention
from ....entities.merging import merge
from ....text.encoding import Encoding
from ....text.sentence import Sentence
from .cues import CONTENT_POS, YEAR, CueInput, first_constituent, root_of, sentence_cues


class Trait(IntFlag):
    """Properties of a content word. Overlap between sentences is counted apart for each."""

    ANY = auto()
    NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()
    NUMBER = auto()
    SUBJECT = auto()
    OBJECT = auto()
    IN_PP = auto()
    DEFINITE = auto()
    INDEFINITE = auto()
    DEMONSTRATIVE = auto()
    UNMODIFIED = auto()
    LATE = auto()
    NAME = auto()
    FULL_NAME = auto()
    BARE_NAME = auto()
    VORFELD = auto()
    MITTELFELD = auto()
    NACHFELD = auto()


AGREEMENTS = ("Masc", "Fem", "Neut", "Plur")
# What may need an antecedent, and what may be one.
NEEDS = (*ANAPHORS, "definite subject")
OFFERS = ("subject", "argument", "noun", "pronoun", "name")
_SLOTS = (*NEEDS, *OFFERS)
MOST_WORDS = 40

Genders = frozenset[str] | tuple[str, ...]

# Plain integers: arithmetic on flags is slow.
_BIT = {trait.name: trait.value for trait in Trait}
_BIT_OF_POS = {
    "NOUN": _BIT["NOUN"],
    "VERB": _BIT["VERB"],
    "ADJ": _BIT["ADJECTIVE"],
    "NUM": _BIT["NUMBER"],
    "PROPN": _BIT["NAME"],
}
_BIT_OF_LABEL = {
    "subj": _BIT["SUBJECT"],
    "obj": _BIT["OBJECT"],
    "definite": _BIT["DEFINITE"],
    "indefinite": _BIT["INDEFINITE"],
    "demonstrative": _BIT["DEMONSTRATIVE"],
    "MF": _BIT["MITTELFELD"],
    "NF": _BIT["NACHFELD"],
}


class Profile(NamedTuple):
    cues: np.ndarray
    keys: list[str]  # of the content words
    words: list[str]
    traits: list[int]
    agreement: np.ndarray  # NEEDS and OFFERS by AGREEMENTS
    tense: str
    years: tuple[int, int] | None  # the first and the last that it names
    text: str
    places: list[int]  # of the content words
    root: int
    encoding: Encoding | None


def profile(sentence: Sentence, mentions: Sequence[LocalMention]) -> Profile:
    unresolved = []
    if any(mention.kind in ANAPHORS for mention in mentions):
        unresolved = [mentions[k] for _, k in merge([mentions], order_free=True).unresolved]
    traits = _traits(sentence, mentions)
    indices = list(traits)[:MOST_WORDS]
    keys = [
        sentence.lowers[i].removesuffix("s")
        if sentence.pos[i] == "PROPN"
        else noun_key(sentence.lemmas[i])
        for i in indices
    ]
    years = [
        int(year[1])
        for word in sentence.words
        if word[0] in "12" and (year := YEAR.fullmatch(word))
    ]
    root = root_of(sentence)
    morph = sentence.morphs[root]
    return Profile(
        sentence_cues(CueInput(sentence, mentions, unresolved)),
        keys,
        [sentence.words[i] for i in indices],
        [traits[i] for i in indices],
        _agreement(mentions, unresolved),
        f"{morph.get('Tense')} {morph.get('Mood')}",
        (years[0], years[-1]) if years else None,
        " ".join(sentence.words),
        indices,
        root,
        sentence.encoding,
    )


def _traits(sentence: Sentence, mentions: Sequence[LocalMention]) -> dict[int, int]:
    vorfeld = first_constituent(sentence)
    late = len(sentence) * 0.6
    postfield = next((f.start for f in sentence.fields if f.label == "NF"), len(sentence))
    traits = {}
    for index, pos in enumerate(sentence.pos):
        is_adjective = sentence.tags[index] == "ADJD"
        if pos in CONTENT_POS or is_adjective:
            bits = _BIT["ANY"] | _BIT_OF_POS.get(pos, 0) | (_BIT["LATE"] if index >= late else 0)
            if index in vorfeld:
                bits |= _BIT["VORFELD"]
            elif sentence.fields:
                bits |= _BIT_OF_LABEL["NF" if index >= postfield else "MF"]
            traits[index] = bits
    for mention in mentions:
        bits = _BIT_OF_LABEL.get(mention.role, 0) | _BIT_OF_LABEL.get(mention.determiner, 0)
        bits |= _BIT["IN_PP"] if mention.in_pp else 0
        bits |= _BIT["UNMODIFIED"] if mention.end - mention.start <= 2 else 0
        members = [mention.head]
        if mention.names:
            is_bare = mention.names == (mention.key,)
            bits |= _BIT["BARE_NAME" if is_bare else "FULL_NAME"]
            for member in members:
                members += [
                    i
                    for i in sentence.children[member]
                    if sentence.tags[i] == "NE" and sentence.deps[i] in ("nk", "pnc")
                ]
        for member in members:
            if member in traits:
                traits[member] |= bits
    # A sentence without a content word still needs a row in the matrices.
    return traits or {0: 0}


def _agreement(mentions: Sequence[LocalMention], unresolved: Sequence[LocalMention]) -> np.ndarray:
    marks: list[tuple[str, LocalMention]] = [(mention.kind, mention) for mention in unresolved]
    for mention in mentions:
        if mention.kind in ANAPHORS:
            marks.append(("pronoun", mention))
        elif mention.kind in NOMINALS:
            marks.append(("noun", mention))
            if mention.role != "other":
                marks.append(("argument", mention))
            if mention.role == "subj":
                marks.append(("subject", mention))
                if mention.kind == "name":
                    marks.append(("name", mention))
                elif mention.determiner in ("definite", "demonstrative"):
                    marks.append(("definite subject", mention))
    return agreement_table({(slot, mention.agreement) for slot, mention in marks})


def agreement_table(marks: Iterable[tuple[str, Genders]]) -> np.ndarray:
    """From slots with the genders that fill them."""
    table = np.zeros((len(_SLOTS), len(AGREEMENTS)), dtype=bool)
    table.put([cell for mark in marks for cell in _cells(*mark)], True)
    return table


@cache
def _cells(slot: str, genders: Genders) -> list[int]:
    first = _SLOTS.index(slot) * len(AGREEMENTS)
    return [cell for cell, gender in enumerate(AGREEMENTS, first) if gender in genders]
