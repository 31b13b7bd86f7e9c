"""A German sentence's profile without a parse, from word shapes and closed word lists."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.lang.de.stop_words import STOP_WORDS

from ....german.lexicon import AGREEMENT, CONNECTIVES, PARTICIPANTS
from ....german.wordlists import CONJUNCTIONS, DETERMINERS, PREPOSITIONS, words
from ....text.hashing import feature_id
from ....text.lines import QUOTES
from . import cues
from .profile import AGREEMENTS, MOST_WORDS, Genders, Profile, Trait, agreement_table

_TOKEN = re.compile(r"[^\W_]+(?:[-.,:][^\W_]+)*|\S")
_PAST = words(
    "war waren wurde wurden hatte hatten konnte konnten musste mussten sollte sollten wollte "
    "wollten durfte gab kam ging blieb ließ stand fand nahm begann hieß sah lag"
)
_FINITE = _PAST | words(
    "ist sind bin bist wird werden werde wirst hat haben habe hast kann können kannst muss müssen "
    "musst soll sollen will wollen darf dürfen mag möchte möchten würde würden wäre wären hätte "
    "hätten könnte könnten müsste sei seien gibt geht kommt macht sagt sagte"
)
# spaCy's stop words hold a few nouns.
_CLOSED = (
    _FINITE | CONNECTIVES | CONJUNCTIONS | DETERMINERS | PREPOSITIONS | {*PARTICIPANTS, *STOP_WORDS}
) - words("jahr jahre jahren tag tage tagen teil zeit mann mensch menschen recht uhr ende beispiel")
_ARTICLES = {
    **dict.fromkeys(words("der die das den dem des im am zum zur vom beim"), Trait.DEFINITE),
    **dict.fromkeys(words("ein eine einer einen einem eines"), Trait.INDEFINITE),
    **dict.fromkeys(words("dieser diese dieses diesen diesem"), Trait.DEMONSTRATIVE),
}
_GENDERS = {
    **dict.fromkeys(words("den einen diesen"), ("Masc",)),
    **dict.fromkeys(words("der einer dieser"), ("Masc", "Fem")),
    **dict.fromkeys(words("die diese"), ("Fem", "Plur")),
    **dict.fromkeys(words("eine zur"), ("Fem",)),
    **dict.fromkeys(words("das dieses"), ("Neut",)),
    **dict.fromkeys(words("ein dem des einem eines diesem im am zum vom beim"), ("Masc", "Neut")),
}
_PRONOUN = re.compile(r"(er|ihn|ihm|sie|es|ihnen)|(sein|ihr)(?:e[mnrs]?)?")
_INFLECTION = re.compile(r"(?<=....)(?:innen|e[mnrst]?|te?n?|[ns])$")
_ADJECTIVE = re.compile(r".*e[mnrs]?")
_FAMILIES = [cues.CUE_FAMILIES.index(family) for family in (cues.words, cues.fields, cues.opener)]
_LONGEST_VORFELD = 14
# Plain integers: arithmetic on flags is slow.
_ANY, _NOUN, _VERB, _ADJECTIVE_BIT, _NUMBER = map(
    int, (Trait.ANY, Trait.NOUN, Trait.VERB, Trait.ADJECTIVE, Trait.NUMBER)
)
_VORFELD, _MITTELFELD, _LATE, _IN_PP, _SUBJECT = map(
    int, (Trait.VORFELD, Trait.MITTELFELD, Trait.LATE, Trait.IN_PP, Trait.SUBJECT)
)


class _Word(NamedTuple):
    lower: str
    kind: int  # its traits as a content word, or 0
    key: str
    own: int  # the id of the word itself
    form: int  # that of a closed-class word, or of an open-class word's shape
    opens: int  # the traits that it gives to the next noun
    pronoun: tuple[str, frozenset[str]] | None


def surface_profile(text: str) -> Profile:
    tokens = _TOKEN.findall(text) or ["."]
    found = list(map(_word, tokens))
    first = next((i for i, token in enumerate(tokens) if token[0].isalnum()), 0)
    verb = _finite_verb(found, first)
    places, traits, agreement = _phrases(found, verb)
    years = [
        int(year[1]) for w in found if w.kind & _NUMBER and (year := cues.YEAR.fullmatch(w.lower))
    ]
    is_past = found[verb].lower in _PAST or found[verb].lower.endswith(("te", "ten"))
    return Profile(
        _cues(found, first, verb),
        [found[i].key for i in places],
        [tokens[i] for i in places],
        traits,
        agreement,
        "past" if is_past else "present",
        (years[0], years[-1]) if years else None,
        text,
        places,
        verb,
        None,
    )


@lru_cache(maxsize=1 << 16)
def _word(token: str) -> _Word:
    lower = (
        '"' if token in QUOTES else "–" if token in "-—" else token.lower().replace("daß", "dass")
    )
    key = _INFLECTION.sub("", lower.casefold())
    if lower in _CLOSED or not token[0].isalnum():
        kind, form = 0, lower
    elif token[0].isdigit():
        kind, form = _ANY | _NUMBER, re.sub(r"\d", "0", lower)[:8]
    elif token[0].isupper():
        kind, form = _ANY | _NOUN, "NAME" if token.isupper() else "Noun"
    else:
        kind, form = _ANY | _VERB, f"{'ge' * lower.startswith('ge')}…{lower[-2:]}"
    opens = int(_ARTICLES.get(lower, 0)) | _IN_PP * (lower in PREPOSITIONS)
    pronoun = None
    if not kind and (match := _PRONOUN.fullmatch(lower)):
        pronoun = "personal" if match[1] else "possessive", AGREEMENT[match[1] or match[2]]
    own = key if kind else token if pronoun else form
    return _Word(lower, kind, key, feature_id(own), feature_id("form", form), opens, pronoun)


def _is_adjective(found: list[_Word], index: int) -> bool:
    """A lower-case word with an adjective's ending, before a noun or another such word."""
    following = found[index + 1].kind if index + 1 < len(found) else 0
    return bool(following and _ADJECTIVE.fullmatch(found[index].lower))


def _finite_verb(found: list[_Word], first: int) -> int:
    """The left bracket, which closes the Vorfeld. Without one, the first word."""
    for index in range(first, min(first + _LONGEST_VORFELD, len(found))):
        word, before = found[index], found[index - 1]
        if word.lower in _FINITE:
            return index
        is_in_phrase = before.opens or before.kind & _VERB
        if word.kind & _VERB and not (is_in_phrase and _is_adjective(found, index)):
            return index
    return first


def _phrases(found: list[_Word], verb: int) -> tuple[list[int], list[int], np.ndarray]:
    """The content words with their traits, and what agrees with which gender."""
    marks: set[tuple[str, Genders]] = set()
    places: list[int] = []
    genders: Genders = AGREEMENTS
    traits, opened, has_subject = [], 0, False
    for index, word in enumerate(found):
        slots: tuple[str, ...] = ()
        bits = word.kind
        if word.pronoun:
            slots, genders = ("pronoun", word.pronoun[0]), word.pronoun[1]
            has_subject |= word.lower in ("er", "sie", "es")
        elif bits & _NOUN:
            is_subject = not (has_subject or opened & _IN_PP)
            bits |= opened | _SUBJECT * is_subject
            slots = ("noun", *("subject",) * is_subject, *("argument",) * (not opened & _IN_PP))
            has_subject |= is_subject
        elif bits & _VERB and opened and index != verb:
            bits ^= _VERB | _ADJECTIVE_BIT
        for slot in slots:
            marks.add((slot, genders))
        if bits and len(places) < MOST_WORDS:
            places.append(index)
            late = _LATE * (index >= 0.6 * len(found))
            traits.append(bits | late | (_VORFELD if index < verb else _MITTELFELD))
        if word.opens:
            opened, genders = opened | word.opens, _GENDERS.get(word.lower, genders)
        elif slots or not bits:
            opened, genders = 0, AGREEMENTS
    # A sentence without a content word still needs a row in the matrices.
    return places or [0], traits or [0], agreement_table(marks)


def _cues(found: list[_Word], first: int, verb: int) -> np.ndarray:
    """Each cue mixes the ids of its words with a number of its own."""
    forms = [word.form for word in found]
    a, b, c = (*forms[first : first + 3], 0, 0)[:3]
    lexical = {word.own for word in found}
    placed = {
        *(31 * one + other for one, other in pairwise(forms)),
        *(word.own + 1 for word in found[:verb]),
        *(word.own + 2 for word in found[verb + 1 : verb + 4] if not word.kind),
        found[verb].own + 3,
    }
    opening = {
        found[first].own + 4,
        a + 5,
        37 * a + b,
        41 * (37 * a + b) + c,
        forms[0] + 6,
        forms[-1] + 7,
        forms[verb] + 8,
        feature_id("length", int(len(found) ** 0.6)),
        feature_id("front size", min(verb - first, 8)),
    }
    ids = np.array([*lexical, *placed, *opening]) % 536_870_909
    families = np.repeat(_FAMILIES, (len(lexical), len(placed), len(opening)))
    return np.array([ids, families], dtype=np.uint32)
