"""The clauses of a sentence and their brackets, read off a TIGER-style dependency parse."""

from dataclasses import dataclass, field
from functools import lru_cache

from ..text.sentence import Sentence
from .scheme import is_word

_COMPLEMENTISERS = ("KOUS", "KOUI")
_RELATIVES = ("PRELS", "PRELAT")
_INTERROGATIVES = ("PWS", "PWAT", "PWAV")
SEPARATORS = frozenset(",;:–-—(")


@dataclass
class Clause:
    """`own` are the words that belong to no clause below; `below` are those clauses."""

    head: int
    own: list[int] = field(default_factory=list)
    below: list["Clause"] = field(default_factory=list)
    start: int = 0
    end: int = 0
    is_conjunct: bool = False
    is_verb_final: bool = False
    left_bracket: list[int] = field(default_factory=list)
    verb_complex: list[int] = field(default_factory=list)


@lru_cache(maxsize=256)
def is_finite(tag: str) -> bool:
    return tag.endswith(("FIN", "IMP"))


def find_clauses(sentence: Sentence) -> list[Clause]:
    """The outermost clauses, in order. Each clause covers a contiguous range of tokens."""
    clauses: dict[int, Clause] = {}
    roots = [index for index, head in enumerate(sentence.heads) if head == index]
    top = Clause(-1)
    pending = [(root, top) for root in roots]
    words, tags, children = sentence.words, sentence.tags, sentence.children
    for index, clause in pending:
        if clause is top or (tags[index][:1] == "V" and _heads_clause(sentence, index)):
            clauses[index] = Clause(index, is_conjunct=sentence.deps[index] in ("cj", "cd"))
            clause.below.append(clauses[index])
            clause = clauses[index]
        if is_word(words[index]) or index == clause.head:
            clause.own.append(index)
        for child in children[index]:
            pending.append((child, clause))
    for clause in (*reversed(clauses.values()), top):
        _make_contiguous(clause)
    outer = [(clause, top) for clause in top.below]
    for clause, parent in outer:
        _find_brackets(sentence, clause, parent)
        outer += [(inner, clause) for inner in clause.below]
    return top.below


def _heads_clause(sentence: Sentence, index: int) -> bool:
    tag, dep = sentence.tags[index], sentence.deps[index]
    children = sentence.children[index]
    if is_finite(tag) and not _is_governed_neighbour(sentence, index):
        return True
    if dep == "rc" or any(sentence.deps[child] in ("cp", "sb") for child in children):
        return True
    has_zu = tag == "VVIZU" or (index > 0 and sentence.tags[index - 1] == "PTKZU")
    if not has_zu or dep == "cj":
        return False
    governor = sentence.heads[index]
    if dep not in ("oc", "pd") or not sentence.tags[governor].startswith("V"):
        return dep != "nk"
    first = next(i for i in sentence.subtree(index) if is_word(sentence.words[i]) or i == index)
    if governor > index:
        return sentence.words[index + 1] == ","
    after_bracket = not is_finite(sentence.tags[governor])
    between = range(governor + 1, min(first + 1, index))
    return after_bracket or any(sentence.words[i] in SEPARATORS and i >= first - 2 for i in between)


def _is_governed_neighbour(sentence: Sentence, index: int) -> bool:
    """A verb directly before its auxiliary is an infinitive, whatever its tag."""
    return sentence.deps[index] == "oc" and sentence.heads[index] == index + 1


def _make_contiguous(clause: Clause) -> None:
    """Dissolve crossing branches: a word inside a lower clause's range joins that clause."""
    if not clause.below:
        clause.own.sort()
        _measure(clause)
        return
    kept: list[Clause] = []
    pending = sorted(clause.below, key=lambda inner: (inner.start, -inner.end))
    for inner in pending:
        if inner.start < clause.head < inner.end:
            _cut_at(inner, clause)
        if kept and inner.start < kept[-1].end:
            kept[-1].below.append(inner)
            _make_contiguous(kept[-1])
        else:
            kept.append(inner)
    for inner in kept:
        strays = [index for index in clause.own if inner.start < index < inner.end]
        if strays and clause.head not in strays:
            clause.own = [index for index in clause.own if index not in strays]
            inner.own += strays
            _make_contiguous(inner)
    clause.own.sort()
    clause.below = sorted(kept, key=lambda inner: inner.start)
    _measure(clause)


def _cut_at(inner: Clause, outer: Clause) -> None:
    """Hand over to `outer` the words of `inner` that lie beyond the verb of `outer`."""
    beyond = [i for i in inner.own if (i > outer.head) != (inner.head > outer.head)]
    inner.own = [index for index in inner.own if index not in beyond]
    outer.own += beyond
    for lower in list(inner.below):
        if (lower.head > outer.head) != (inner.head > outer.head):
            inner.below.remove(lower)
            outer.own += _all_words(lower)
        elif lower.start < outer.head < lower.end:
            _cut_at(lower, outer)
    _measure(inner)


def _all_words(clause: Clause) -> list[int]:
    return [*clause.own, *(index for inner in clause.below for index in _all_words(inner))]


def _measure(clause: Clause) -> None:
    covered = clause.own + [i for inner in clause.below for i in (inner.start, inner.end - 1)]
    clause.start, clause.end = min(covered), max(covered) + 1


def _find_brackets(sentence: Sentence, clause: Clause, parent: Clause) -> None:
    head, tags = clause.head, sentence.tags
    if not tags[head].startswith("V"):
        return
    verbs = _verb_cluster(sentence, clause)
    words = [i for i in clause.own if tags[i] != "KON"]
    opener = _opener(sentence, clause, words)
    if opener:
        clause.is_verb_final = True
    elif not is_finite(tags[head]):
        subjects = [child for child in sentence.children[head] if sentence.deps[child] == "sb"]
        clause.is_verb_final = not subjects or words[-1] == head or head - 1 in verbs
    elif clause.is_conjunct and parent.is_verb_final:
        clause.is_verb_final = head - 1 in verbs or (
            words[-1] == head and sentence.deps[head] == "cj"
        )
    else:
        clause.is_verb_final = head - 1 in verbs and words[-1] == head
    clause.left_bracket = opener if clause.is_verb_final else [head]
    clause.verb_complex = [i for i in verbs if i > max(clause.left_bracket, default=-1)]


def _verb_cluster(sentence: Sentence, clause: Clause) -> list[int]:
    """The head, the verbs that it governs, and their particles."""
    own = set(clause.own)
    cluster = [clause.head]
    for verb in cluster:
        for child in sentence.children[verb]:
            tag, dep = sentence.tags[child], sentence.deps[child]
            if child not in own:
                continue
            if dep == "cd":
                conjuncts = [i for i in sentence.children[child] if i in own]
                cluster += [i for i in conjuncts if sentence.tags[i].startswith("V")]
            elif tag.startswith("V"):
                if dep in ("oc", "cj", "pd", "svp"):
                    cluster.append(child)
            elif tag == "PTKVZ" or (dep == "svp" and tag != "NN" and child > verb):
                cluster.append(child)
    cluster += [i - 1 for i in cluster if i - 1 in own and sentence.tags[i - 1] == "PTKZU"]
    return sorted(set(cluster))


def _opener(sentence: Sentence, clause: Clause, words: list[int]) -> list[int]:
    """The complementiser, or the relative or interrogative phrase, of a verb-final clause."""
    tags, head = sentence.tags, clause.head
    before = [index for index in words if index < head]
    for rank, index in enumerate(before[:4]):
        tag = tags[index]
        if tag in _COMPLEMENTISERS or sentence.deps[index] == "cp":
            if index + 1 == head and words[-1] != head:
                return []  # "als wäre er da"
            if any(sentence.words[i] == "," for i in range(words[0], index)):
                return [index]
            last = index + 1 if tags[index + 1] == "KOUS" else index
            return [i for i in before if i <= last]
        is_relative = tag in _RELATIVES or (
            sentence.deps[head] == "rc" and tag in ("ART", "PDS", "PDAT") and rank < 2
        )
        is_degree = rank == 0 and sentence.lowers[index] == "je" and sentence.deps[head] != "ROOT"
        if is_relative or is_degree or tag in _INTERROGATIVES:
            last = _phrase_end(sentence, index, head)
            if (
                is_relative
                and last + 1 == head
                and sentence.deps[head] != "rc"
                and words[-1] != head
            ):
                return []  # a demonstrative: "die nennen wir Kraut"
            last += tags[last + 1] == "KOUS"
            is_second = not any(last < i < head for i in before)
            if not is_relative and (
                (is_second and (words[-1] != head or sentence.heads[head] == head))
                or (sentence.heads[head] == head and words[-1] != head)
            ):
                return []
            return [i for i in before if i <= last]
        if tag.startswith("N"):
            break
    return []


def _phrase_end(sentence: Sentence, index: int, verb: int) -> int:
    last = index
    if sentence.tags[index] in ("PRELAT", "PWAT") or sentence.lowers[index] in ("wie", "je"):
        if index < sentence.heads[index] < verb:
            last = sentence.heads[index]
        if sentence.tags[last] in ("PIAT", "ADJA") and last < sentence.heads[last] < verb:
            last = sentence.heads[last]
        if sentence.lowers[index] == "wie" and sentence.tags[index + 1] not in (
            "ADJD",
            "PIAT",
            "ADV",
            "PIS",
        ):
            return index
    if last == index or sentence.tags[last][0] != "N":
        return last
    genitives = [i for i in sentence.children[last] if sentence.deps[i] == "ag" and last < i < verb]
    return max([last, *genitives])
