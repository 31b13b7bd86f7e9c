"""Topological fields by rule, from the clauses of a TIGER-style dependency parse."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from ..text.sentence import Field, Sentence
from .clauses import SEPARATORS, Clause, find_clauses
from .scheme import is_word, normalised
from .verb_tags import mend_verbs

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


@lru_cache(maxsize=1024)
def _word_unit(index: int) -> _Unit:
    return _Unit(index, index + 1)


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
    chunks = list(map(_word_unit, clause.own))
    chunks += [_Unit(inner.start, inner.end, inner) for inner in clause.below]
    chunks.sort(key=itemgetter(0))
    labels = _label_units(sentence, clause, chunks)
    start = 0
    for end in range(1, len(chunks) + 1):
        label = labels[start]
        goes_on = end < len(chunks) and labels[end] == label and label is not None
        if goes_on and (label != "VC" or chunks[end - 1].end == chunks[end].start):
            continue
        if label:
            yield Field(label, chunks[start].start, chunks[end - 1].end)
        for chunk in chunks[start:end]:
            if chunk.clause:
                yield from _fields(sentence, chunk.clause)
        start = end


def _label_units(sentence: Sentence, clause: Clause, chunks: list[_Unit]) -> list[str | None]:
    """None leaves a chunk outside this clause's fields, as a conjoined clause is."""
    labels: list[str | None] = [None] * len(chunks)
    for rank, chunk in enumerate(chunks):
        if chunk.clause is None and chunk.start in clause.left_bracket:
            labels[rank] = "LK"
        elif chunk.clause is None and chunk.start in clause.verb_complex:
            labels[rank] = "VC"
    brackets = [rank for rank, label in enumerate(labels) if label]
    if not brackets:
        for rank, (chunk, following) in enumerate(pairwise(chunks)):
            if (
                following.clause
                and following.clause.is_conjunct
                and _is_conjunction(sentence, chunk)
            ):
                labels[rank] = "KOORD"
        lead = next((rank for rank, chunk in enumerate(chunks) if chunk.clause), 0)
        main = chunks[lead].clause
        if 0 < lead <= 4 and main and _is_main(main) and sentence.words[main.start - 1] == ",":
            labels[:lead] = ["LV"] * lead
        return labels
    first, last = brackets[0], brackets[-1]
    for rank in range(first, last):
        joins_verbs = labels[rank - 1] == "VC" and _is_conjunction(sentence, chunks[rank])
        is_bare = labels[rank + 1] == "VC" and sentence.tags[chunks[rank + 1].start] != "PTKZU"
        labels[rank] = labels[rank] or ("MF" if not joins_verbs else "VC" if is_bare else "KOORD")
    _move_up_postfields(chunks, labels, sentence)
    labels[:first] = _label_front(sentence, clause, chunks[:first])
    labels[last + 1 :] = _label_tail(sentence, clause, chunks[last + 1 :], labels[last] == "VC")
    return labels


def _move_up_postfields(chunks: list[_Unit], labels: list[str | None], sentence: Sentence) -> None:
    """Between conjoined verb phrases, a clause after the first one's verbs is its Nachfeld."""
    for rank in range(1, len(chunks) - 1):
        if labels[rank - 1] == "VC" and labels[rank] == "MF" and chunks[rank].clause:
            labels[rank] = "NF"
            if _is_conjunction(sentence, chunks[rank + 1]):
                labels[rank + 1] = "KOORD"


def _label_front(sentence: Sentence, clause: Clause, chunks: list[_Unit]) -> list[str | None]:
    label = "VF" if not clause.is_verb_final else None if clause.left_bracket else "MF"
    if _is_comparison(sentence, clause):
        label = None
    labels: list[str | None] = [label] * len(chunks)
    begin = 0
    for rank, chunk in enumerate(chunks[:-1]):
        if sentence.words[chunks[rank + 1].start - 1] in (":", ";") or (
            chunk.clause
            and _is_main(chunk.clause)
            and rank == begin
            and label == "VF"
            and sentence.words[chunk.end] == ","
            and chunks[rank + 1].clause is None
        ):
            begin = rank + 1
    labels[:begin] = [None] * begin
    if begin < len(chunks) and _is_conjunction(sentence, chunks[begin]):
        labels[begin] = "KOORD"
        begin += 1
    if label == "VF":
        commas = [
            r for r in range(begin + 1, len(chunks)) if _follows_separator(sentence, chunks[r])
        ]
        if commas and _is_dislocated(sentence, chunks[begin : commas[-1]], chunks[commas[-1] :]):
            labels[begin : commas[-1]] = ["LV"] * (commas[-1] - begin)
        elif sentence.words[clause.head - 1] == "," and _is_address(sentence, chunks[begin:]):
            labels[begin:] = ["LV"] * (len(chunks) - begin)
    return labels


def _is_dislocated(sentence: Sentence, before: list[_Unit], after: list[_Unit]) -> bool:
    """Whether the last comma before the verb ends a left dislocation or an address."""
    if any(chunk.clause for chunk in after) or _follows_separator(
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
    ) or any(sentence.deps[chunk.start] in _ADDRESS_DEPS for chunk in before)


def _is_address(sentence: Sentence, chunks: list[_Unit]) -> bool:
    """A name, an interjection or a particle: too little to be a clause's first constituent."""
    if not chunks or any(chunk.clause for chunk in chunks):
        return False
    tags = {sentence.tags[chunk.start] for chunk in chunks}
    is_quoted = '"' in sentence.words[chunks[0].start : chunks[-1].end + 1]
    return (
        len(chunks) <= 3 and not is_quoted and tags <= {"NE", "NN", "ADV", "ADJD", "ITJ", "PTKANT"}
    )


def _is_comparison(sentence: Sentence, clause: Clause) -> bool:
    """As in "als wäre er da", where "als" fills no field."""
    return clause.start == clause.head - 1 and sentence.lowers[clause.start] == "als"


def _label_tail(
    sentence: Sentence, clause: Clause, chunks: list[_Unit], after_verbs: bool
) -> list[str | None]:
    end = next(
        (r for r, chunk in enumerate(chunks) if _starts_sibling(sentence, chunk)), len(chunks)
    )
    while end and _is_conjunction(sentence, chunks[end - 1]) and end < len(chunks):
        end -= 1
    middle = 0 if after_verbs else _middle_field_end(sentence, clause, chunks[:end])
    labels: list[str | None] = [None] * len(chunks)
    labels[:end] = ["MF"] * middle + ["NF"] * (end - middle)
    for rank in range(end, len(chunks) - 1):
        if _is_conjunction(sentence, chunks[rank]) and chunks[rank + 1].clause:
            labels[rank] = "KOORD"
    return labels


def _starts_sibling(sentence: Sentence, chunk: _Unit) -> bool:
    if chunk.clause is None or _is_comparison(sentence, chunk.clause):
        return False
    dep = sentence.deps[chunk.clause.head]
    return chunk.clause.is_conjunct or (
        _is_main(chunk.clause) and dep not in ("oc", "sb", "re", "mo")
    )


def _middle_field_end(sentence: Sentence, clause: Clause, chunks: list[_Unit]) -> int:
    """Without a right bracket, punctuation and trailing clauses show where the Nachfeld begins."""
    end = len(chunks)
    while end and (chunks[end - 1].clause or _is_conjunction(sentence, chunks[end - 1])):
        end -= 1
    for rank, chunk in enumerate(chunks[:end]):
        mark = sentence.words[chunk.start - 1]
        if mark == ":" and not sentence.words[chunk.start][0].isdigit():
            return rank
        if chunk.clause:
            closes = sentence.words[chunks[rank + 1].start - 1] == ")"
            if not closes and not _holds_argument(sentence, clause, chunks[rank + 1 : end]):
                return rank
        elif mark in (",", "–", "-", ";") and _is_afterthought(sentence, clause, chunks[rank:end]):
            return rank
    return end


def _holds_argument(sentence: Sentence, clause: Clause, chunks: list[_Unit]) -> bool:
    return any(
        chunk.clause is None
        and sentence.heads[chunk.start] == clause.head
        and sentence.tags[chunk.start] != "KON"
        for chunk in chunks
    )


def _is_afterthought(sentence: Sentence, clause: Clause, chunks: list[_Unit]) -> bool:
    first = chunks[0].start
    rest = [chunk for chunk in chunks if chunk.clause is None]
    if sentence.tags[first] == "KON" or sentence.deps[first] == "cd":
        return False
    if (
        len(chunks) == 1
        and sentence.tags[first] in ("NE", "NN")
        and sentence.tags[first - 2][0] != "N"
    ):
        return True
    top = first
    while first <= sentence.heads[top] != top:
        top = sentence.heads[top]
    covered = set(sentence.subtree(top))
    if _holds_argument(sentence, clause, [chunk for chunk in rest if chunk.start not in covered]):
        return False
    if sentence.heads[top] == clause.head:
        return sentence.deps[top] not in ("sb", "oa", "da", "pd") or sentence.tags[top] == "NE"
    return sentence.tags[first] in ("ADV", "KOKOM", "PROAV") or sentence.lowers[first] in (
        "wie",
        "zum",
    )


def _is_main(clause: Clause) -> bool:
    return bool(clause.left_bracket) and not clause.is_verb_final


def _is_conjunction(sentence: Sentence, chunk: _Unit) -> bool:
    return chunk.clause is None and sentence.tags[chunk.start] == "KON"


def _follows_separator(sentence: Sentence, chunk: _Unit) -> bool:
    return sentence.words[chunk.start - 1] in SEPARATORS - {"("}
