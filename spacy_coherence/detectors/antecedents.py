"""Pronouns with nothing to refer to."""

from collections.abc import Iterator

from ..entities.merging import Mentions, Merged
from ..entities.resolution import Seat


def missing_antecedents(mentions: Mentions, merged: Merged) -> Iterator[Seat]:
    for row, rank in merged.unresolved:
        pronoun = mentions[row][rank]
        # "es" and the demonstratives often stand for a whole statement.
        if pronoun.key != "es" and pronoun.kind != "demonstrative":
            yield row, rank
