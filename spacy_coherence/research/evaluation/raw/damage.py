"""Short and damaged versions of texts. The draws depend on the texts alone, never on a model."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from ....score.models.permutations import block_shuffles, inner_shuffles, shuffles

T = TypeVar("T")

# A short text is cheap and its outcome noisy, so it gets more shuffles than a long one.
_SHUFFLED_SENTENCES = 40
_FEWEST_SHUFFLES, _MOST_SHUFFLES = 2, 8
_ORDERS: dict[str, Callable[[int, random.Random, int], list[list[int]]]] = {
    "shuffled": shuffles,
    "inner": inner_shuffles,
    "blocks": block_shuffles,
    "reversed": lambda n, _rng, _count: [list(range(n))[::-1]],
}


def _salad(text: list[T], others: Sequence[list[T]], rng: random.Random) -> list[T]:
    """No sentence stands twice, and no text gives a second one before each has given one."""
    piles = [rng.sample(other, len(other)) for other in rng.sample(others, len(others))]
    dealt = [pile[rank] for rank in range(len(text)) for pile in piles if rank < len(pile)]
    return dealt[: len(text)]


def _joined(text: list[T], others: Sequence[list[T]], rng: random.Random) -> list[T]:
    return text + rng.choice(others)


def _spliced(text: list[T], others: Sequence[list[T]], rng: random.Random) -> list[T]:
    other = rng.choice(others)
    return text[: (len(text) + 1) // 2] + other[len(other) // 2 :]


def _repeated(text: list[T], _: Sequence[list[T]], rng: random.Random) -> list[T]:
    """Half of the sentences stand a second time, each somewhere after its first place."""
    order = list(range(len(text)))
    for index in rng.sample(order, (len(text) + 1) // 2):
        order.insert(rng.randint(order.index(index) + 1, len(order)), index)
    return [text[index] for index in order]


def _shuffled(text: list[T], _: Sequence[list[T]], rng: random.Random) -> list[T]:
    return _permutations(text, rng)[0]


def _word_salad(text: list[str], _: Sequence[list[str]], rng: random.Random) -> list[str]:
    """Each sentence still opens with a capital, and ends with a full stop."""
    bags = (sentence.rstrip(".!?").split() for sentence in text)
    salads = (" ".join(rng.sample(words, len(words))) for words in bags)
    return [f"{salad[:1].upper()}{salad[1:]}." for salad in salads]


def _dropped(text: list[T], _: Sequence[list[T]], rng: random.Random) -> list[T]:
    place = rng.randrange(len(text))
    return text[:place] + text[place + 1 :]


def _permutations(text: list[T], rng: random.Random, kind: str = "shuffled") -> list[list[T]]:
    count = min(max(_SHUFFLED_SENTENCES // len(text), _FEWEST_SHUFFLES), _MOST_SHUFFLES)
    return [[text[index] for index in order] for order in _ORDERS[kind](len(text), rng, count)]


SOUND = {"real": None, "first two sentences": 2, "first three sentences": 3}
DAMAGES: dict[str, Callable[[list, Sequence[list], random.Random], list]] = {
    "salad": _salad,
    "joined": _joined,
    "spliced": _spliced,
    "repeated": _repeated,
    "shuffled": _shuffled,
    "word salad": _word_salad,
}
_CHANGES = DAMAGES | {"dropped": _dropped}


def versions(kind: str, texts: Sequence[list[T]]) -> list[list[T]]:
    """One version of each text. Foreign sentences come from the other texts."""
    if kind in SOUND:
        return [text[: SOUND[kind]] for text in texts]
    return [
        _CHANGES[kind](text, [*texts[:index], *texts[index + 1 :]], _draws(kind, index))
        for index, text in enumerate(texts)
    ]


def permutations(texts: Sequence[list[T]], kind: str = "shuffled") -> list[list[list[T]]]:
    """Several distinct other orders of each text. The first shuffle is its version "shuffled"."""
    return [_permutations(text, _draws(kind, index), kind) for index, text in enumerate(texts)]


def _draws(kind: str, index: int) -> random.Random:
    return random.Random(f"{kind} {index}")
