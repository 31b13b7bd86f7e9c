"""The pronouns of a text that are checked."""

from bisect import bisect_left
from collections.abc import Iterator

from ...entities.lexicon import IMPERSONAL_VERBS, words
from ...entities.merging import MOST_PRONOUNS
from ...text.sentence import Sentence
from ..analysed import AnalysedText
from .forms import Pronoun, find_pronouns

_IMPERSONAL = IMPERSONAL_VERBS | words(
    "riechen duften stinken klingeln klopfen läuten knallen krachen ziehen frieren tagen "
    "roch stank zog fror gab ging hieß kam gelang"
)
_LETS = words("lässt läßt ließ ließe")
_ANYBODY = words("jeder jedem jeden jemand jemandem jemanden niemand wer keiner")


def checked_pronouns(text: AnalysedText) -> list[list[Pronoun]]:
    """For each sentence, those that cannot be an address to the reader."""
    people = {m.key for u in text.utterances for m in u.mentions if m.kind == "participant"}
    return [list(_third_persons(text, row, people)) for row in range(len(text.sentences))]


def rank_of(text: AnalysedText, row: int, pronoun: Pronoun) -> int | None:
    """Among the sentence's mentions. An "es" that seems to refer to nothing is none of them."""
    mentions = text.utterances[row].mentions
    rank = bisect_left(mentions, pronoun.position, key=lambda mention: mention.head)
    return rank if rank < len(mentions) and mentions[rank].head == pronoun.position else None


def refers(text: AnalysedText, row: int, pronoun: Pronoun) -> bool:
    """False for an "es" that probably takes up no noun."""
    if pronoun.word != "es":
        return True
    rank = rank_of(text, row, pronoun)
    weighing = None if rank is None else text.resolution.weighings.get((row, rank))
    if weighing is None:
        return False
    return weighing.chances[:, weighing.own].sum() > 2 * weighing.none[weighing.own].sum()


def _third_persons(text: AnalysedText, row: int, people: set[str]) -> Iterator[Pronoun]:
    sentence, pronouns = text.sentences[row], find_pronouns(text.sentences[row])
    for pronoun in pronouns if len(pronouns) <= MOST_PRONOUNS else ():
        if (pronoun.word, pronoun.kind) == ("ihr", "personal") and "ihr" in people:
            continue
        # In "bereit sein", the tagger may miss the verb.
        is_verb = pronoun.word == "sein" and sentence.tags[pronoun.position - 1] in ("ADJD", "VVPP")
        if is_verb or _is_empty(sentence, pronoun) or _is_generic(sentence, pronoun):
            continue
        may_be_polite = (
            pronoun.kind in ("personal", "possessive")
            and "Plur" in pronoun.genders
            and sentence.words[pronoun.position][0].isupper()
        )
        # In a story of the past with no "ich" or "Sie", an opening "Ihre" is not the reader's.
        if not may_be_polite or (
            pronoun.kind == "possessive"
            and row > 0
            and not people
            and any(morph.get("Tense") == "Past" for morph in sentence.morphs)
        ):
            yield pronoun


def _is_generic(sentence: Sentence, pronoun: Pronoun) -> bool:
    """As in "Man packt seine Sachen" and "Jeder nimmt, was er braucht"."""
    if "Masc" not in pronoun.genders or pronoun.kind not in ("personal", "possessive"):
        return False
    return any(
        (word in _ANYBODY and tag in ("PIS", "PWS"))
        or (word == "man" and pronoun.kind == "possessive")
        for word, tag in zip(sentence.lowers, sentence.tags, strict=True)
    )


def _is_empty(sentence: Sentence, pronoun: Pronoun) -> bool:
    """An "es" that the verb calls for: "es riecht", "es lässt sich leben", "es gilt:"."""
    if pronoun.word != "es" or pronoun.case != "nom":
        return False
    verb = sentence.heads[pronoun.position]
    lemma, after = sentence.lemmas[verb].lower(), sentence.lowers[pronoun.position + 1 :][:2]
    is_impersonal = not _IMPERSONAL.isdisjoint((lemma, sentence.lowers[verb]))
    return is_impersonal or (sentence.lowers[verb] in _LETS and "sich" in after) or ":" in after
