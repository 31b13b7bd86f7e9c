"""The forms of pronouns and determiners, by the gender that they stand for."""

import re

from .wordlists import words

# German has no genders in the plural, so that counts as a fourth one.
GENDERS = ("Masc", "Fem", "Neut", "Plur")
Genders = frozenset[str]
ANY = frozenset(GENDERS)
PLURAL = frozenset({"Plur"})
SINGULAR = ANY - PLURAL

Paradigm = dict[str, dict[str, str]]  # by case and gender


def _paradigm(stem: str = "", **cases: str) -> Paradigm:
    return {
        case: {gender: stem + form for gender, form in zip(GENDERS, row.split(), strict=True)}
        for case, row in cases.items()
    }


_ENDINGS = {"nom": "er e es e", "acc": "en e es e", "dat": "em er em en"}
PERSONAL = _paradigm(nom="er sie es sie", acc="ihn sie es sie", dat="ihm ihr ihm ihnen")
DER = _paradigm(nom="der die das die", acc="den die das die", dat="dem der dem denen")
DIESER = _paradigm("dies", **_ENDINGS)
WELCHER = _paradigm("welch", **_ENDINGS)
DESSEN = _paradigm(gen="dessen deren dessen deren")
_PARADIGMS = (
    *(PERSONAL, DER, DIESER, WELCHER, DESSEN),
    *(_paradigm(gen=f"sein{e} ihr{e} sein{e} ihr{e}") for e in ("e", "em", "en", "er", "es")),
)
_SEIN = _paradigm(gen="sein ihr sein ihr")
_PARADIGM_OF = {
    form: paradigm
    for paradigm in (_SEIN, *_PARADIGMS)
    for row in paradigm.values()
    for form in row.values()
}

CASES_AFTER = {
    **dict.fromkeys(words("ab aus außer bei gegenüber gemäß mit nach samt seit von zu"), ("dat",)),
    **dict.fromkeys(words("durch für gegen ohne um"), ("acc",)),
    **dict.fromkeys(words("an auf hinter in neben über unter vor zwischen"), ("acc", "dat")),
}
# These look like the start of a relative clause, and are often meant as "dass" or "indem".
MISSPELT_CONJUNCTIONS = ("das", "ohne das", "in dem", "nach dem", "seit dem")
# The endings of nouns that a clause with "dass" can spell out.
NOUNS_WITH_CLAUSE = tuple(
    words("""
    ung heit keit tatsache annahme aussage these idee ansicht erkenntnis gefahr angst sorge chance
    folge lage vorteil nachteil grund eindruck hinweis beweis schluss fall umstand verdacht wunsch
    gedanke gedanken unterschied effekt punkt
""")
)

_DETERMINER = re.compile(r"(dies|jen|jed|welch|[kmds]?ein|ihr|unser|eur)(e[mnrs]?)?")
_GENDERS_OF_ENDING = {
    ending: frozenset(genders.split())
    for ending, genders in {
        "er": "Masc Fem Plur",
        "e": "Fem Plur",
        "en": "Masc Plur",
        "em": "Masc Neut",
        "es": "Masc Neut",
        "": "Masc Neut",
    }.items()
}
_GENDERS_OF_ARTICLE = {
    **{f"d{ending}": _GENDERS_OF_ENDING[ending] for ending in ("er", "en", "em", "es")},
    **dict.fromkeys(["am", "im", "vom", "zum", "beim"], _GENDERS_OF_ENDING["em"]),
    **dict.fromkeys(["das", "ins", "ans", "aufs", "fürs"], frozenset({"Neut"})),
    **dict.fromkeys(("einer", "zur"), frozenset({"Fem"})),
    "die": _GENDERS_OF_ENDING["e"],
}


def paradigm_of(word: str, is_possessive: bool) -> Paradigm | None:
    """Of a third-person pronoun in lower case."""
    return _SEIN if is_possessive and word == "ihr" else _PARADIGM_OF.get(word)


def genders_after(determiner: str, adjective: str = "") -> Genders:
    """Those that a noun can have after these words, in any case."""
    if match := determiner not in _GENDERS_OF_ARTICLE and _DETERMINER.fullmatch(determiner):
        # "ein alter Turm" shows its gender, and "ein Berliner Museum" does not.
        if not match[2] and adjective.islower() and adjective.endswith(("er", "es")):
            return frozenset({"Masc" if adjective.endswith("er") else "Neut"})
        genders = _GENDERS_OF_ENDING[match[2] or ""]
        return genders - PLURAL if match[1] in ("ein", "jed") else genders
    return _GENDERS_OF_ARTICLE.get(determiner, ANY)


def genders_of_subject(verb: str) -> Genders:
    """By the ending of a finite verb, which is surer than the morphologiser."""
    is_plural = verb.endswith(("en", "ern", "eln", "sind", "tun")) and not verb.endswith("schien")
    return PLURAL if is_plural else SINGULAR
