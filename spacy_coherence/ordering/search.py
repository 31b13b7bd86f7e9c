"""A*, histogram beam search and the greedy baseline (Soricut & Marcu 2006, section 3.2)."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from ..score.models.terms import Terms
from ..support.errors import CoherenceError
from ..support.ops import one_thread
from .idl import Graph
from .space import Growth, Prefix, Space

SEARCHES = ("auto", "astar", "beam", "greedy")
BUDGETS = {"auto": 40_000, "astar": 1_000_000}
_LARGEST_BUDGET = 3_000_000
_WIDEST = 5000
_MOST_BEAM_WORK = 200 * 300**3
_BATCH = 64
_TOLERANCE = 1e-9


class Found(NamedTuple):
    order: tuple[int, ...]
    score: float


class BudgetExceededError(CoherenceError):
    pass


def check_settings(n: int, k: int, method: str, beam: int, budget: int | None) -> None:
    if method not in SEARCHES:
        raise CoherenceError(f"There is no search '{method}'. Choose from: {', '.join(SEARCHES)}.")
    widest = min(_WIDEST, _MOST_BEAM_WORK // max(n, 1) ** 3)
    limits = (
        ("k", k, widest),
        ("beam", beam, widest),
        ("budget", 1 if budget is None else budget, _LARGEST_BUDGET),
    )
    for name, value, limit in limits:
        if not isinstance(value, int | np.integer) or not 1 <= value <= limit:
            raise CoherenceError(
                f"For {n} sentences, {name} must be a whole number "
                f"from 1 to {limit}, not {value!r}."
            )


@one_thread()
def search(
    terms: Terms,
    graph: Graph | None = None,
    *,
    k: int = 1,
    method: str = "auto",
    beam: int = 100,
    budget: int | None = None,
) -> tuple[list[Found], bool]:
    """The k best distinct orders, and whether they are proven to be the best."""
    check_settings(len(terms), k, method, beam, budget)
    space = Space(terms, graph)
    if method == "greedy":
        return _beam(space, 1, 1, use_heuristic=False), False
    found = _beam(space, k, max(beam, k), use_heuristic=True)
    if method == "beam":
        return found, False
    budget = budget or BUDGETS[method]
    proven = _astar(space, k, found, budget)
    if proven is None and method == "astar":
        raise BudgetExceededError(
            f"A* used up its budget of {budget} nodes on {len(terms)} sentences. "
            "Use search='auto' or search='beam', or raise the budget."
        )
    return (found, False) if proven is None else (proven, True)


def _beam(space: Space, k: int, width: int, use_heuristic: bool) -> list[Found]:
    found = []
    prefixes = [space.root]
    while prefixes:
        growth = space.grow(prefixes)
        values = growth.bound if use_heuristic else growth.certain
        parents, prefixes = prefixes, []
        states: Counter[tuple[int, int, int]] = Counter()
        room = width
        for row, column, topic, scores in _best_first(growth, values, 2 * width):
            placed = parents[row].placed | 1 << column
            # Prefixes in one state have the same future, so only the k best of them matter.
            states[placed, column, topic] += 1
            if states[placed, column, topic] > k:
                continue
            child = Prefix((*parents[row].order, column), placed, scores)
            score = space.final_score(child)
            if score is None:
                prefixes.append(child)
            else:
                found.append(Found(child.order, score))
            room -= 1
            if not room:
                break
        found = _best(found, k)
    return found


def _best_first(
    growth: Growth, values: np.ndarray, portion: int
) -> Iterator[tuple[int, int, int, np.ndarray]]:
    """Each allowed step's prefix, sentence, best topic and scores. Few are ever asked for."""
    steps = np.flatnonzero(np.isfinite(values))
    while len(steps):
        own, cut = values.take(steps), max(len(steps) - portion, 0)
        is_best = own >= np.partition(own, cut)[cut]
        ranked = steps[is_best][np.argsort(-own[is_best], kind="stable")]
        rows, columns = np.divmod(ranked, values.shape[1])
        scores = growth.scores(rows, columns)
        topics = scores.argmax(axis=1)
        yield from zip(rows.tolist(), columns.tolist(), topics.tolist(), scores, strict=True)
        steps = steps[~is_best]


def _astar(space: Space, k: int, found: list[Found], budget: int) -> list[Found] | None:
    """Best-first, until no open prefix can beat the k-th order found. None beyond the budget."""
    tiebreak = count()
    queue = [(-np.inf, next(tiebreak), space.root)]
    # By placed set and last sentence: for each topic, the k best scores that were expanded.
    expanded: dict[tuple[int, ...], np.ndarray] = {}
    expansion_cost = max(space.n**2 // 100, 1)
    while True:
        to_beat = found[k - 1].score + _TOLERANCE if len(found) >= k else -np.inf
        batch: list[Prefix] = []
        while queue and -queue[0][0] > to_beat and len(batch) < _BATCH:
            prefix = heapq.heappop(queue)[2]
            if not _is_dominated(prefix, expanded, k):
                batch.append(prefix)
        if not batch:
            return found
        growth = space.grow(batch)
        rows, columns = np.nonzero(growth.bound > to_beat)
        budget -= len(rows) + expansion_cost * len(batch)
        if budget < 0:
            return None
        whole = []
        bounds = growth.bound[rows, columns].tolist()
        for row, column, bound, scores in zip(
            rows.tolist(), columns.tolist(), bounds, growth.scores(rows, columns), strict=True
        ):
            child = Prefix((*batch[row].order, column), batch[row].placed | 1 << column, scores)
            score = space.final_score(child)
            if score is None:
                heapq.heappush(queue, (-bound, next(tiebreak), child))
            else:
                whole.append(Found(child.order, score))
        if whole:
            found = _best([*found, *whole], k)


def _is_dominated(prefix: Prefix, expanded: dict[tuple[int, ...], np.ndarray], k: int) -> bool:
    state = (prefix.placed, *prefix.order[-1:])
    best = expanded.get(state)
    if best is None:
        expanded[state] = prefix.scores[None]
    elif len(best) == k and (best[0] >= prefix.scores).all():
        return True
    else:
        expanded[state] = np.sort(np.vstack([best, prefix.scores]), axis=0)[-k:]
    return False


def _best(found: Iterable[Found], k: int) -> list[Found]:
    distinct = {item.order: item for item in found}
    return sorted(distinct.values(), key=lambda item: (-item.score, item.order))[:k]
