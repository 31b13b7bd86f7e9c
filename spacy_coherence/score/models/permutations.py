"""Seeded, distinct reorderings of a text, as training and evaluation need them."""

import random
from collections.abc import Sequence
from itertools import permutations

PERMUTATIONS = 20


def shuffles(n: int, rng: random.Random, count: int = PERMUTATIONS) -> list[list[int]]:
    """Up to `count` distinct permutations, without the identity."""
    if n <= 5:
        others = list(permutations(range(n)))[1:]
        return [list(order) for order in rng.sample(others, min(count, len(others)))]
    found = {tuple(range(n)): None}
    while len(found) <= count:
        found[tuple(rng.sample(range(n), n))] = None
    return [list(order) for order in found][1:]


def inner_shuffles(n: int, rng: random.Random, count: int = PERMUTATIONS) -> list[list[int]]:
    return [[0, *(i + 1 for i in inner), n - 1] for inner in shuffles(max(n - 2, 0), rng, count)]


def block_shuffles(n: int, rng: random.Random, count: int = PERMUTATIONS) -> list[list[int]]:
    blocks = [range(start, min(start + 3, n)) for start in range(0, n, 3)]
    return [
        [i for block in order for i in blocks[block]] for order in shuffles(len(blocks), rng, count)
    ]


def moved(order: Sequence[int], source: int, target: int) -> list[int]:
    """The order with the item at `source` taken out and put back so that it is at `target`."""
    result = list(order)
    result.insert(target, result.pop(source))
    return result
