"""Causal and concessive connectives, in sets whose members can take each other's place."""

from dataclasses import dataclass
from typing import NamedTuple

from ..text.sentence import Sentence


class Connectives(NamedTuple):
    """The commonest word comes first."""

    name: str
    causal: list[str]
    concessive: list[str]
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Connective:
    index: int
    kind: str
    is_causal: bool
    own: list[str]
    opposites: list[str]


_SETS = (
    Connectives(
        "adverb",
        ["deshalb", "daher", "deswegen", "darum", "somit", "folglich", "infolgedessen"],
        ["trotzdem", "dennoch", "gleichwohl", "nichtsdestotrotz"],
        ("ADV", "PROAV", "PAV", "KON", "KOUS"),
    ),
    Connectives("conjunction", ["weil", "da"], ["obwohl", "obgleich", "wenngleich"], ("KOUS",)),
    Connectives("preposition", ["wegen", "aufgrund"], ["trotz"], ("APPR",)),
)
_SET_OF = {word: found for found in _SETS for word in (*found.causal, *found.concessive)}
_ANNOUNCED = ("dass", "daß", "weil", "ob", "wie")


def find_connectives(sentence: Sentence) -> list[Connective]:
    found = []
    for index, word in enumerate(sentence.lowers):
        words = _SET_OF.get(word)
        if words and sentence.tags[index] in words.tags and not _is_otherwise_used(sentence, index):
            is_causal = word in words.causal
            own, opposites = (words.causal, words.concessive)[:: 1 if is_causal else -1]
            found.append(Connective(index, words.name, is_causal, own, opposites))
    return found


def _is_otherwise_used(sentence: Sentence, index: int) -> bool:
    """As in "es geht darum", "deshalb, weil", "von daher" and "aufgrund von"."""
    lowers = sentence.lowers
    word, following = lowers[index], lowers[index + 1 : index + 3]
    if word == "darum":
        return sentence.tags[index + 1 : index + 2] not in (["VVFIN"], ["VAFIN"], ["VMFIN"]) or (
            following[0].startswith(("geh", "ging", "kümmer", "bitt", "bat", "handel"))
        )
    if following[:1] == [","] and following[-1] in _ANNOUNCED:
        return True
    return lowers[index - 1 : index] == ["von"] or [word, *following[:1]] == ["aufgrund", "von"]
