"""The words of a sentence that a pronoun could refer to, and the genders that each can have."""

from collections.abc import Mapping
from typing import NamedTuple

from ...entities import lexicon
from ...entities.detection import noun_key
from ...entities.nouns import PEOPLE, Nouns, by_head
from ...entities.traits import GENDERS
from ...text.sentence import Sentence
from ..analysed import AnalysedText
from .forms import Genders, has_plural_ending

AGREEING = ("sure", "likely")  # of the answers of `Antecedent.fit`
_ANY = frozenset(GENDERS)
_SINGULAR = _ANY - {"Plur"}
_STEMS = ("dies", "jen", "jed", "welch", "ein", "kein", "mein", "dein", "sein", "ihr", "unser")
# What a determiner allows, by its ending.
_ALLOWED = {
    ending: frozenset(genders.split())
    for ending, genders in {
        "r": "Masc Fem Plur",
        "e": "Fem Plur",
        "n": "Masc Plur",
        "m": "Masc Neut",
        "s": "Masc Neut",
        "": "Masc Neut",
    }.items()
}
_PLURAL_ENDINGS = ("en", "er", "el", "e", "s", "n", "a", "i")
_NOUN_TAGS = ("NN", "NE", "FM", "XY")
_PRONOUN_TAGS = ("PPER", "PDS", "PIS", "PPOSAT", "PWS")
_GENDER_OF_SORT = {"woman": "Fem", "man": "Masc"}
# Grammar makes these neuter, and a pronoun may follow the person.
_WOMEN = lexicon.words("mädchen mädel fräulein weib model girl")
_PERSONS = lexicon.words("opfer mitglied oberhaupt genie talent idol vorbild")
_INDEFINITE = {"man": "Masc", "was": "Neut", "etwas": "Neut", "nichts": "Neut", "alles": "Neut"}


class Antecedent(NamedTuple):
    """The parse and the lexicon point to the `likely` genders, and do not rule out the `possible`
    ones. `sort` is what a noun denotes, or the tag of a pronoun."""

    row: int
    position: int
    sort: str
    likely: Genders
    possible: Genders

    @property
    def is_noun(self) -> bool:
        return self.sort not in _PRONOUN_TAGS

    def fit(self, genders: Genders) -> str:
        if self.likely & genders:
            return "sure" if self.possible <= genders else "likely"
        return "possible" if self.possible & genders else "no"


class Antecedents:
    """Those of a text, found as they are needed: many sentences are far from any pronoun.

    `forms` has, for a noun's form, the first letter of each gender that it can have.
    """

    def __init__(self, text: AnalysedText, forms: Mapping[str, str] | None = None) -> None:
        self.text, self._forms = text, forms or {}
        self._found: dict[int, list[Antecedent]] = {}

    def __getitem__(self, row: int) -> list[Antecedent]:
        if row not in self._found:
            nouns = self.text.pronoun_resolver.describer.nouns
            self._found[row] = _find(self.text.sentences[row], row, nouns, self._forms)
        return self._found[row]


def _find(sentence: Sentence, row: int, nouns: Nouns, forms: Mapping[str, str]) -> list[Antecedent]:
    found = []
    for index, tag in enumerate(sentence.tags):
        word = sentence.words[index]
        if index in sentence.opaque:
            found.append(Antecedent(row, index, "opaque", frozenset(), _ANY))
        elif tag in _PRONOUN_TAGS:
            if genders := _of_pronoun(sentence, index):
                found.append(Antecedent(row, index, tag, genders, genders))
        elif tag in _NOUN_TAGS or (index and word.istitle() and tag in ("ADJA", "ADJD", "VVINF")):
            found.append(Antecedent(row, index, *_of_noun(sentence, index, nouns, forms)))
    return found


def _of_pronoun(sentence: Sentence, index: int) -> Genders:
    word, tag = sentence.lowers[index], sentence.tags[index]
    if tag == "PPOSAT":
        return lexicon.AGREEMENT.get(word[:3] if word[0] == "i" else word[:4], frozenset())
    if word in _INDEFINITE:
        return frozenset({_INDEFINITE[word]})
    genders = lexicon.AGREEMENT.get(word) or lexicon.QUANTIFIERS.get(word)
    if genders is None and tag == "PIS":
        genders = _ALLOWED.get(word[-1])
    if (
        genders
        and {"Fem", "Plur"} <= genders
        and (is_plural := _verb_is_plural(sentence, index)) is not None
    ):
        return genders & ({"Plur"} if is_plural else _SINGULAR)
    return genders or frozenset()


def _of_noun(
    sentence: Sentence, index: int, nouns: Nouns, forms: Mapping[str, str]
) -> tuple[str, Genders, Genders]:
    word, lemma = sentence.lowers[index], noun_key(sentence.lemmas[index])
    morph, determiner = sentence.morphs[index], _determiner(sentence, index)
    sort, gender = nouns.noun(lemma) if sentence.tags[index] == "NN" else (nouns.name(word), "")
    gender = gender or _GENDER_OF_SORT.get(sort, "")
    if sort == "place" and determiner is None:
        gender = "Neut"
    if sort == "surname" and index and determiner is None:
        before = sentence.lowers[index - 1]
        title = lexicon.GENDER_OF_TITLE.get(before.removesuffix("n"), "")
        gender = _GENDER_OF_SORT.get(nouns.name(before), title)
    allowed = determiner or _ANY
    may_be_plural = word != lemma or (word.endswith(_PLURAL_ENDINGS) and gender != "Fem")
    if (is_plural := _verb_is_plural(sentence, index)) is not None and not _is_joined(
        sentence, index
    ):
        allowed = allowed & ({"Plur"} if is_plural else _SINGULAR) or allowed
    head = word.rpartition("-")[2]
    letters = forms.get(head) or by_head(forms, head) if sentence.tags[index] == "NN" else ""
    attested = {name for name in GENDERS if name[0].lower() in (letters or "")}
    parsed = "Plur" if morph.get("Number") == "Plur" else morph.get("Gender", "")
    # A gender is ruled out only where the lexicon and the parse both do so.
    known = attested or {*([gender] if gender else _SINGULAR), "Plur"}
    known = known if may_be_plural else known - {"Plur"}
    # Where the determiner contradicts them, the writer knows better.
    likely = possible = allowed & (known | {parsed}) or allowed
    for guess in (attested, {"Plur"} & {parsed}, {gender}, {parsed}):
        likely = likely & guess or likely
    if not gender and determiner is None and sentence.tags[index] != "NN":
        likely = frozenset({"Masc", "Fem"}) if sort in PEOPLE else frozenset()
    if _is_joined(sentence, index):
        likely, possible = likely | {"Plur"}, possible | {"Plur"}
    if lemma.endswith(tuple(_WOMEN)):
        likely, possible = likely | {"Fem"}, possible | {"Fem"}
    elif lemma.endswith(tuple(_PERSONS)):
        possible |= {"Masc", "Fem"}
    return sort, likely, possible


def _determiner(sentence: Sentence, noun: int) -> Genders | None:
    """The genders that the noun's determiner allows."""
    places = [child for child in sentence.children[noun] if child < noun]
    if sentence.tags[sentence.heads[noun]] == "APPRART":
        places.append(sentence.heads[noun])
    for index in places:
        word, tag = sentence.lowers[index], sentence.tags[index]
        if tag == "APPRART":
            return frozenset({"Fem"}) if word == "zur" else _ALLOWED["m"]
        if tag not in ("ART", "PDAT", "PPOSAT", "PIAT", "PWAT"):
            continue
        if word in ("der", "die", "das", "dem", "den", "des"):
            return frozenset({"Neut"}) if word == "das" else _ALLOWED[word[-1]]
        for stem in _STEMS:
            if word.startswith(stem) and word[len(stem) :] in ("", "e", "em", "en", "er", "es"):
                genders = _ALLOWED[word[len(stem) :][-1:]]
                if stem == "ein" and word == "einer":
                    return frozenset({"Fem"})
                return genders - {"Plur"} if stem in ("ein", "jed") else genders
    return None


def _verb_is_plural(sentence: Sentence, index: int) -> bool | None:
    verb = sentence.heads[index]
    if sentence.deps[index] != "sb" or not sentence.tags[verb].endswith("FIN"):
        return None
    return has_plural_ending(sentence.lowers[verb])


def _is_joined(sentence: Sentence, index: int) -> bool:
    deps = sentence.deps
    return deps[index] == "cj" or any(deps[i] in ("cd", "cj") for i in sentence.children[index])
