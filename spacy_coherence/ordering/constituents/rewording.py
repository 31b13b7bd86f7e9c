"""Opening a sentence with another constituent, only where the result is safely grammatical."""

from collections.abc import Iterator
from typing import NamedTuple

from ...german.fronting import BOUND_WORDS, FRAMING_PREPOSITIONS, MOVABLE_ADVERBS, SCOPE_WORDS
from ...german.lexicon import TIME_NOUNS
from ...text.sentence import Sentence
from .features import ClauseProblem, Item

_WEAK_PRONOUNS = ("PPER", "PRF")
_LONGEST = 9


class Rewording(NamedTuple):
    """Token ranges of the sentence. `lowers_first` says that the old first word is no noun."""

    item: int
    front: range
    verb: int
    old_front: range
    slot: int  # the old Vorfeld goes before this token
    lowers_first: bool


def rewordings(problem: ClauseProblem) -> Iterator[Rewording]:
    clause, sentence = problem.clause, problem.clause.sentence
    words, tags, verb = sentence.words, sentence.tags, clause.verb
    if not (clause.is_main and clause.is_regular) or words[-1] != "." or '"' in words:
        return
    fields = [field for field in sentence.fields if field.start in (0, verb, verb + 1)]
    if [(f.label, f.start) for f in fields] != [("VF", 0), ("LK", verb), ("MF", verb + 1)]:
        return
    old, subjects = problem.items[0], [i for i in problem.items if i.values["function"] == "sb"]
    if (old.constituent.start, old.constituent.end) != (0, verb) or len(subjects) != 1:
        return
    # A second verb that shares the subject needs it in front.
    is_shared = any(sentence.deps[i] in ("cd", "cj") for i in sentence.children[verb])
    may_keep_capital = tags[0] == "ADJA" and sentence.lowers[0].endswith("er")  # "Berliner"
    if is_shared or may_keep_capital or not _may_move(sentence, old):
        return
    is_noun = tags[0] in ("NN", "NE", "FM", "XY", "TRUNC")
    lowers_first = not is_noun and words[0][1:] == sentence.lowers[0][1:]
    for index, item in enumerate(problem.items[1:], 1):
        front = range(item.constituent.start, item.constituent.end)
        if subjects[0] in (old, item) and front.stop <= fields[2].end and _may_front(problem, item):
            slot = _slot(sentence, verb, front, old, fields[2].end)
            yield Rewording(index, front, verb, range(verb), slot, lowers_first)


def _may_move(sentence: Sentence, item: Item) -> bool:
    part, values, tags, lowers = item.constituent, item.values, sentence.tags, sentence.lowers
    words = range(part.start, part.end)
    if part.words != list(words) or len(words) > _LONGEST:
        return False
    if any(lowers[i] in BOUND_WORDS or tags[i].startswith(("V", "PW", "KO")) for i in words):
        return False
    if values["function"] == "sb":
        is_plural = sentence.morphs[sentence.heads[part.head]].get("Number") == "Plur"
        is_formal = is_plural and lowers[part.start].startswith(("sie", "ihr"))
        is_nominal = tags[part.head] in ("NN", "NE", "PPER", "PIS", "PDS")
        return (
            is_nominal and lowers[part.head] != "es" and not is_formal and values["case"] == "Nom"
        )
    if values["function"] == "mo PP":
        is_framing = tags[part.start].startswith("APPR") and values["word"] in FRAMING_PREPOSITIONS
        return is_framing and values["class"] in ("time", "location")
    if len(words) > 1 or tags[part.head] in ("NN", "NE") or not values["function"].startswith("mo"):
        return False
    return lowers[part.head] in MOVABLE_ADVERBS or values["class"] == "time"


def _may_front(problem: ClauseProblem, item: Item) -> bool:
    sentence, part = problem.clause.sentence, item.constituent
    passed = sentence.lowers[problem.clause.verb + 1 : part.start]
    if not _may_move(sentence, item) or any(w in SCOPE_WORDS or not w[0].isalnum() for w in passed):
        return False
    word, tag = sentence.words[part.end], sentence.tags[part.end]
    # What follows may be the rest of the phrase: an apposition, or more of a name or a time.
    if (
        word in (",", "(", "-", "–", "/")
        or tag in ("KON", "KOKOM")
        or sentence.deps[part.end] in ("ag", "mnr", "pg")
        or sentence.lemmas[part.end].lower() in TIME_NOUNS
    ):
        return False
    if item.values["function"] == "sb":
        return tag not in ("NE", "FM", "XY") and item.values["determiner"] != "indefinite"
    # The parser often mistakes a noun's own PP for the verb's. And the verb may need its last word.
    follows_noun = sentence.tags[part.start - 1] in ("NN", "NE", "CARD", "ADJD", "ADV")
    is_last = not word[0].isalnum() or tag[0] == "V" or tag == "PTKVZ"
    return (
        not (follows_noun and len(part.words) > 1)
        and not (is_last and item.values["class"] != "time")
        and len(problem.items) > 2
    )


def _slot(sentence: Sentence, verb: int, front: range, old: Item, end: int) -> int:
    """A subject pronoun follows the verb at once. Anything else follows the weak pronouns."""
    slot = verb + 1
    if sentence.tags[old.constituent.head] == "PPER" or old.text == "man":
        return slot
    while slot < end and (slot in front or sentence.tags[slot] in _WEAK_PRONOUNS):
        slot += 1
    return slot
