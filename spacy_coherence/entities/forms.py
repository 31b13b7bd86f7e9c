"""The pronouns that must agree with a noun, and the forms that could stand in their place."""

from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from ..german.agreement import (
    ANY,
    CASES_AFTER,
    DER,
    DESSEN,
    DIESER,
    GENDERS,
    MISSPELT_CONJUNCTIONS,
    NOUNS_WITH_CLAUSE,
    PERSONAL,
    WELCHER,
    Genders,
    Paradigm,
    genders_of_subject,
    paradigm_of,
)
from ..text.sentence import Sentence

Kind = Literal["personal", "possessive", "demonstrative", "relative"]
_SUBJECTS = ("ich", "du", "er", "wir", "man")
_ANYBODY = ("jeder", "jedem", "jeden", "jemand", "jemandem", "jemanden", "niemand", "wer", "keiner")
_OBJECTS = ("den", "dem", "des", "einen", "einem", "eines", "keinen", "diesen", "diesem")
_NOMINAL_TAGS = ("NN", "NE", "FM", "XY", "PPER", "PDS", "PIS")
_AFTER_LAST_VERB = ("KON", "KOKOM", "KOUI", "KOUS", "$(")


class Pronoun(NamedTuple):
    """`word` can stand for these `genders`. For each other one that its verb allows, `rivals` has
    the form in each case that the place may have."""

    position: int
    kind: Kind
    word: str
    genders: Genders
    rivals: dict[str, set[str]]

    @property
    def rival_forms(self) -> list[str]:
        return sorted(self.forms_for(ANY))

    def forms_for(self, genders: Genders) -> set[str]:
        return {form for gender in genders for form in self.rivals.get(gender, ())}


def pronoun_at(sentence: Sentence, index: int) -> Pronoun | None:
    word = sentence.lowers[index]
    paradigm = paradigm_of(word, sentence.tags[index] == "PPOSAT")
    if not paradigm or not (kind := _kind_of(sentence, index, paradigm)):
        return None
    readings = [case for case, row in paradigm.items() if word in row.values()]
    preposition = "" if "gen" in paradigm else _preposition_of(sentence, index)
    if preposition:
        readings = cases = [case for case in readings if case in CASES_AFTER.get(preposition, ())]
    else:
        readings = _left_by_clause(sentence, index, readings)
        cases = _cases_of_place(sentence, index, kind, readings)
    numbers = _numbers(sentence, index, kind)
    genders = frozenset(g for case in readings for g in ANY if paradigm[case][g] == word)
    # In "wer befugt ist sie zu senden", a missing comma makes an object look like the subject.
    has_infinitive = any(sentence.tags[i] in ("PTKZU", "VVIZU") for i in _clause(sentence, index))
    if word == "sie" and cases == ["nom"] and not has_infinitive:
        genders &= numbers
    if _needs_no_noun(sentence, index, kind, genders):
        return None
    rivals = {
        gender: forms
        for gender in GENDERS
        if gender not in genders
        and (forms := {paradigm[c][gender] for c in cases if c != "nom" or gender in numbers})
        and word not in forms
    }
    if preposition and paradigm is PERSONAL:
        rivals.pop("Neut", None)  # "darauf" takes up a thing, never "auf es"
    return Pronoun(index, kind, word, genders, rivals) if rivals else None


def _kind_of(sentence: Sentence, index: int, paradigm: Paradigm) -> Kind | None:
    tag = sentence.tags[index]
    # Whatever the tagger says, a word that opens a noun phrase is an article.
    determines = sentence.deps[index] == "nk" and sentence.heads[index] > index
    if paradigm is PERSONAL:
        return "personal" if tag == "PPER" else None
    if paradigm is DIESER:
        return "demonstrative" if tag == "PDS" and not determines else None
    if paradigm is DESSEN:
        if _opens_relative_clause(sentence, index):
            return "relative"
        return "demonstrative" if sentence.heads[index] > index else None
    if paradigm is DER or paradigm is WELCHER:
        is_before_article = paradigm is WELCHER and _next(sentence, index) in ("die", "das", "den")
        is_pronoun = is_before_article or (tag in ("PRELS", "PWS") and not determines)
        return "relative" if is_pronoun and _opens_relative_clause(sentence, index) else None
    # In "bereit sein alte Regeln zu ändern", the tagger misses the verb.
    is_verb = sentence.lowers[index] == "sein" and not (determines and _is_owned(sentence, index))
    return "possessive" if tag == "PPOSAT" and not is_verb else None


def _is_owned(sentence: Sentence, index: int) -> bool:
    """Whether a noun phrase goes on as it must after "sein"."""
    tag, word = sentence.tags[index + 1], sentence.lowers[index + 1]
    return tag in ("NN", "NE") or (tag == "ADJA" and word.endswith(("er", "es")))


def _opens_relative_clause(sentence: Sentence, index: int) -> bool:
    start = index - bool(_preposition_of(sentence, index))
    has_comma = start > 0 and sentence.words[start - 1] == ","
    before, word = start - has_comma - 1, sentence.lowers[index]
    if before < 0 or not (has_comma or word.startswith("welch")):
        return False
    follows_noun = sentence.tags[before] in ("NN", "NE")
    opening = " ".join(sentence.lowers[start : index + 1])
    if opening in MISSPELT_CONJUNCTIONS and (
        not follows_noun or sentence.lowers[before].endswith(NOUNS_WITH_CLAUSE)
    ):
        return False
    if _next(sentence, index) == "was":
        return False
    # "… zeigt, welche der Karten fehlt" is a question.
    if word.startswith("welch") and not follows_noun and _next(sentence, index) in ("der", "von"):
        return False
    clause = _clause(sentence, index)
    # No article looks like "welche", so its verb may be one that the tagger took for a participle.
    if word.startswith("welch") and clause and sentence.tags[clause[-1]] == "VVPP":
        return True
    has_verb = any(sentence.tags[i].endswith("FIN") for i in clause[1:])
    return _ends_with_verb(sentence, clause) or (start < index and has_verb)


def _ends_with_verb(sentence: Sentence, clause: list[int]) -> bool:
    """Or has none, as another clause interrupts it."""
    tags = [sentence.tags[i] for i in clause]
    finite = next((n for n, tag in enumerate(tags) if tag.endswith("FIN")), None)
    if finite is None:
        if not tags or {"PTKZU", "VVIZU"} & set(tags) or ("VVPP", "KON") in pairwise(tags):
            return False
        # The tagger often takes a finite verb there for an infinitive.
        return tags[-1].endswith("INF") or (
            tags[-1][0] != "V" and _next(sentence, clause[-1]) == ","
        )
    return all(tag in _AFTER_LAST_VERB or tag[0] == "V" for tag in tags[finite + 1 : finite + 2])


def _next(sentence: Sentence, index: int) -> str:
    return "".join(sentence.lowers[index + 1 : index + 2])


def _preposition_of(sentence: Sentence, index: int) -> str:
    return sentence.lowers[index - 1] if index and sentence.tags[index - 1] == "APPR" else ""


def _clause(sentence: Sentence, index: int) -> list[int]:
    """The words after one, up to a comma or a stop."""
    rest = range(index + 1, len(sentence))
    return list(takewhile(lambda i: sentence.tags[i] not in ("$,", "$."), rest))


def _own_clause(sentence: Sentence, index: int) -> list[int]:
    """Without a clause that "und" or "oder" joins to its verb."""
    tags = sentence.tags
    return list(
        takewhile(lambda i: tags[i] != "KON" or tags[i - 1][0] != "V", _clause(sentence, index))
    )


def _left_by_clause(sentence: Sentence, index: int, cases: list[str]) -> list[str]:
    """The other words of a clause may show that a pronoun is its subject, or that it is not."""
    if "nom" not in cases or len(cases) == 1:
        return cases
    clause = _own_clause(sentence, index)
    others = [
        i
        for i in clause
        if sentence.tags[i] in _NOMINAL_TAGS and sentence.deps[i] not in ("nk", "ag", "pnc", "cj")
    ]
    if any(sentence.lowers[i] in _SUBJECTS for i in others):
        return cases[1:]
    is_alone = all(
        any(sentence.lowers[child] in _OBJECTS for child in sentence.children[i]) for i in others
    )
    verb = sentence.lemmas[sentence.heads[index]]
    if sentence.deps[index] != "sb" or not (is_alone or verb == "sein"):
        return cases
    # A dative remains possible in "der geholfen wurde" and "der das Buch gewidmet ist".
    is_passive = any(sentence.lemmas[i] == "werden" for i in (*clause, sentence.heads[index]))
    return [c for c in cases if c == "nom" or (c == "dat" and (is_passive or not is_alone))]


def _cases_of_place(sentence: Sentence, index: int, kind: Kind, readings: list[str]) -> list[str]:
    is_subject = sentence.deps[index] in ("sb", "ep", "ph", "pd")
    if kind == "relative":
        # A writer who misses the gender may miss the case too.
        return ["nom", "acc", "dat"] if is_subject and readings == ["dat"] else readings
    # The others have so fixed a place in their clause that the parser can be trusted.
    return [case for case in readings if (case == "nom") == is_subject] or readings


def _numbers(sentence: Sentence, index: int, kind: Kind) -> Genders:
    """Those that the verb would leave to the pronoun as its subject."""
    verb, tags = sentence.heads[index], sentence.tags
    if kind == "relative":
        clause = _clause(sentence, index)
        verb = next((i for i in clause if tags[i].endswith("FIN")), clause[-1])
    is_finite = tags[verb].endswith("FIN") or (kind == "relative" and tags[verb] == "VVINF")
    if not is_finite or any(sentence.deps[child] == "cd" for child in sentence.children[index]):
        return ANY
    return genders_of_subject(sentence.lowers[verb])


def _needs_no_noun(sentence: Sentence, index: int, kind: Kind, genders: Genders) -> bool:
    """The reader's "Sie" and "ihr", the "sein" of "man", and a pair such as "er/sie"."""
    lowers, tags = sentence.lowers, sentence.tags
    if kind in ("personal", "possessive"):
        is_inside = index > 0 and (lowers[index - 1][0].isalnum() or lowers[index - 1] in ",;)")
        if sentence.words[index][0].isupper() and (is_inside or "Plur" in genders):
            return True
        if lowers[index] == "ihr" and kind == "personal" and _may_be_subject(sentence, index):
            return True
        if "Masc" in genders and any(
            (word in _ANYBODY and tag in ("PIS", "PWS")) or (word, kind) == ("man", "possessive")
            for word, tag in zip(lowers, tags, strict=True)
        ):
            return True
    return any(
        lowers[index + step] in ("/", "oder", "bzw.")
        and paradigm_of(lowers[index + 2 * step], False) is not None
        and (tags[index + 2 * step] != "ART" or lowers[index + step] == "/")
        for step in (-1, 1)
        if 0 <= index + 2 * step < len(lowers)
    )


def _may_be_subject(sentence: Sentence, index: int) -> bool:
    """Whether the verb can be that of "ihr kommt", with no surer subject beside it."""
    if _preposition_of(sentence, index):
        return False
    verb = sentence.heads[index]
    while sentence.heads[verb] != verb and not sentence.tags[verb].endswith("FIN"):
        verb = sentence.heads[verb]
    subjects = {sentence.lowers[i] for i in sentence.children[verb]} & {*_SUBJECTS, "es"}
    return sentence.deps[index] == "sb" or (sentence.lowers[verb][-1] in "td" and not subjects)
