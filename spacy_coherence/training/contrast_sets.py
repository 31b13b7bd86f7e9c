"""Held-out texts with each kind of damage, made from their own source, and the evidence on them."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..score.evidence import Evidence
from ..score.models.permutations import block_shuffles, moved, shuffles
from ..support.checkpoints import NO_CHECKPOINTS, Checkpoints, pieces_of
from .mixtures import TrainingText, other_documents, paragraphs

T = TypeVar("T")

_LONGEST = 70
_LONGEST_PART = 40
_SIZE_OF_A_SOURCE = 100  # texts; a larger source counts for little more


class HeldOutSource(NamedTuple, Generic[T]):
    """`is_held_out` if none of its texts served to train the models."""

    samples: Sequence[TrainingText[T]]
    is_held_out: bool = False


class ContrastSet(NamedTuple):
    """A real text or an excerpt, and its corruptions."""

    real: Evidence
    crosses: np.ndarray  # for each link, whether it leaves a paragraph
    shuffled: list[tuple[Evidence, Sequence[int]]]
    disturbed: list[Evidence]  # in blocks, or by one move
    salad: Evidence
    joined: list[tuple[Evidence, int]]  # with the link at the seam
    intruded: tuple[Evidence, int]  # with the stray sentence
    echoed: list[tuple[Evidence, int]]  # with the link to the repetition
    importance: float
    is_held_out: bool


def draw_contrast_sets(
    sources: Sequence[HeldOutSource[T]],
    evidence: Callable[[Sequence[T]], Evidence],
    quick_evidence: Callable[[Sequence[T]], Evidence] | None = None,
    checkpoints: Checkpoints = NO_CHECKPOINTS,
) -> list[ContrastSet]:
    """`quick_evidence` may lack what only judges the order."""
    pieces = pieces_of([(sample, source) for source in sources for sample in source.samples], 100)

    def draw(number: int) -> list[ContrastSet]:
        rng = random.Random(number)
        return [
            _contrast_set(excerpt, source, evidence, quick_evidence or evidence, rng)
            for sample, source in pieces[number]
            for excerpt in _excerpts(sample, rng)
        ]

    drawn = checkpoints.map("calibration", draw, range(len(pieces)))
    return [contrast for piece in drawn for contrast in piece]


def _excerpts(sample: TrainingText[T], rng: random.Random) -> Iterator[TrainingText[T]]:
    """The text, and a few of its sentences: they keep the scale right for short texts."""
    places = range(len(sample.sentences))
    short = paragraphs(TrainingText(sample.name, places, sample.paragraphs), rng.randint(3, 7), rng)
    for kept in places[:_LONGEST], rng.choice([short, places[: rng.randint(2, 3)]]):
        part = slice(kept[0], kept[-1] + 1)
        yield TrainingText(sample.name, sample.sentences[part], sample.paragraphs[part])


def _contrast_set(
    sample: TrainingText[T],
    source: HeldOutSource[T],
    evidence: Callable[[Sequence[T]], Evidence],
    quick: Callable[[Sequence[T]], Evidence],
    rng: random.Random,
) -> ContrastSet:
    text, n = list(sample.sentences), len(sample.sentences)
    others = other_documents(source.samples, sample, min(n, _LONGEST_PART), rng)
    strangers = [rng.choice(other.sentences) for other in others]
    orders = shuffles(n, rng, 2 if n <= _LONGEST_PART else 1)
    milder = [*block_shuffles(n, rng, 1), moved(range(n), *rng.sample(range(n), 2))]
    place = rng.choice([*range(1, n), *range(n + 1)])
    echo = rng.randint(1, n)
    return ContrastSet(
        evidence(text),
        np.diff(sample.paragraphs) != 0,
        [(evidence([text[i] for i in order]), order) for order in orders],
        [evidence([text[i] for i in order]) for order in milder if 3 < n <= _LONGEST_PART],
        evidence(strangers),
        [(quick([*a, *b]), len(a) - 1) for a, b in _halves(text, others[0], rng)],
        (quick([*text[:place], strangers[0], *text[place:]]), place),
        [(quick([*text[:echo], rng.choice(text[:echo][-2:]), *text[echo:]]), echo - 1)]
        if rng.random() < 0.03
        else [],
        min(1, (_SIZE_OF_A_SOURCE / len(source.samples)) ** 0.5),
        source.is_held_out,
    )


def _halves(
    text: list[T], other: TrainingText[T], rng: random.Random
) -> Iterator[tuple[Sequence[T], Sequence[T]]]:
    """Two whole texts, or the first half of one and the second of another."""
    first = text[:_LONGEST_PART]
    second = paragraphs(other, _LONGEST_PART if len(text) > 7 else rng.randint(3, 8), rng)
    if rng.random() < 0.35:
        first, second = first[: (len(first) + 1) // 2], second[len(second) // 2 :]
    if min(len(first), len(second)) > 1:
        yield first, second
