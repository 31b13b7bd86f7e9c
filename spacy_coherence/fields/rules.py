"""Topological fields by rule, from the clauses of a TIGER-style dependency parse."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..text.sentence import Field, Sentence
from .clauses import SEPARATORS, Clause, find_clauses
from .repair import mend_verbs
from .scheme import is_word, normalised

_ADDRESS_DEPS = ("vo", "dm", "uc")
_RESUMPTIVES = frozenset(
    {"dann", "so", "da", "das", "der", "die", "den", "dem", "desto", "umso", "dort", "dies"}
)
_MAY_FOLLOW = {
    None: {"KOORD", "LV", "VF", "LK", "MF"},
    "KOORD": {"LV", "VF", "LK", "MF", "VC"},
    "LV": {"LV", "VF", "LK"},
    "VF": {"LK"},
}


class _Unit(NamedTuple):
    """A word of the clause, or a whole clause below it."""

    start: int
    end: int
    clause: Clause | None = None


def derive_fields(sentence: Sentence, *, is_gold: bool = False) -> list[Field]:
    sentence = sentence if is_gold else mend_verbs(sentence)
    fields = [field for clause in find_clauses(sentence) for field in _fields(sentence, clause)]
    return normalised(fields, sentence.words)


def is_plausible(sentence: Sentence, fields: Sequence[Field]) -> bool:
    """Whether the analysis shows none of the usual symptoms of a wrong parse."""
    siblings: dict[Field | None, list[Field]] = {}
    ancestors: list[Field] = []
    for field in fields:
        while ancestors and ancestors[-1].end <= field.start:
            ancestors.pop()
        siblings.setdefault(ancestors[-1] if ancestors else None, []).append(field)
        ancestors.append(field)
    for group in siblings.values():
        labels = [None, *(field.label for field in group), "end"]
        if any(b not in _MAY_FOLLOW.get(a, {b}) for a, b in pairwise(labels)):
            return False
        for before, after in pairwise(group):
            restarts = after.label == "VF" or (before.label == "VC" and after.label in ("MF", "LK"))
            if restarts and before.end == after.start and before.label not in ("KOORD", "LV"):
                return False
    for outer, inner in pairwise(fields):
        is_embedded = outer.label == "NF" and inner.label == "VF" and inner.start == outer.start
        if is_embedded and is_word(sentence.words[outer.start - 1]):
            return False
    bracketed = {i for f in fields if f.label in ("LK", "VC") for i in range(f.start, f.end)}
    return all(
        index in bracketed
        for index, tag in enumerate(sentence.tags)
        if tag.endswith(("FIN", "IMP", "VINF", "IZU", "PRELS", "KOUS", "KOUI", "PTKVZ"))
    )


def _fields(sentence: Sentence, clause: Clause) -> Iterator[Field]:
    units = sorted(
        [
            *(_Unit(index, index + 1) for index in clause.own),
            *(_Unit(inner.start, inner.end, inner) for inner in clause.below),
        ],
        key=lambda unit: unit.start,
    )
    labels = _label_units(sentence, clause, units)
    start = 0
    for end in range(1, len(units) + 1):
        label = labels[start]
        goes_on = end < len(units) and labels[end] == label and label is not None
        if goes_on and (label != "VC" or units[end - 1].end == units[end].start):
            continue
        if label:
            yield Field(label, units[start].start, units[end - 1].end)
        for unit in units[start:end]:
            if unit.clause:
                yield from _fields(sentence, unit.clause)
        start = end


def _label_units(sentence: Sentence, clause: Clause, units: list[_Unit]) -> list[str | None]:
    """None leaves a unit outside this clause's fields, as a conjoined clause is."""
    labels: list[str | None] = [None] * len(units)
    for rank, unit in enumerate(units):
        if unit.clause is None and unit.start in clause.left_bracket:
            labels[rank] = "LK"
        elif unit.clause is None and unit.start in clause.verb_complex:
            labels[rank] = "VC"
    brackets = [rank for rank, label in enumerate(labels) if label]
    if not brackets:
        for rank, (unit, following) in enumerate(pairwise(units)):
            if (
                following.clause
                and following.clause.is_conjunct
                and _is_conjunction(sentence, unit)
            ):
                labels[rank] = "KOORD"
        lead = next((rank for rank, unit in enumerate(units) if unit.clause), 0)
        main = units[lead].clause
        if 0 < lead <= 4 and main and _is_main(main) and sentence.words[main.start - 1] == ",":
            labels[:lead] = ["LV"] * lead
        return labels
    first, last = brackets[0], brackets[-1]
    for rank in range(first, last):
        joins_verbs = labels[rank - 1] == "VC" and _is_conjunction(sentence, units[rank])
        is_bare = labels[rank + 1] == "VC" and sentence.tags[units[rank + 1].start] != "PTKZU"
        labels[rank] = labels[rank] or ("MF" if not joins_verbs else "VC" if is_bare else "KOORD")
    _move_up_postfields(units, labels, sentence)
    labels[:first] = _label_front(sentence, clause, units[:first])
    labels[last + 1 :] = _label_tail(sentence, clause, units[last + 1 :], labels[last] == "VC")
    return labels


def _move_up_postfields(units: list[_Unit], labels: list[str | None], sentence: Sentence) -> None:
    """Between conjoined verb phrases, a clause after the first one's verbs is its Nachfeld."""
    for rank in range(1, len(units) - 1):
        if labels[rank - 1] == "VC" and labels[rank] == "MF" and units[rank].clause:
            labels[rank] = "NF"
            if _is_conjunction(sentence, units[rank + 1]):
                labels[rank + 1] = "KOORD"


def _label_front(sentence: Sentence, clause: Clause, units: list[_Unit]) -> list[str | None]:
    label = "VF" if not clause.is_verb_final else None if clause.left_bracket else "MF"
    if _is_comparison(sentence, clause):
        label = None
    labels: list[str | None] = [label] * len(units)
    begin = 0
    for rank, unit in enumerate(units[:-1]):
        if sentence.words[units[rank + 1].start - 1] in (":", ";") or (
            unit.clause
            and _is_main(unit.clause)
            and rank == begin
            and label == "VF"
            and sentence.words[unit.end] == ","
            and units[rank + 1].clause is None
        ):
            begin = rank + 1
    labels[:begin] = [None] * begin
    if begin < len(units) and _is_conjunction(sentence, units[begin]):
        labels[begin] = "KOORD"
        begin += 1
    if label == "VF":
        commas = [r for r in range(begin + 1, len(units)) if _follows_separator(sentence, units[r])]
        if commas and _is_dislocated(sentence, units[begin : commas[-1]], units[commas[-1] :]):
            labels[begin : commas[-1]] = ["LV"] * (commas[-1] - begin)
        elif sentence.words[clause.head - 1] == "," and _is_address(sentence, units[begin:]):
            labels[begin:] = ["LV"] * (len(units) - begin)
    return labels


def _is_dislocated(sentence: Sentence, before: list[_Unit], after: list[_Unit]) -> bool:
    """Whether the last comma before the verb ends a left dislocation or an address."""
    if any(unit.clause for unit in after) or _follows_separator(
        sentence, _Unit(after[-1].end + 1, 0)
    ):
        return False
    first = after[0].start
    if len(after) == 1 and (
        sentence.lowers[first] in _RESUMPTIVES
        or sentence.tags[first] in ("PPER", "PROAV", "PWS", "PWAV")
    ):
        return True
    if sentence.lowers[first] in ("desto", "umso") or (len(before) == 1 and before[0].clause):
        return True
    return (
        _is_address(sentence, before) and sentence.deps[first] not in ("cj", "nk", "app")
    ) or any(sentence.deps[unit.start] in _ADDRESS_DEPS for unit in before)


def _is_address(sentence: Sentence, units: list[_Unit]) -> bool:
    """A name, an interjection or a particle: too little to be a clause's first constituent."""
    if not units or any(unit.clause for unit in units):
        return False
    tags = {sentence.tags[unit.start] for unit in units}
    is_quoted = '"' in sentence.words[units[0].start : units[-1].end + 1]
    return (
        len(units) <= 3 and not is_quoted and tags <= {"NE", "NN", "ADV", "ADJD", "ITJ", "PTKANT"}
    )


def _is_comparison(sentence: Sentence, clause: Clause) -> bool:
    """As in "als wäre er da", where "als" fills no field."""
    return clause.start == clause.head - 1 and sentence.lowers[clause.start] == "als"


def _label_tail(
    sentence: Sentence, clause: Clause, units: list[_Unit], after_verbs: bool
) -> list[str | None]:
    end = next((r for r, unit in enumerate(units) if _starts_sibling(sentence, unit)), len(units))
    while end and _is_conjunction(sentence, units[end - 1]) and end < len(units):
        end -= 1
    middle = 0 if after_verbs else _middle_field_end(sentence, clause, units[:end])
    labels: list[str | None] = [None] * len(units)
    labels[:end] = ["MF"] * middle + ["NF"] * (end - middle)
    for rank in range(end, len(units) - 1):
        if _is_conjunction(sentence, units[rank]) and units[rank + 1].clause:
            labels[rank] = "KOORD"
    return labels


def _starts_sibling(sentence: Sentence, unit: _Unit) -> bool:
    if unit.clause is None or _is_comparison(sentence, unit.clause):
        return False
    dep = sentence.deps[unit.clause.head]
    return unit.clause.is_conjunct or (
        _is_main(unit.clause) and dep not in ("oc", "sb", "re", "mo")
    )


def _middle_field_end(sentence: Sentence, clause: Clause, units: list[_Unit]) -> int:
    """Without a right bracket, punctuation and trailing clauses show where the Nachfeld begins."""
    end = len(units)
    while end and (units[end - 1].clause or _is_conjunction(sentence, units[end - 1])):
        end -= 1
    for rank, unit in enumerate(units[:end]):
        mark = sentence.words[unit.start - 1]
        if mark == ":" and not sentence.words[unit.start][0].isdigit():
            return rank
        if unit.clause:
            closes = sentence.words[units[rank + 1].start - 1] == ")"
            if not closes and not _holds_argument(sentence, clause, units[rank + 1 : end]):
                return rank
        elif mark in (",", "–", "-", ";") and _is_afterthought(sentence, clause, units[rank:end]):
            return rank
    return end


def _holds_argument(sentence: Sentence, clause: Clause, units: list[_Unit]) -> bool:
    return any(
        unit.clause is None
        and sentence.heads[unit.start] == clause.head
        and sentence.tags[unit.start] != "KON"
        for unit in units
    )


def _is_afterthought(sentence: Sentence, clause: Clause, units: list[_Unit]) -> bool:
    first = units[0].start
    rest = [unit for unit in units if unit.clause is None]
    if sentence.tags[first] == "KON" or sentence.deps[first] == "cd":
        return False
    if (
        len(units) == 1
        and sentence.tags[first] in ("NE", "NN")
        and sentence.tags[first - 2][0] != "N"
    ):
        return True
    top = first
    while first <= sentence.heads[top] != top:
        top = sentence.heads[top]
    covered = set(sentence.subtree(top))
    if _holds_argument(sentence, clause, [unit for unit in rest if unit.start not in covered]):
        return False
    if sentence.heads[top] == clause.head:
        return sentence.deps[top] not in ("sb", "oa", "da", "pd") or sentence.tags[top] == "NE"
    return sentence.tags[first] in ("ADV", "KOKOM", "PROAV") or sentence.lowers[first] in (
        "wie",
        "zum",
    )


def _is_main(clause: Clause) -> bool:
    return bool(clause.left_bracket) and not clause.is_verb_final


def _is_conjunction(sentence: Sentence, unit: _Unit) -> bool:
    return unit.clause is None and sentence.tags[unit.start] == "KON"


def _follows_separator(sentence: Sentence, unit: _Unit) -> bool:
    return sentence.words[unit.start - 1] in SEPARATORS - {"("}
