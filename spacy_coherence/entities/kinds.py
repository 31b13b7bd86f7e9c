"""The kind of thing that a name or a noun denotes, and the general nouns that can take it up."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ..support.weights import State
from .nouns import by_head, packed, unpacked


@dataclass
class Kinds:
    """All words are in lower case. `members` has, say, "siemens" and "verlag" as a "company", and
    `general` has "konzern" for that kind. `titles` are the nouns that stand beside people's names.
    """

    members: Mapping[str, str]
    general: Mapping[str, str]  # the kinds, with spaces between
    titles: Collection[str]

    def of(self, word: str, is_name: bool) -> str | None:
        word = word.rpartition("-")[2]
        other = self.members.get(word.removesuffix("s")) if is_name else by_head(self.members, word)
        return self.members.get(word) or other

    def classed_by(self, noun: str) -> list[str]:
        return self.general.get(noun.rpartition("-")[2], "").split()

    def is_title(self, noun: str) -> bool:
        word = noun.rpartition("-")[2]
        ends = (word[cut:] for cut in (0, *range(max(3, len(word) - 30), len(word) - 3)))
        return any(end in self.titles or end.removesuffix("in") in self.titles for end in ends)

    def to_state(self) -> State:
        tables = {"members": packed(self.members), "general": packed(self.general)}
        return tables | {"titles": sorted(self.titles)}

    @classmethod
    def from_state(cls, state: State) -> "Kinds":
        return cls(unpacked(state["members"]), unpacked(state["general"]), set(state["titles"]))
