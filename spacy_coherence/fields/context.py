"""The brackets that are open at each token, and those ahead, which no short window would show."""

from collections.abc import Iterator
from functools import lru_cache

from ..text.sentence import Sentence

_MARKS = frozenset(",;:()?!")
_KIND_OF_WORD = {mark: mark for mark in _MARKS} | dict.fromkeys("–-—", "dash")


def contexts(sentence: Sentence) -> Iterator[tuple[tuple, tuple]]:
    """For each token, what lies behind it and what lies ahead."""
    kinds = list(map(_KIND_OF_WORD.get, sentence.words, map(_kind, sentence.tags)))
    return zip(_behind(kinds), [*_ahead(kinds)][::-1], strict=True)


@lru_cache(maxsize=256)
def _kind(tag: str) -> str:
    if tag.endswith(("FIN", "IMP")):
        return "finite" if tag[1] == "V" else "auxiliary"
    if tag.startswith("V") or tag == "PTKVZ":
        return "verb"
    if tag.startswith(("KOUS", "KOUI", "PREL", "PW")):
        return "opener"
    return tag if tag in ("KON", "PTKZU") else ""


def _behind(kinds: list[str]) -> Iterator[tuple]:
    """The main and subordinate clauses so far, the open ones, and the latest brackets."""
    mains = closed = openers = 0
    awaits_verb = is_aside = False
    latest = mark = ""
    state = 0, 0, 0, awaits_verb, is_aside, latest, mark
    for kind in kinds:
        yield state
        if not kind:
            continue
        if kind == "opener":
            openers += 1
        elif kind in ("finite", "auxiliary", "PTKZU") and openers:
            openers, closed = openers - 1, closed + 1
        elif kind in ("finite", "auxiliary"):
            mains, awaits_verb = mains + 1, awaits_verb or kind == "auxiliary"
        elif kind == "verb" and not openers:
            awaits_verb = False
        elif kind in ("dash", "(", ")"):
            is_aside = not is_aside
        if kind in _MARKS or kind in ("dash", "KON"):
            mark = kind
        else:
            latest, mark = kind, ""
        state = min(mains, 2), min(closed, 2), min(openers, 2), awaits_verb, is_aside, latest, mark


def _ahead(kinds: list[str]) -> Iterator[tuple]:
    """From the end: the next three marks or brackets, and the finite verbs that are left."""
    state = "", "", "", 0
    for kind in reversed(kinds):
        yield state
        if kind:
            state = kind, state[0], state[1], min(state[3] + (kind in ("finite", "auxiliary")), 2)
