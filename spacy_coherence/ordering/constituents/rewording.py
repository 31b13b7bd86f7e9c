"""Opening a sentence with another constituent, only where the result is safely grammatical."""

from collections.abc import Iterator
from typing import NamedTuple

from ...german import lexicon
from ...text.sentence import Sentence
from .features import ClauseProblem, Item

_WEAK_PRONOUNS = ("PPER", "PRF")
_MOVABLE_ADVERBS = (
    lexicon.TIME_ADVERBS | lexicon.PLACE_ADVERBS | lexicon.CONNECTIVES
) - lexicon.words(
    "aber doch auch denn so und oder also sonst da nie immer "
    "selten nirgends links rechts oben unten "
    "dazu dafür davon darauf daraus darin darüber darunter damit dagegen davor daneben"
)
# Each of these takes the phrase after it into its scope, so that phrase must stay.
_SCOPE_WORDS = lexicon.words(
    "nicht auch nur erst schon bereits noch sogar allein bis etwa fast gerade besonders allem zwar "
    "sowohl weder entweder kaum nie insbesondere ausschließlich vorwiegend überwiegend meist direkt"
)
_BOUND_WORDS = lexicon.words(
    "nicht kein keine keinen keinem keiner nichts niemand einander selbst sich"
)
_FRAMING = lexicon.words("in an seit während nach vor ab bei")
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
    if (
        not (clause.is_main and clause.is_regular)
        or sentence.words[-1] != "."
        or '"' in sentence.words
    ):
        return
    old, verb = problem.items[0], clause.verb
    fields = [field for field in sentence.fields if field.start in (0, verb, verb + 1)]
    if [(f.label, f.start) for f in fields] != [("VF", 0), ("LK", verb), ("MF", verb + 1)]:
        return
    subjects = [item for item in problem.items if item.values["function"] == "sb"]
    if (old.constituent.start, old.constituent.end) != (0, verb) or len(subjects) != 1:
        return
    # A second verb that shares the subject needs it in front.
    if any(sentence.deps[i] in ("cd", "cj") for i in sentence.children[verb]) or not _may_move(
        sentence, old
    ):
        return
    for index, item in enumerate(problem.items[1:], 1):
        part = item.constituent
        if subjects[0] in (old, item) and part.end <= fields[2].end and _may_front(problem, item):
            slot = _slot(sentence, verb, range(part.start, part.end), old, fields[2].end)
            lowers = (
                sentence.tags[0] not in ("NN", "NE", "FM", "XY", "TRUNC")
                and sentence.words[0][1:] == sentence.lowers[0][1:]
            )
            if sentence.tags[0] != "ADJA" or not sentence.lowers[0].endswith("er"):  # "Berliner"
                yield Rewording(index, range(part.start, part.end), verb, range(verb), slot, lowers)


def _may_move(sentence: Sentence, item: Item) -> bool:
    part, values = item.constituent, item.values
    words = range(part.start, part.end)
    if (
        part.words != list(words)
        or len(words) > _LONGEST
        or _BOUND_WORDS.intersection(sentence.lowers[i] for i in words)
    ):
        return False
    if any(sentence.tags[i][0] == "V" or sentence.tags[i][:2] in ("PW", "KO") for i in words):
        return False
    if values["function"] == "sb":
        is_formal = (
            sentence.lowers[part.start].startswith(("sie", "ihr"))
            and sentence.morphs[sentence.heads[part.head]].get("Number") == "Plur"
        )
        is_nominal = sentence.tags[part.head] in ("NN", "NE", "PPER", "PIS", "PDS")
        return (
            is_nominal
            and sentence.lowers[part.head] != "es"
            and not is_formal
            and values["case"] == "Nom"
        )
    if values["function"] == "mo PP":
        return (
            sentence.tags[part.start].startswith("APPR")
            and values["class"] in ("time", "location")
            and values["word"] in _FRAMING
        )
    if len(words) > 1 or sentence.tags[part.head] in ("NN", "NE"):
        return False
    return values["function"].startswith("mo") and (
        sentence.lowers[part.head] in _MOVABLE_ADVERBS or values["class"] == "time"
    )


def _may_front(problem: ClauseProblem, item: Item) -> bool:
    sentence, part = problem.clause.sentence, item.constituent
    middle = range(problem.clause.verb + 1, part.start)
    if not _may_move(sentence, item) or any(not sentence.words[i][0].isalnum() for i in middle):
        return False
    if any(sentence.lowers[i] in _SCOPE_WORDS for i in middle) or sentence.words[part.end] in (
        "(",
        "-",
        "–",
        "/",
    ):
        return False
    if sentence.tags[part.end] in ("KON", "KOKOM") or sentence.deps[part.end] in (
        "ag",
        "mnr",
        "pg",
    ):
        return False
    # What follows may be the rest of the phrase: an apposition, or more of a name or a time.
    following = sentence.lemmas[part.end].lower()
    if sentence.words[part.end] == "," or following in lexicon.TIME_NOUNS:
        return False
    if item.values["function"] == "sb":
        return (
            sentence.tags[part.end] not in ("NE", "FM", "XY")
            and item.values["determiner"] != "indefinite"
        )
    # The parser often mistakes a noun's own PP for the verb's. And the verb may need its last word.
    follows_noun = sentence.tags[part.start - 1] in ("NN", "NE", "CARD", "ADJD", "ADV")
    is_last = (
        not sentence.words[part.end][0].isalnum()
        or sentence.tags[part.end][0] == "V"
        or sentence.tags[part.end] == "PTKVZ"
    )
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
