"""What is known of German nouns and names: their gender, what they denote, and who does what."""

from collections.abc import Mapping
from functools import lru_cache

from ..support.weights import State

# The sorts of words. "woman" and "man" are first names, and "place" is the name of one.
PEOPLE = frozenset({"woman", "man", "surname", "person"})
COMMON_SORTS = frozenset({"person", "group", "animal", "thing"})
_SHORTEST_MODIFIER = 3
_SHORTEST_HEAD = 4
_FEMININE_ENDINGS = ("ung", "heit", "keit", "schaft", "tion", "tät", "erin", "istin")
_MASCULINE_ENDINGS = ("er", "ist", "ent", "ant", "eur", "or", "oge", "mann")


def by_head(table: Mapping[str, str], word: str) -> str | None:
    """The entry of the longest word that `word` is a compound of."""
    cuts = range(max(_SHORTEST_MODIFIER, len(word) - 30), len(word) - _SHORTEST_HEAD + 1)
    return next(filter(None, (table.get(word[cut:]) for cut in cuts)), None)


class Nouns:
    """All words are in lower case. `takers` has, for a slot such as the subject of "sagen", how
    often people and how often groups fill it, as two digits."""

    def __init__(
        self, sorts: Mapping[str, str], genders: Mapping[str, str], takers: Mapping[str, str]
    ) -> None:
        self.sorts, self.genders, self.takers = sorts, genders, takers
        self._noun = lru_cache(maxsize=1 << 14)(self._look_up)

    def noun(self, lemma: str) -> tuple[str, str]:
        """The sort and the gender of a common noun. The gender is empty if it is unknown."""
        return self._noun(lemma)

    def name(self, word: str) -> str:
        return self.sorts.get(word) or self.sorts.get(word.rstrip("s'’"), "name")

    def _look_up(self, lemma: str) -> tuple[str, str]:
        word = lemma.rpartition("-")[2]
        sort = self.sorts.get(word)
        if sort is None and (sort := by_head(self.sorts, word)) not in COMMON_SORTS:
            sort = None
        gender = self.genders.get(word) or by_head(self.genders, word)
        if word.endswith("in") and self.sorts.get(word[:-2]) == "person":
            return "person", "Fem"
        return sort or "thing", gender or _by_ending(word, sort == "person")

    def to_state(self) -> State:
        tables = {"sorts": self.sorts, "genders": self.genders, "takers": self.takers}
        return {name: packed(table) for name, table in tables.items()}

    @classmethod
    def from_state(cls, state: State) -> "Nouns":
        return cls(**{name: unpacked(groups) for name, groups in state.items()})

    def __reduce__(self) -> tuple:
        return Nouns, (self.sorts, self.genders, self.takers)


def _by_ending(word: str, is_person: bool) -> str:
    if word.endswith(_FEMININE_ENDINGS) or (is_person and word.endswith(("in", "frau"))):
        return "Fem"
    return "Masc" if is_person and word.endswith(_MASCULINE_ENDINGS) else ""


def packed(table: Mapping[str, str]) -> dict[str, str]:
    groups: dict[str, list[str]] = {}
    for word, value in sorted(table.items()):
        groups.setdefault(value, []).append(word)
    return {value: "\n".join(words) for value, words in groups.items()}


def unpacked(groups: Mapping[str, str]) -> dict[str, str]:
    return {word: value for value, words in groups.items() for word in words.split("\n")}
