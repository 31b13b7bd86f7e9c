"""The finite clauses of a sentence, each with its non-verbal constituents."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...fields.clauses import Clause, find_clauses, is_finite
from ...fields.scheme import is_word
from ...text.sentence import Sentence

_NOT_CONSTITUENTS = ("punct", "cd", "cj", "cp", "ju", "svp", "pm", "par", "dm", "vo", "uc")


@dataclass
class Constituent:
    """`words` is the whole subtree. `start` and `end` leave out any part that was extraposed."""

    head: int
    start: int
    end: int
    words: list[int]


@dataclass
class FiniteClause:
    sentence: Sentence
    verb: int
    verbs: list[int]
    start: int
    end: int
    constituents: list[Constituent]  # as written
    is_main: bool  # verb-second
    is_regular: bool  # False where the parse is doubtful, or only one order is possible


def finite_clauses(sentence: Sentence) -> list[FiniteClause]:
    """In the order of their finite verbs."""
    clauses = find_clauses(sentence)
    for clause in clauses:
        clauses += clause.below
    finite = (
        _describe(sentence, clause) for clause in clauses if is_finite(sentence.tags[clause.head])
    )
    return sorted(finite, key=lambda clause: clause.verb)


def _describe(sentence: Sentence, clause: Clause) -> FiniteClause:
    verbs = [clause.head]
    for verb in verbs:
        below = (i for i in sentence.children[verb] if i in clause.verb_complex)
        verbs += [i for i in below if sentence.deps[i] in ("oc", "pd")]
    constituents = sorted(_constituents(sentence, clause, verbs), key=lambda part: part.start)
    front = [part for part in constituents if part.head < clause.head and not clause.is_verb_final]
    is_regular = len(front) <= 1 and all(sentence.deps[part.head] != "ph" for part in constituents)
    if len(front) > 1:
        # One constituent stands before the verb, whatever the parser made of it.
        head = max(front, key=lambda part: len(part.words)).head
        words = sorted(index for part in front for index in part.words)
        constituents[: len(front)] = [Constituent(head, front[0].start, front[-1].end, words)]
    return FiniteClause(
        sentence,
        clause.head,
        verbs,
        clause.start,
        clause.end,
        constituents,
        bool(front),
        is_regular,
    )


def _constituents(sentence: Sentence, clause: Clause, verbs: list[int]) -> Iterator[Constituent]:
    fixed = {*verbs, *clause.left_bracket, *clause.verb_complex}
    for head in (child for verb in verbs for child in sentence.children[verb]):
        if (
            head in fixed
            or sentence.deps[head] in _NOT_CONSTITUENTS
            or not is_word(sentence.words[head])
        ):
            continue
        words = [index for index in sentence.subtree(head) if is_word(sentence.words[index])]
        foreign = [i for i, word in enumerate(sentence.words) if is_word(word) and i not in words]
        left = max((i for i in foreign if i < head), default=-1)
        right = min((i for i in foreign if i > head), default=len(sentence))
        own = [index for index in words if left < index < right]
        if not fixed.intersection(own):
            yield Constituent(head, own[0], own[-1] + 1, words)
