"""The finite verbs that carry a text's time: those of its main clauses, outside quotations."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..text.sentence import Sentence
from .analysed import AnalysedText
from .conjugation import Tensed, tense_of


@dataclass(frozen=True)
class MainVerb:
    row: int
    index: int
    tensed: Tensed
    is_compound: bool  # a perfect, a pluperfect or a future
    subject: int | None


def main_verbs(text: AnalysedText) -> list[MainVerb]:
    found = []
    for row, sentence in enumerate(text.sentences):
        for index in _main_clauses(sentence) if sentence.words[-1] != "?" else ():
            if not text.quoted[row][index] and (tensed := tense_at(sentence, index)):
                is_compound = _is_compound(sentence, index, tensed)
                found.append(MainVerb(row, index, tensed, is_compound, _subject(sentence, index)))
    return found


def tense_at(sentence: Sentence, verb: int) -> Tensed | None:
    word, subject = sentence.lowers[verb], _subject(sentence, verb)
    # "sollte" is mostly advice, and "Drücken Sie" an order.
    is_order = subject == verb + 1 and sentence.words[verb][0].isupper()
    if not sentence.tags[verb].endswith("FIN") or word.startswith("sollte") or is_order:
        return None
    who = "" if subject is None else sentence.lowers[subject]
    if who in ("du", "ihr"):
        return None
    return tense_of(word, sentence.lemmas[verb].lower(), who == "ich")


def _main_clauses(sentence: Sentence) -> Iterator[int]:
    for index, tag in enumerate(sentence.tags):
        if tag.endswith("FIN"):
            top = index
            while sentence.deps[top] in ("cj", "cd") and sentence.heads[top] != top:
                top = sentence.heads[top]
            if sentence.heads[top] == top:
                yield index


def _subject(sentence: Sentence, verb: int) -> int | None:
    """A conjunct without a subject has that of the clause before."""
    while True:
        own = next((i for i in sentence.children[verb] if sentence.deps[i] == "sb"), None)
        if own is not None or sentence.deps[verb] not in ("cj", "cd"):
            return own
        if sentence.heads[verb] == verb:
            return None
        verb = sentence.heads[verb]


def _is_compound(sentence: Sentence, verb: int, tensed: Tensed) -> bool:
    ending = {"haben": ("PP", "MINF"), "sein": ("PP",), "werden": ("INF",)}.get(tensed.infinitive)
    return ending is not None and any(
        sentence.deps[i] == "oc" and sentence.tags[i].endswith(ending)
        for i in sentence.children[verb]
    )
