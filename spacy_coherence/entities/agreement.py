"""The genders with which a pronoun can take up a mention, by morphology and the lexicon."""

from typing import NamedTuple

from ..german.agreement import ANY, PLURAL, SINGULAR, Genders, genders_after, genders_of_subject
from ..german.lexicon import EITHER_GENDER, GENDER_OF_TITLE
from ..text.sentence import Sentence
from . import traits
from .mention import LocalMention
from .nouns import PEOPLE, Nouns

_PLURAL_ENDINGS = ("er", "el", "e", "s", "en", "a", "i")
_DETERMINER_TAGS = ("ART", "PDAT", "PPOSAT", "PIAT", "PWAT")
_NEUTER = frozenset({"Neut"})
_MAN_OR_WOMAN = frozenset({"Masc", "Fem"})
# Grammar makes these neuter, and a pronoun may follow the person.
_WOMEN = ("mädchen", "mädel", "fräulein", "weib", "model", "girl")
_PERSONS = ("opfer", "mitglied", "oberhaupt", "genie", "talent", "idol", "vorbild")


class Agreement(NamedTuple):
    """The evidence points to the `likely` genders, and does not rule out the `possible` ones."""

    likely: Genders
    possible: Genders


UNKNOWN = Agreement(frozenset(), ANY)


def agreement(sentence: Sentence, mention: LocalMention, nouns: Nouns) -> Agreement:
    if mention.is_pronoun:
        genders = traits.agreement_of(sentence, mention)
        return Agreement(genders, genders or ANY)
    allowed = _by_determiner(sentence, mention.head)
    if mention.head in sentence.opaque or sentence.words[mention.head].islower():
        return UNKNOWN if allowed == ANY else Agreement(allowed, ANY)
    sort, gender = traits.sort_and_gender(mention, nouns)
    if mention.key in mention.names and allowed == ANY:
        # In "mit zwölf neuen Carols", the tagger has taken a foreign noun for a name.
        is_bare = sentence.tags[mention.start] not in ("CARD", "ADJA")
        likely, possible = _of_bare_name(sort, gender, mention.in_pp) if is_bare else UNKNOWN
    else:
        likely, possible = _of_noun(sentence, mention, gender, allowed)
    if _is_for_anybody(mention):
        possible |= _MAN_OR_WOMAN
        likely |= _MAN_OR_WOMAN & allowed
    if _is_joined(sentence, mention.head):
        likely, possible = likely & PLURAL, possible | PLURAL
    if mention.key.endswith(_WOMEN):
        return Agreement(likely | {"Fem"}, possible | {"Fem"})
    return Agreement(
        likely, possible | _MAN_OR_WOMAN if mention.key.endswith(_PERSONS) else possible
    )


def _is_for_anybody(mention: LocalMention) -> bool:
    """Whether a man and a woman can both be called so."""
    if mention.kind != "name" or mention.key in GENDER_OF_TITLE:
        return False
    has_title_alone = len(mention.names) == 1 and mention.key in EITHER_GENDER
    return has_title_alone or mention.label.lower().split()[0] in EITHER_GENDER


def _of_bare_name(sort: str, gender: str, in_pp: bool) -> Agreement:
    if gender:
        return Agreement(frozenset({gender}), frozenset({gender}))
    if sort == "place":
        # The lexicon takes some people for places.
        return Agreement(_NEUTER, _NEUTER if in_pp else ANY)
    return Agreement(_MAN_OR_WOMAN, _MAN_OR_WOMAN) if sort in PEOPLE else UNKNOWN


def _of_noun(sentence: Sentence, mention: LocalMention, gender: str, allowed: Genders) -> Agreement:
    word, morph = sentence.lowers[mention.head], sentence.morphs[mention.head]
    parsed = PLURAL if morph.get("Number") == "Plur" else ANY & {morph.get("Gender")}
    known = frozenset({gender}) if gender else SINGULAR
    is_inflected = word != sentence.lemmas[mention.head].lower()
    if is_inflected and parsed == PLURAL and not _may_be_oblique(word, gender):
        known = PLURAL
    elif is_inflected or (word.endswith(_PLURAL_ENDINGS) and gender != "Fem"):
        known |= PLURAL
    # The parser often takes a bare plural for the subject.
    if allowed != ANY:
        allowed = allowed & _by_verb(sentence, mention.head) or allowed
    # A gender is ruled out only where the lexicon and the parse both do so. Where the determiner
    # contradicts them, the writer knows better or has mistyped it.
    likely = allowed & (known | parsed) or allowed
    possible = likely if allowed & known else likely | known
    for guess in (parsed & PLURAL, {gender}, SINGULAR if parsed else ANY):
        likely = likely & guess or likely
    return Agreement(likely, possible)


def _may_be_oblique(word: str, gender: str) -> bool:
    """As "des Systems" and "dem Kunden", which look like plurals."""
    return gender != "Fem" and word.endswith(("s", "en"))


def _by_determiner(sentence: Sentence, noun: int) -> Genders:
    for child in sentence.children[noun]:
        if child < noun and sentence.tags[child] in _DETERMINER_TAGS:
            adjective = sentence.words[noun - 1] if sentence.tags[noun - 1] == "ADJA" else ""
            return genders_after(sentence.lowers[child], adjective)
    head = sentence.heads[noun]
    return genders_after(sentence.lowers[head]) if sentence.tags[head] == "APPRART" else ANY


def _by_verb(sentence: Sentence, noun: int) -> Genders:
    verb = sentence.heads[noun]
    subjects = [child for child in sentence.children[verb] if sentence.deps[child] == "sb"]
    is_bound = subjects == [noun] and sentence.tags[verb].endswith("FIN")
    return (
        genders_of_subject(sentence.lowers[verb])
        if is_bound and not _is_joined(sentence, noun)
        else ANY
    )


def _is_joined(sentence: Sentence, noun: int) -> bool:
    deps = sentence.deps
    return deps[noun] == "cj" or any(deps[i] in ("cd", "cj") for i in sentence.children[noun])
