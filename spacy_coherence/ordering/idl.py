"""IDL expressions (Nederhof & Satta 2004): finite sets of sentence orders, unfolded lazily."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from ..support.errors import CoherenceError

MOST_SENTENCES = 300
_DEEPEST = 100


@dataclass(frozen=True)
class Expression:
    """A set of possible texts. Build one with `concat`, `interleave`, `one_of` and `lock`."""

    _operator: str
    _parts: tuple["Expression | str", ...]
    _depth: int
    sentences: tuple[str, ...]
    """All sentences from left to right, which is what an order's `indices` refer to."""


def concat(*parts: Expression | str) -> Expression:
    """The parts in this order. Other sentences may come in between, unless it is locked."""
    return _build("concat", parts)


def interleave(*parts: Expression | str) -> Expression:
    """The parts merged in any way that keeps each one's own order."""
    return _build("interleave", parts)


def one_of(*parts: Expression | str) -> Expression:
    """Exactly one of the parts: the disjunction."""
    return _build("one_of", parts)


def lock(*parts: Expression | str) -> Expression:
    """The parts in this order, with nothing else in between."""
    return _build("lock", parts)


def check_size(n: int) -> None:
    if n > MOST_SENTENCES:
        raise CoherenceError(
            f"{n} sentences are too many to order: the limit is {MOST_SENTENCES}. "
            "Order each section on its own."
        )


def _build(operator: str, parts: tuple[Expression | str, ...]) -> Expression:
    if not parts or not all(isinstance(part, Expression | str) for part in parts):
        raise CoherenceError(
            f"{operator}() takes one or more strings or expressions. "
            f"Unpack a list: {operator}(*items)."
        )
    check_size(sum(1 if isinstance(part, str) else len(part.sentences) for part in parts))
    depth = 1 + max(0 if isinstance(part, str) else part._depth for part in parts)
    if depth > _DEEPEST:
        raise CoherenceError(
            f"The expression is nested more than {_DEEPEST} deep. "
            f"Give {operator}() many parts at once."
        )
    sentences = tuple(
        s for part in parts for s in ((part,) if isinstance(part, str) else part.sentences)
    )
    return Expression(operator, parts, depth, sentences)


class Outlook(NamedTuple):
    """Sets of sentences as bit masks: what may come next, must still come, and may still come."""

    allowed: int = 0
    required: int = 0
    optional: int = 0
    is_locked: bool = False


class Graph:
    """The set of sentences placed so far fixes the position in the expression."""

    def __init__(self, expression: Expression, numbers: Iterator[int] | None = None) -> None:
        numbers = numbers or count()
        self.operator = expression._operator
        self.parts: list[Graph | int] = [
            1 << next(numbers) if isinstance(part, str) else Graph(part, numbers)
            for part in expression._parts
        ]
        self.mask = sum(map(_mask, self.parts))
        self._loose = sum(part for part in self.parts if isinstance(part, int))
        self._nested = [part for part in self.parts if isinstance(part, Graph)]
        self._untouched = self._unfold(0)

    def outlook(self, placed: int) -> Outlook:
        return self._unfold(placed) if placed & self.mask else self._untouched

    def rivals(self) -> Iterator[tuple[int, int]]:
        """Pairs of masks: no text has a sentence of the one and a sentence of the other."""
        if self.operator == "one_of":
            yield from ((_mask(part), self.mask & ~_mask(part)) for part in self.parts)
        for part in self._nested:
            yield from part.rivals()

    def _unfold(self, placed: int) -> Outlook:
        if self.operator == "one_of":
            chosen = next((part for part in self.parts if _mask(part) & placed), None)
            if chosen is not None:
                return _outlook(chosen, placed)
            return Outlook(sum(_outlook(part, 0).allowed for part in self.parts), 0, self.mask)
        loose = self._loose & ~placed
        nested = [part.outlook(placed) for part in self._nested]
        required = loose + sum(outlook.required for outlook in nested)
        optional = sum(outlook.optional for outlook in nested)
        locked = next((outlook for outlook in nested if outlook.is_locked), None)
        if self.operator == "interleave":
            allowed = (
                locked.allowed if locked else loose + sum(outlook.allowed for outlook in nested)
            )
            return Outlook(allowed, required, optional, locked is not None)
        # Sentences are numbered from left to right, so the first open part has the lowest bits.
        openings = [loose & -loose, *(outlook.allowed for outlook in nested)]
        allowed = min(filter(None, openings), default=0)
        holds = self.operator == "lock" and bool(allowed and placed & self.mask)
        return Outlook(allowed, required, optional, holds or locked is not None)


def _mask(part: Graph | int) -> int:
    return part if isinstance(part, int) else part.mask


def _outlook(part: Graph | int, placed: int) -> Outlook:
    return (
        Outlook(part & ~placed, part & ~placed) if isinstance(part, int) else part.outlook(placed)
    )
