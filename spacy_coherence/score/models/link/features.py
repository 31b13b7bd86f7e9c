"""The features of the link network. `sets.py` says which weights read which."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from ..products import row_products
from ..topic import WIDTH as TOPIC_WIDTH
from .bag import Bag
from .content_words import POOLS, TRAITS, centred_cosines, cosines
from .feature_set import Feature, feature
from .profile import AGREEMENTS, NEEDS, OFFERS, Trait

T = Trait
_FIELD_TRAITS = (T.VORFELD, T.MITTELFELD, T.NACHFELD)
# A word that both sentences have, with this trait in the one and that trait in the other.
_TRANSITIONS = [
    *((before, after) for before in _FIELD_TRAITS for after in _FIELD_TRAITS[:2]),
    (T.SUBJECT, T.SUBJECT),
    (T.OBJECT, T.SUBJECT),
    (T.LATE, T.SUBJECT),
    (T.INDEFINITE, T.DEFINITE),
    (T.FULL_NAME, T.BARE_NAME),
]
_BEFORE, _AFTER = np.array([list(map(TRAITS.index, pair)) for pair in _TRANSITIONS]).T
_POOL_WIDTHS = (128, 48, 48, 32)
_YEAR_STEPS = np.array([0, 1, 3, 10, 40])
_NO_UMLAUTS = str.maketrans("äöü", "aou")
_ENDING = re.compile(
    r"(?<=...)(?:ierung|ung|heit|keit|schaft|lich|isch|ieren|ation|ität|en|er|in|e)$"
)


class Match(NamedTuple):
    """A way in which a sentence can take up a word. `find` gives sentences by words."""

    name: str
    find: Callable[[Bag], np.ndarray]


def matches(*kinds: Match) -> Feature:
    """The matched weight of each kind by trait, and then each kind's share, from 0 to 2."""

    def compute(bag: Bag) -> np.ndarray:
        found = np.array([kind.find(bag) for kind in kinds], np.float32).transpose(1, 0, 2)
        totals = bag.words.overlap(2 * found.reshape(-1, len(bag.keys)))
        totals = totals.reshape(len(bag), len(bag), -1)
        shares = totals[..., :: len(TRAITS)] / (bag.words.mass + 0.01)[:, None, None]
        return np.concatenate([np.log1p(totals, out=totals), shares], axis=2).transpose(1, 0, 2)

    name = " and ".join(kind.name for kind in kinds)
    return Feature(name, "pairs", len(kinds) * (len(TRAITS) + 1), compute)


def nearest(bag: Bag, embedded: np.ndarray) -> np.ndarray:
    return np.maximum.reduceat(embedded @ embedded.T, bag.words.starts)


same = Match("same words", lambda bag: bag.present)
rare = Match(
    "words that few sentences have",
    lambda bag: bag.present / np.maximum(bag.present.sum(axis=0) - 1, 1),
)
part = Match(
    "parts of words",
    lambda bag: np.maximum.reduceat(_containment(bag.keys), bag.words.starts) * ~bag.present,
)
near = Match(
    "near words",
    lambda bag: np.maximum(nearest(bag, bag.embedded) - 0.15, 0) * ~bag.present,
)
on_topic = Match(
    "words of one topic",
    lambda bag: 1.5 * np.maximum(nearest(bag, bag.topical) - 0.25, 0) * ~bag.present,
)


@feature("pairs", len(_TRANSITIONS))
def transitions(bag: Bag) -> np.ndarray:
    words, n = bag.words, len(bag)
    # Only the few words that several sentences have.
    shared = np.flatnonzero(bag.present.sum(axis=0) > 1)
    keys = bag.distinct[shared]
    source, target = shared[np.array(np.nonzero(keys[:, None] == keys))]
    traits, owner = words.traits, words.owner
    weights = traits[:, _BEFORE][source] * (traits[:, _AFTER] * words.weights[:, None])[target]
    cells = (owner[source] * n + owner[target])[:, None] * len(_BEFORE) + np.arange(len(_BEFORE))
    totals = np.bincount(cells.ravel(), weights.ravel(), n * n * len(_BEFORE))
    return np.log1p(2 * totals, dtype=np.float32).reshape(n, n, -1)


@feature("pairs", len(POOLS) + 2)
def vector_cosines(bag: Bag) -> np.ndarray:
    return cosines(bag.pooled)


@feature("pairs", 4)
def topic_cosines(bag: Bag) -> np.ndarray:
    grams, vectors = bag.similarity.gram_cosines, bag.similarity.vectors
    found = [np.sqrt(grams), grams, vectors @ vectors.T, centred_cosines(vectors)]
    return 3 * np.array(found).transpose(1, 2, 0)


@feature("sentences", TOPIC_WIDTH + 1)
def topic_vectors(bag: Bag) -> np.ndarray:
    return np.column_stack([2 * bag.similarity.vectors, np.log1p(bag.similarity.weight)])


@feature("pairs", len(NEEDS) * len(OFFERS))
def agreement(bag: Bag) -> np.ndarray:
    """+1 where sentence i offers what a pronoun of sentence j needs, -1 where it does not."""
    tables = np.array([profile.agreement for profile in bag.profiles], dtype=np.float32)
    needs, offers = tables[:, : len(NEEDS)], tables[:, len(NEEDS) :]
    met = offers.reshape(-1, len(AGREEMENTS)) @ needs.reshape(-1, len(AGREEMENTS)).T
    met = met.reshape(len(bag), len(OFFERS), len(bag), len(NEEDS))
    signs = (2 * met.clip(max=1) - 1) * needs.max(axis=2)
    return signs.transpose(0, 2, 3, 1).reshape(len(bag), len(bag), -1)


@feature("pairs", 2 + len(_YEAR_STEPS))
def time(bag: Bag) -> np.ndarray:
    tenses = np.array([profile.tense for profile in bag.profiles])
    years = np.array([profile.years or (np.nan, np.nan) for profile in bag.profiles])
    gap = years[:, 0] - years[:, 1, None]
    steps = gap[..., None] >= _YEAR_STEPS
    later = years[:, 0] > years[:, 0, None]
    return np.concatenate(
        [(tenses[:, None] == tenses)[..., None] * 0.5, later[..., None], steps], axis=2
    )


@feature("sentences", sum(_POOL_WIDTHS))
def mean_vectors(bag: Bag) -> np.ndarray:
    pools = zip(bag.pooled, _POOL_WIDTHS, strict=True)
    return np.hstack([3 * pool[:, :width] for pool, width in pools])


@feature("sentences", 3)
def sizes(bag: Bag) -> np.ndarray:
    mass, n = bag.words.mass, len(bag)
    return np.array([np.log1p(mass) / 2, mass / bag.words.sizes, [np.log(n) / 3] * n]).T


@lru_cache(maxsize=1 << 16)
def _grams(key: str) -> tuple[int, ...]:
    if len(key) < 3 or not key[0].isalpha():
        return ()
    stem = _ENDING.sub("", key).translate(_NO_UMLAUTS)
    stem = f"{stem}$" if len(stem) < 4 else stem
    grams = {stem[i : i + 4] for i in range(len(stem) - 3)} | {f"{stem[-3:]}$"} - {"cht$"}
    return tuple(crc32(gram.encode("utf-8", "replace")) for gram in grams)


def _containment(keys: list[str]) -> np.ndarray:
    """How much of the shorter word's stem is in the longer one, as with compounds."""
    grams = list(map(_grams, keys))
    counts = np.array(list(map(len, grams)))
    columns = np.fromiter(chain.from_iterable(grams), np.uint32)
    order = columns.argsort()
    owners = np.repeat(np.arange(len(keys)), counts)[order]
    shared = row_products(len(keys), owners, columns[order], np.ones(len(order), np.float32))
    first, second = np.divmod(np.flatnonzero(shared > 0), len(keys))
    shares = shared[first, second] / np.minimum(counts[first], counts[second])
    shared[first, second] = np.where(shares > 0.4, shares**2, 0)
    return shared
