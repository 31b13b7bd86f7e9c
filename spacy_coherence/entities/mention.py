"""A mention, with all that can be known about it from its own sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "noun", "name", "personal", "possessive", "demonstrative", "bound", "participant", "indefinite"
]
ANAPHORS = ("personal", "possessive", "demonstrative")
NOMINALS = ("noun", "name")


@dataclass(slots=True)
class LocalMention:
    """Token indices count within the sentence."""

    head: int
    start: int
    end: int
    kind: Kind
    key: str  # the normalised lemma
    label: str = ""  # for display: the head word, or the name
    clause: int = 0  # equal for the mentions of one clause
    position: int = 1  # among the noun phrases of the clause
    field: str | None = None
    role: str = "other"
    case: str | None = None
    in_pp: bool = False
    determiner: str = "none"
    names: tuple[str, ...] = ()
    agreement: frozenset[str] = frozenset()  # "Masc", "Fem", "Neut", "Plur"; empty if unknown
    anchor: int | None = None  # the head of the mention that syntax makes it corefer with

    @property
    def is_pronoun(self) -> bool:
        return self.kind not in NOMINALS


def number_positions(mentions: Sequence[LocalMention]) -> None:
    """A phrase shares its number with the first phrase inside it, as in Cheung & Penn."""
    starts: dict[int, dict[int, int]] = {}
    for mention in sorted(mentions, key=lambda mention: mention.start):
        numbers = starts.setdefault(mention.clause, {})
        mention.position = numbers.setdefault(mention.start, len(numbers) + 1)
