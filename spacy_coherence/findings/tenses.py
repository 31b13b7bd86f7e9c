"""The finite verbs that carry a text's time: those outside questions, orders and quotations."""

import re
from collections.abc import Container
from dataclasses import dataclass

from ..text.sentence import Sentence
from .analysed import AnalysedText
from .conjugation import Tensed, tense_of

_COMPOUNDS = {"haben": ("PP", "MINF"), "sein": ("PP",), "werden": ("INF",)}
_PARTICIPLE = re.compile(r"(?:[bg]e|[vz]?er|ent|über|unter|um|durch)\w+(?:te?|en)|\w+ierte?n?")


@dataclass(frozen=True)
class Verb:
    row: int
    index: int
    tensed: Tensed
    is_main: bool
    is_compound: bool  # a perfect, a pluperfect or a future
    subject: int | None


def finite_verbs(text: AnalysedText) -> list[list[Verb]]:
    """For each sentence."""
    attested = text.lexicon.vectors if text.lexicon else ()
    return [
        [
            verb
            for index, tag in enumerate(sentence.tags)
            if tag.endswith("FIN") and not text.quoted[row][index] and index not in sentence.opaque
            if (verb := _verb_at(sentence, row, index, attested))
        ]
        if sentence.words[-1] != "?" and sentence.kind != "quotation"
        else []
        for row, sentence in enumerate(text.sentences)
    ]


def _verb_at(sentence: Sentence, row: int, index: int, attested: Container[str]) -> Verb | None:
    word, subject = sentence.lowers[index], _subject(sentence, index)
    who = "" if subject is None else sentence.lowers[subject]
    # "sollte" is mostly advice.
    if word.startswith("sollte") or who in ("du", "ihr") or _is_order(sentence, index):
        return None
    tensed = tense_of(word, who == "ich", attested)  # type: ignore[arg-type]
    if tensed is None or _may_be_participle(sentence, index):
        return None
    is_compound = any(
        sentence.deps[i] == "oc"
        and sentence.tags[i].endswith(_COMPOUNDS.get(tensed.infinitive, ()))
        for i in sentence.children[index]
    )
    return Verb(row, index, tensed, _is_main(sentence, index), is_compound, subject)


def _is_order(sentence: Sentence, verb: int) -> bool:
    return sentence.words[verb + 1 : verb + 2] == ["Sie"] or sentence.words[verb].istitle()


def _may_be_participle(sentence: Sentence, verb: int) -> bool:
    """As in "Sie lag da, verborgen im Heu", which a parser may take for a clause."""
    word = sentence.lowers[verb]
    has_its_form = _PARTICIPLE.fullmatch(word) is not None
    has_subject = any(sentence.deps[i] == "sb" for i in sentence.children[verb])
    return has_its_form and not has_subject and sentence.tags[verb - 1] != "KON"


def _is_main(sentence: Sentence, verb: int) -> bool:
    while sentence.deps[verb] in ("cj", "cd") and sentence.heads[verb] != verb:
        verb = sentence.heads[verb]
    return sentence.heads[verb] == verb


def _subject(sentence: Sentence, verb: int) -> int | None:
    """A conjunct without a subject has that of the clause before."""
    while True:
        own = next((i for i in sentence.children[verb] if sentence.deps[i] == "sb"), None)
        if own is not None or sentence.deps[verb] not in ("cj", "cd"):
            return own
        if sentence.heads[verb] == verb:
            return None
        verb = sentence.heads[verb]
