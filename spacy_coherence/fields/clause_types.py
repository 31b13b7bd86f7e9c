"""Clauses and their types, read off nested fields. The tags tell what fills a bracket."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from ..text.sentence import Field
from .clauses import is_finite

_RANKS = {"KOORD": 0, "LV": 1, "VF": 2, "LK": 3, "MF": 4, "VC": 5, "NF": 6}
_SUBORDINATORS = ("KOUS", "PREL", "PW")
_NO_WORDS = ("$", "_SP")


def clauses_in(fields: Iterable[Field], tags: Sequence[str], starts: Iterable[int]) -> list[Field]:
    """Outermost first, as `fields` are. `starts` are the first tokens of the sentences."""
    clauses = []
    for siblings in _siblings(fields, set(starts)):
        for own in _grouped(siblings, tags):
            if label := _type_of(own, tags):
                clauses.append(Field(label, own[0].start, own[-1].end))
    return sorted(clauses, key=lambda clause: (clause.start, -clause.end))


def _siblings(fields: Iterable[Field], starts: Collection[int]) -> Iterator[list[Field]]:
    """The outermost fields of each sentence, and those directly inside each field."""
    outermost: list[list[Field]] = [[]]
    inner: dict[int, list[Field]] = {}
    around: list[tuple[int, int]] = []  # the end and the number of each open field
    position = 0
    for number, field in enumerate(fields):
        label, start, end = field
        if label not in _RANKS:
            continue
        while around and around[-1][0] <= start:
            around.pop()
        if around:
            inner.setdefault(around[-1][1], []).append(field)
        else:
            # The parser may start a sentence at a Nachfeld that follows a colon.
            if label != "NF" and any(index in starts for index in range(position, start + 1)):
                outermost.append([])
            outermost[-1].append(field)
            position = end
        around.append((end, number))
    yield from outermost
    yield from inner.values()


def _grouped(siblings: list[Field], tags: Sequence[str]) -> list[list[Field]]:
    """The fields of each clause."""
    clauses: list[list[Field]] = []
    for field in siblings:
        if clauses and _goes_on(clauses[-1], field):
            clauses[-1].append(field)
        elif len(clauses) > 1 and _is_resumed(clauses[-2], field):
            clauses[-2].append(field)
            clauses[-2:] = clauses[-1], clauses[-2]
        else:
            clauses.append([field])
        if len(clauses) > 1 and _is_conjunct(clauses[-2], clauses[-1], tags):
            clauses[-2:] = [clauses[-2] + clauses[-1]]
    return clauses


def _goes_on(clause: list[Field], field: Field) -> bool:
    return _RANKS[clause[-1].label] < _RANKS[field.label]


def _is_resumed(clause: list[Field], field: Field) -> bool:
    """After a parenthesis."""
    return _goes_on(clause, field) or clause[-1].label == field.label == "MF"


def _is_conjunct(before: list[Field], clause: list[Field], tags: Sequence[str]) -> bool:
    """Whether a clause that has just begun shares the Vorfeld or the left bracket of the last."""
    field = clause[-1]
    if len(clause) > 1 + (clause[0].label == "KOORD") or _RANKS[field.label] < _RANKS["LK"]:
        return False
    if not all(tag.startswith(_NO_WORDS) for tag in tags[before[-1].end : clause[0].start]):
        return False
    labels = [other.label for other in before]
    if field.label != "LK":
        return "LK" in labels
    tag = tags[field.start]
    return "VF" in labels and tag.startswith("V") and not tag.endswith("IMP")


def _type_of(clause: list[Field], tags: Sequence[str]) -> str | None:
    """None for a fragment, which has no verb that could head a clause."""
    left: Sequence[str] = ()
    right: Sequence[str] = ()
    has_vorfeld = False
    for label, start, end in clause:
        if label == "LK":
            left = left or tags[start:end]
        elif label == "VC":
            right = right or tags[start:end]
        elif label == "VF":
            has_vorfeld = True
    if left and has_vorfeld:
        return "V2"
    if any(tag.startswith("V") for tag in left):
        return "V1"
    if "KOUI" in left:
        return "INF"
    if any(tag.startswith(_SUBORDINATORS) for tag in left) or any(map(is_finite, right)):
        return "VL"
    if "PTKZU" in right or "VVIZU" in right:
        return "INF"
    if left:
        return "VL" if right and "PTKVZ" not in right else "V1"
    return "INF" if any(tag.endswith("INF") for tag in right) else None
