"""The third-person pronouns by case and gender."""

import re

from ..entities.mention import LocalMention
from ..entities.traits import GENDERS
from ..text.sentence import Sentence

Forms = dict[str, list[int]]  # by word, the indices into `GENDERS` that it stands for

_POSSESSIVE = re.compile(r"(?:sein|ihr)(e[mnrs]?)?")


def _forms(**genders: str) -> Forms:
    return {word: list(map(GENDERS.index, names.split())) for word, names in genders.items()}


# A plural subject would need another verb, so it is no rival of a singular one.
NOMINATIVE = _forms(er="Masc", sie="Fem", es="Neut")
_ACCUSATIVE = _forms(ihn="Masc", sie="Fem Plur", es="Neut")
_AFTER_PREPOSITION = _forms(ihn="Masc", sie="Fem Plur")
_DATIVE = _forms(ihm="Masc Neut", ihr="Fem", ihnen="Plur")


def forms_in_place_of(sentence: Sentence, pronoun: LocalMention) -> Forms:
    """The pronouns that are grammatical where this one stands, itself among them, or none."""
    word, dep = sentence.lowers[pronoun.head], sentence.deps[pronoun.head]
    if pronoun.kind == "possessive" and (match := _POSSESSIVE.fullmatch(word)):
        ending = match[1] or ""
        return _forms(**{f"sein{ending}": "Masc Neut", f"ihr{ending}": "Fem Plur"})
    if pronoun.kind != "personal":
        return {}
    if word in _DATIVE:
        return _DATIVE
    if word == "er" or (word in NOMINATIVE and pronoun.role == "subj"):
        return NOMINATIVE
    forms = _AFTER_PREPOSITION if dep == "nk" else _ACCUSATIVE
    return forms if word in forms and (word == "ihn" or dep in ("nk", "oa")) else {}
