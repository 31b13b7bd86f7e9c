"""From a mention to its words and its noun."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable

from ..entities.mention import NOMINALS, LocalMention
from ..entities.merging import Merged, Seat, renumber
from .analysed import AnalysedText, Place


def nouns_by_entity(text: AnalysedText) -> dict[int, list[Seat]]:
    nouns = defaultdict(list)
    for i, row in enumerate(text.resolution.merged.entities):
        for k, mention in enumerate(text.utterances[i].mentions):
            if mention.kind in NOMINALS:
                nouns[row[k]].append((i, k))
    return nouns


def noun_of(text: AnalysedText, seat: Seat) -> Seat | None:
    """The mention itself, or for a pronoun the latest noun or name of its entity."""
    if not mention_of(text, seat).is_pronoun:
        return seat
    entity = text.resolution.merged.entities[seat[0]][seat[1]]
    nouns = text.shared(nouns_by_entity).get(entity, [])
    latest = bisect(nouns, seat)
    return nouns[latest - 1] if latest else None


def with_antecedents(text: AnalysedText, ties: Iterable[tuple[Place, Place]]) -> Merged:
    """The text's chains, with the pronoun at each first place moved to the noun at the second."""

    def seats_at(place: Place) -> list[Seat]:
        mentions = text.utterances[place.sentence].mentions
        return [
            (place.sentence, k) for k, m in enumerate(mentions) if place.start <= m.head < place.end
        ]

    moved = {seat: seats_at(noun)[0] for pronoun, noun in ties for seat in seats_at(pronoun)}
    entities = [list(row) for row in text.merged.entities]
    for (row, rank), (noun_row, noun_rank) in moved.items():
        entities[row][rank] = entities[noun_row][noun_rank]
    coordinations = ([s for s in seats if s not in moved] for seats in text.merged.coordinations)
    return Merged(
        renumber(entities),
        [seat for seat in text.merged.unresolved if seat not in moved],
        [seats for seats in coordinations if seats[1:]],
    )


def mention_of(text: AnalysedText, seat: Seat) -> LocalMention:
    return text.utterances[seat[0]].mentions[seat[1]]


def naming_words(text: AnalysedText, seat: Seat) -> Place:
    """A mention's head, with the other parts of its name."""
    mention, words = mention_of(text, seat), text.sentences[seat[0]].words
    parts = mention.label.split() if mention.kind == "name" else []
    start, end = mention.head, mention.head + 1
    while start > mention.start and words[start - 1] in parts:
        start -= 1
    while end < mention.end and words[end] in parts:
        end += 1
    return Place(seat[0], start, end)
