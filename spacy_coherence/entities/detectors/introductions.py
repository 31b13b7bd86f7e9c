"""Mentions that come before the one that should introduce them."""

from collections.abc import Iterator

from ...german.lexicon import TIME_NOUNS
from ..merging import Mentions, Merged, Seat


def late_full_names(mentions: Mentions, merged: Merged) -> Iterator[tuple[Seat, Seat]]:
    """An entity's first mention where that is one bare name, and its first fuller name."""
    first_bare: dict[int, Seat] = {}
    seen: set[int] = set()
    for row, (own, entities) in enumerate(zip(mentions, merged.entities, strict=True)):
        for rank, (mention, entity) in enumerate(zip(own, entities, strict=True)):
            is_bare = mention.names == (mention.key,) and mention.determiner == "none"
            if is_bare and entity not in seen:
                first_bare[entity] = row, rank
            elif len(mention.names) > 1 and entity in first_bare:
                bare = first_bare.pop(entity)
                if bare[0] < row:
                    yield bare, (row, rank)
            seen.add(entity)


def late_indefinites(mentions: Mentions, reach: int) -> Iterator[tuple[Seat, Seat]]:
    """A noun's first mention where that is definite, and its second where that is indefinite and
    at most `reach` sentences later."""
    first_of: dict[str, Seat | None] = {}
    for row, own in enumerate(mentions):
        for rank, mention in enumerate(own):
            if mention.kind != "noun" or mention.key in TIME_NOUNS:
                continue
            first = first_of.get(mention.key)
            if first and mention.determiner == "indefinite" and 0 < row - first[0] <= reach:
                yield first, (row, rank)
            is_presupposed = mention.key not in first_of and mention.determiner == "definite"
            first_of[mention.key] = (row, rank) if is_presupposed else None
