"""Coordinations that a plural pronoun takes up: "Anna und Paul … sie".

The models count such a pronoun to the first conjunct's entity, which keeps the link between the
two sentences. Users get the coordination as an entity of its own.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ..text.sentence import Sentence
from .candidates import Described
from .mention import NOMINALS, LocalMention
from .merging import Merged, Seat, renumber

_JOINING = ("und", "sowie", "&")


def find_coordinations(
    utterances: Sequence[Described], merged: Merged, plurals: Collection[Seat]
) -> list[list[Seat]]:
    """Each one's first conjunct, and then its pronouns among the `plurals`."""
    found: list[list[Seat]] = []
    latest: dict[int, list[Seat]] = {}
    for row, (utterance, entities) in enumerate(zip(utterances, merged.entities, strict=True)):
        for rank, (mention, entity) in enumerate(zip(utterance.mentions, entities, strict=True)):
            if (row, rank) in plurals and entity in latest:
                latest[entity].append((row, rank))
            elif mention.kind in NOMINALS and _conjunction(utterance.sentence, mention.head):
                latest[entity] = [(row, rank)]
                found.append(latest[entity])
            elif mention.kind in NOMINALS and mention.agreement == {"Plur"}:
                latest.pop(entity, None)
    return [seats for seats in found if seats[1:]]


def with_coordinations(
    utterances: Sequence[Described], merged: Merged
) -> tuple[list[list[LocalMention]], list[list[int]]]:
    """The mentions and their entities. A coordination's head is its conjunction."""
    rows: list[list[tuple[LocalMention, object]]] = [
        list(zip(utterance.mentions, entities, strict=True))
        for utterance, entities in zip(utterances, merged.entities, strict=True)
    ]
    for (row, rank), *pronouns in merged.coordinations:
        rows[row].append((_whole(utterances[row], rank), (row, rank)))
        for i, k in pronouns:
            rows[i][k] = rows[i][k][0], (row, rank)
    for row in {seats[0][0] for seats in merged.coordinations}:
        rows[row].sort(key=lambda pair: pair[0].head)
    return [[m for m, _ in row] for row in rows], renumber([[e for _, e in row] for row in rows])


def _whole(utterance: Described, rank: int) -> LocalMention:
    sentence, first = utterance.sentence, utterance.mentions[rank]
    heads = set(_chain(sentence, first.head))
    *others, last = first, *(m for m in utterance.mentions if m.head in heads)
    head = _conjunction(sentence, first.head)
    label = f"{', '.join(m.label for m in others)} {sentence.words[head]} {last.label}"
    return replace(first, head=head, end=max(last.end, head + 1), kind="noun", label=label)


def _conjunction(sentence: Sentence, noun: int) -> int:
    """Of the coordination that the noun opens, or 0."""
    if sentence.deps[noun] == "cj":
        return 0
    return next((i for i in _chain(sentence, noun) if sentence.lowers[i] in _JOINING), 0)


def _chain(sentence: Sentence, index: int) -> Iterator[int]:
    """The conjunctions and conjuncts after a word, each of which hangs on the one before."""
    while below := [i for i in sentence.children[index] if sentence.deps[i] in ("cd", "cj")]:
        index = below[-1]
        yield index
