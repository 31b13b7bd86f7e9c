"""What the link network learns from: texts and excerpts, alone and mixed with their own source."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

_LONGEST = 26
_COPY_SHARE = 0.06
_TRIES = 20


class Shares(NamedTuple):
    """How often each kind of mixture is drawn."""

    whole: float = 0.35
    paragraphs: float = 0.38
    opening: float = 0.08
    two_texts: float = 0.15
    salad: float = 0.04


USUAL_SHARES = Shares()


class TrainingText(NamedTuple, Generic[T]):
    """A passage of the document `name`. `paragraphs` numbers that of each sentence."""

    name: str
    sentences: Sequence[T]
    paragraphs: Sequence[int]


class Mixture(NamedTuple, Generic[T]):
    """Texts of the given `sizes` in a row, and then the sentences that `copies` maps to the
    ones that they repeat."""

    sentences: list[T]
    sizes: list[int]
    copies: dict[int, int]


def other_documents(
    source: Sequence[TrainingText[T]], first: TrainingText[T], count: int, rng: random.Random
) -> list[TrainingText[T]]:
    """From as many different documents as a few draws can find, and none of them `first`."""
    found = {first.name: first}
    for sample in (rng.choice(source) for _ in range(count * _TRIES)):
        if len(found) > count:
            break
        found.setdefault(sample.name, sample)
    others = list(found.values())[1:]
    rest = [sample for sample in source[: count + 1] if sample is not first] or [first]
    return others + rng.choices(others or rest, k=count - len(others))


def mixture(
    sample: TrainingText[T], source: Sequence[TrainingText[T]], shares: Shares, rng: random.Random
) -> Mixture[T]:
    def strangers(count: int) -> list[Sequence[T]]:
        others = other_documents(source, sample, count, rng)
        return [[rng.choice(other.sentences)] for other in others]

    [kind] = rng.choices(shares._fields, shares)
    texts: list[Sequence[T]]
    if kind == "salad":
        texts = strangers(rng.randint(2, 12))
    elif kind == "two_texts":
        pair = sample, *other_documents(source, sample, 1, rng)
        texts = [paragraphs(text, rng.randint(3, 12), rng) for text in pair]
    elif kind == "opening":
        texts = [sample.sentences[: rng.randint(2, 4)], *strangers(rng.random() < 0.2)]
    else:
        size = _LONGEST if kind == "whole" else rng.randint(3, 8)
        texts = [paragraphs(sample, size, rng), *strangers(rng.choice((0, 0, 0, 1, 1, 2)))]
    sentences, copies = list(chain(*texts)), {}
    if rng.random() < _COPY_SHARE:
        copies[len(sentences)] = rng.randrange(len(texts[0]))
        sentences.append(sentences[copies[len(sentences)]])
    return Mixture(sentences, list(map(len, texts)), copies)


def paragraphs(sample: TrainingText[T], size: int, rng: random.Random) -> Sequence[T]:
    """Up to `size` sentences from the start of a paragraph, to the end of one if that is near."""
    n = len(sample.sentences)
    if n <= size:
        return sample.sentences
    starts = [next(run) for _, run in groupby(range(n), sample.paragraphs.__getitem__)]
    start = rng.choice([start for start in starts if start <= n - max(size // 2, 3)] or [0])
    ends = [end for end in (*starts, n) if start + max(size // 2, 3) <= end <= start + size + 3]
    return sample.sentences[start : max(ends, default=start + size)]


def mixtures(
    sources: Sequence[tuple[Sequence[TrainingText[T]], float]],
    rng: random.Random,
    shares: Shares = USUAL_SHARES,
) -> Iterator[Mixture[T]]:
    """Without end. In each round a source's texts come up as often as its weight says."""
    while True:
        due = [
            (sample, source)
            for source, weight in sources
            for sample in source
            for _ in range(int(weight + rng.random()))
        ]
        rng.shuffle(due)
        yield from (mixture(sample, source, shares, rng) for sample, source in due)
