"""Faults that exist only once the sentences have an order, each with the words that show it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..entities.lexicon import CONNECTIVES
from ..entities.merging import Mentions, Merged
from ..models.utterance import Utterance


class Fault(NamedTuple):
    """`start` and `end` are token indices within the sentence."""

    code: str
    sentence: int
    start: int
    end: int


def reference_faults(mentions: Mentions, merged: Merged) -> Iterator[Fault]:
    for index, rank in merged.unresolved:
        pronoun = mentions[index][rank]
        # "es" and the demonstratives often stand for a whole statement.
        if pronoun.key != "es" and pronoun.kind != "demonstrative":
            yield Fault("no_antecedent", index, pronoun.start, pronoun.end)
    first_bare: dict[int, Fault] = {}
    seen: set[int] = set()
    for index, (row, entities) in enumerate(zip(mentions, merged.entities, strict=True)):
        for mention, entity in zip(row, entities, strict=True):
            if (
                entity not in seen
                and mention.names == (mention.key,)
                and mention.determiner == "none"
            ):
                first_bare[entity] = Fault(
                    "name_not_introduced", index, mention.head, mention.head + 1
                )
            elif len(mention.names) > 1 and entity in first_bare:
                fault = first_bare.pop(entity)
                if fault.sentence < index:
                    yield fault
            seen.add(entity)


def connective_of(utterance: Utterance) -> int | None:
    """The index of an opening word that presupposes something said before."""
    sentence = utterance.sentence
    index = int(sentence.words[0] in ('"', "–", "-", "(") and len(sentence) > 1)
    is_connective = sentence.lowers[index] in CONNECTIVES and sentence.tags[index] != "KOUS"
    modifies_phrase = sentence.tags[index] == "ADV" and sentence.pos[sentence.heads[index]] not in (
        "VERB",
        "AUX",
    )
    return index if is_connective and not modifies_phrase else None


def says_the_same(first: Utterance, second: Utterance) -> bool:
    words, others = set(first.sentence.lowers), set(second.sentence.lowers)
    return len(words & others) >= 0.85 * len(words | others)
