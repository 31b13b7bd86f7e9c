"""The pronouns that must agree with a noun, and the forms that could stand in their place."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...entities.lexicon import words
from ...entities.traits import GENDERS
from ...text.sentence import Sentence

Kind = Literal["personal", "possessive", "genitive", "demonstrative", "relative"]
Genders = frozenset[str]

# Each row has a case's forms in the order of `GENDERS`.
_PERSONAL = {"nom": "er sie es sie", "acc": "ihn sie es sie", "dat": "ihm ihr ihm ihnen"}
_DER = {"nom": "der die das die", "acc": "den die das die", "dat": "dem der dem denen"}
_ENDINGS = {"nom": "er e es e", "acc": "en e es e", "dat": "em er em en"}
_DIESER, _WELCHER = (
    {case: " ".join(stem + ending for ending in row.split()) for case, row in _ENDINGS.items()}
    for stem in ("dies", "welch")
)
_PARADIGMS = {
    form: paradigm
    for paradigm in (_PERSONAL, _DER, _DIESER, _WELCHER)
    for form in " ".join(paradigm.values()).split()
}
_POSSESSIVE = re.compile(r"(?:sein|ihr)(e[mnrs]?)?")
_WITH_DATIVE = words("aus außer bei gegenüber gemäß laut mit nach samt seit von zu ab")
_WITH_ACCUSATIVE = words("durch für gegen ohne um")
_WITH_EITHER = words("an auf hinter in neben über unter vor zwischen")
_PLURAL_VERBS = ("en", "ern", "eln", "sind", "tun")


class Pronoun(NamedTuple):
    """`forms` has the written word and its rivals, each with the genders that it stands for.

    `otherwise` has the genders that the word would stand for in another case than the parser's.
    """

    position: int
    kind: Kind
    word: str
    case: str
    forms: dict[str, Genders]
    otherwise: Genders

    @property
    def genders(self) -> Genders:
        return self.forms[self.word]

    @property
    def sort(self) -> str:
        """Its kind, with "es" apart: that mostly refers to nothing."""
        return "es" if self.word == "es" else self.kind

    @property
    def rivals(self) -> list[str]:
        return [form for form in self.forms if form != self.word]

    @property
    def choices(self) -> list[str]:
        return [self.word, *self.rivals]

    def form_for(self, gender: str) -> str | None:
        return next((form for form, genders in self.forms.items() if gender in genders), None)


def find_pronouns(sentence: Sentence) -> list[Pronoun]:
    found = []
    for index, word in enumerate(sentence.lowers):
        if pronoun := _pronoun_at(sentence, index, word):
            found.append(pronoun)
    return found


def has_plural_ending(verb: str) -> bool:
    return verb.endswith(_PLURAL_VERBS) and not verb.endswith("schien")


def _pronoun_at(sentence: Sentence, index: int, word: str) -> Pronoun | None:
    tag = sentence.tags[index]
    if word in ("dessen", "deren"):
        kind: Kind = "genitive"
        rows = {"gen": "dessen deren dessen deren"}
    elif tag == "PPOSAT" and (match := _POSSESSIVE.fullmatch(word)):
        kind, rows = "possessive", {"gen": "sein{0} ihr{0} sein{0} ihr{0}".format(match[1] or "")}
    elif (paradigm := _PARADIGMS.get(word)) and (named := _kind_of(sentence, index, paradigm)):
        kind, rows = named, dict(_cases(sentence, index, paradigm))
    else:
        return None
    if not rows or _is_not_third_person(sentence, index):
        return None
    case, row = next(iter(rows.items()))
    allowed = _numbers(sentence, index, case, row.split())
    forms: dict[str, Genders] = {}
    for gender, form in zip(GENDERS, row.split(), strict=True):
        if gender in allowed or (form == word and word not in ("sie", "die", "diese", "welche")):
            forms[form] = forms.get(form, frozenset()) | {gender}
    # After a preposition, a thing is taken up by "darauf" and never by "es".
    if kind == "personal" and word != "es" and preposition_of(sentence, index):
        forms.pop("es", None)
    if word not in forms or len(forms) < 2:
        return None
    readings = {
        gender
        for row in rows.values()
        for gender, form in zip(GENDERS, row.split(), strict=True)
        if form == word
    }
    return Pronoun(index, kind, word, case, forms, frozenset(readings - forms[word]))


def _kind_of(sentence: Sentence, index: int, paradigm: dict[str, str]) -> Kind | None:
    tag = sentence.tags[index]
    if paradigm is _PERSONAL:
        return "personal" if tag == "PPER" else None
    if paradigm is _DIESER:
        return "demonstrative" if tag == "PDS" else None
    is_relative = tag == "PRELS" or (paradigm is _WELCHER and tag == "PWS")
    if not is_relative or index < 2 or _is_article(sentence, index):
        return None
    # Away from a noun, "das" is as often a misspelt "dass".
    is_doubtful = sentence.lowers[index] == "das" and (
        sentence.lowers[index - 1] in ("ohne", "so") or sentence.tags[index - 2][0] in "VA"
    )
    return None if is_doubtful and preposition_of(sentence, index) in ("", "ohne") else "relative"


def _is_article(sentence: Sentence, index: int) -> bool:
    """After a comma the tagger leans to a relative pronoun, also in a list of nouns."""
    return sentence.deps[index] == "nk" and sentence.heads[index] > index


def preposition_of(sentence: Sentence, index: int) -> str:
    """A preposition just before a word. A particle looks the same, but ends its clause."""
    return sentence.lowers[index - 1] if index and sentence.tags[index - 1] == "APPR" else ""


def _cases(sentence: Sentence, index: int, paradigm: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The cases that the written form can have in this place, the likeliest first."""
    preposition, dep = preposition_of(sentence, index), sentence.deps[index]
    if preposition in _WITH_DATIVE:
        cases = ["dat"]
    elif preposition in _WITH_ACCUSATIVE:
        cases = ["acc"]
    elif preposition in _WITH_EITHER:
        cases = ["dat", "acc"] if sentence.morphs[index].get("Case") == "Dat" else ["acc", "dat"]
    elif preposition not in ("", "als", "wie") or dep in ("ag", "og"):
        return
    else:
        cases = {"oa": ["acc", "dat", "nom"], "da": ["dat", "acc", "nom"]}.get(
            dep, ["nom", "acc", "dat"]
        )
    word = sentence.lowers[index]
    yield from ((case, paradigm[case]) for case in cases if word in paradigm[case].split())


def _numbers(sentence: Sentence, index: int, case: str, forms: list[str]) -> tuple[str, ...]:
    """A subject's verb leaves it only one number."""
    verb = sentence.heads[index]
    if case != "nom" or not sentence.tags[verb].endswith("FIN") or sentence.deps[index] == "cj":
        return GENDERS
    if any(sentence.deps[child] == "cd" for child in sentence.children[index]):
        return GENDERS
    return GENDERS[3:] if has_plural_ending(sentence.lowers[verb]) else GENDERS[:3]


def _is_not_third_person(sentence: Sentence, index: int) -> bool:
    """The polite "Sie" inside a sentence, "ihr" as a subject, and a pair such as "er/sie"."""
    word, lowers = sentence.words[index], sentence.lowers
    is_inside = index > 0 and (lowers[index - 1][0].isalnum() or lowers[index - 1] in ",;)")
    if is_inside and word[0].isupper():
        return True
    if word.lower() == "ihr" and sentence.tags[index] == "PPER" and sentence.deps[index] == "sb":
        return True
    for step in (-1, 1):
        if 0 <= index + 2 * step < len(lowers) and lowers[index + step] in ("/", "oder", "bzw."):
            other = lowers[index + 2 * step]
            if other != word.lower() and (other in _PARADIGMS or _POSSESSIVE.fullmatch(other)):
                return sentence.tags[index + 2 * step] != "ART" or lowers[index + step] == "/"
    return False
