"""The numbers that the network sees of a bag of sentences, whatever their order."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy import sparse

from ...text.vectors import WordVectors
from .content_words import POOLS, TRAITS, ContentWords, cosines, summarise, without_diagonal
from .contextual import ContextualFeatures
from .cues import Group
from .profile import NEEDS, OFFERS, Profile, Trait

T = Trait
_GROUP_OF_TRAIT = {
    **dict.fromkeys((T.NAME, T.FULL_NAME, T.BARE_NAME), Group.NAMES),
    **dict.fromkeys((T.VORFELD, T.MITTELFELD, T.NACHFELD), Group.FIELDS),
}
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
_MATCHES = (Group.ENTITIES, Group.ENTITIES, Group.ENTITIES, Group.VECTORS)  # same, rare, part, near
_POOL_WIDTHS = (128, 48, 48, 32)
_YEAR_STEPS = np.array([0, 1, 3, 10, 40])

# The group of each feature of a pair, and of a sentence.
PAIR_GROUPS = np.array(
    [
        *(_GROUP_OF_TRAIT.get(t, m) if m != Group.VECTORS else m for m in _MATCHES for t in TRAITS),
        *_MATCHES,
        *(_GROUP_OF_TRAIT.get(after, Group.ENTITIES) for _, after in _TRANSITIONS),
        *[Group.VECTORS] * (len(POOLS) + 2),
        *[Group.PRONOUNS] * (len(NEEDS) * len(OFFERS)),
        *[Group.TIME] * (2 + len(_YEAR_STEPS)),
    ]
)
SENTENCE_GROUPS = np.array(
    [*[Group.VECTORS] * sum(_POOL_WIDTHS), *PAIR_GROUPS, *PAIR_GROUPS, *[Group.WORDS] * 3]
)
# Columns of `Bag.pairs`: how much of the second sentence is the same as, part of, near the first.
OVERLAP = slice(len(_MATCHES) * len(TRAITS), len(_MATCHES) * (len(TRAITS) + 1))

_RARITY_BUCKETS = 1 << 19
_ENDING = re.compile(
    r"(?<=...)(?:ierung|ung|heit|keit|schaft|lich|isch|ieren|ation|ität|en|er|in|e)$"
)


class Bag(NamedTuple):
    cues: list[np.ndarray]
    sentences: np.ndarray  # n by features
    pairs: np.ndarray  # n by n by features: what sentence j finds in sentence i


def count_rarity(documents: Iterable[Sequence[Profile]]) -> np.ndarray:
    """Inverse document frequencies from 0 to 15, by hashed key."""
    counts: Counter[str] = Counter()
    total = 1
    for document in documents:
        counts.update({key for profile in document for key in profile.keys})
        total += 1
    table = np.zeros(_RARITY_BUCKETS)
    np.add.at(table, [_key_id(key) % _RARITY_BUCKETS for key in counts], list(counts.values()))
    rarity = np.log((total + 3) / np.maximum(table, 3)) / np.log((total + 3) / 3)
    return np.rint(15 * rarity.clip(0, 1)).astype(np.uint8)


def featurise(
    profiles: Sequence[Profile],
    vectors: WordVectors,
    rarity: np.ndarray,
    contextual: ContextualFeatures | None = None,
) -> Bag:
    n = len(profiles)
    keys = [key for profile in profiles for key in profile.keys]
    forms = [word for profile in profiles for word in profile.words]
    ids = np.array([_key_id(key) for key in keys])
    words = ContentWords(profiles, (rarity[ids % _RARITY_BUCKETS] / 15 + 0.1).astype(np.float32))
    embedded = vectors[[vectors.row(form, key) for form, key in zip(forms, keys, strict=True)]]

    same = ids[:, None] == ids
    present = np.logical_or.reduceat(same, words.starts)
    near = np.maximum.reduceat(embedded @ embedded.T, words.starts)
    matches = np.stack(
        [
            present,
            present / np.maximum(present.sum(axis=0) - 1, 1),
            np.maximum.reduceat(_containment(keys), words.starts) * ~present,
            np.maximum(near - 0.15, 0) * ~present,
        ],
        axis=1,
        dtype=np.float32,
    )
    pooled = words.pool(embedded)
    pairs = without_diagonal(
        [
            *words.overlap(matches),
            _transitions(same, words),
            cosines(pooled),
            _agreement(profiles),
            _time(profiles),
        ]
    )
    sizes = [np.log1p(words.mass) / 2, words.mass / words.sizes, np.full(n, np.log(n) / 3)]
    sentences = np.hstack(
        [
            *(3 * pool[:, :width] for pool, width in zip(pooled, _POOL_WIDTHS, strict=True)),
            *summarise(pairs),
            np.stack(sizes, axis=1),
        ],
        dtype=np.float32,
    )
    if contextual:
        more_of_sentences, more_of_pairs = contextual(profiles, words)
        sentences = np.hstack([sentences, more_of_sentences])
        pairs = np.concatenate([pairs, more_of_pairs], axis=2)
    return Bag([profile.cues for profile in profiles], sentences, pairs)


@lru_cache(maxsize=1 << 16)
def _key_id(key: str) -> int:
    return crc32(key.encode("utf-8", "replace"))


@lru_cache(maxsize=1 << 16)
def _grams(key: str) -> tuple[int, ...]:
    if len(key) < 3 or not key[0].isalpha():
        return ()
    stem = _ENDING.sub("", key).translate(str.maketrans("äöü", "aou"))
    stem = f"{stem}$" if len(stem) < 4 else stem
    grams = {stem[i : i + 4] for i in range(len(stem) - 3)} | {f"{stem[-3:]}$"} - {"cht$"}
    return tuple(crc32(gram.encode("utf-8", "replace")) for gram in grams)


def _containment(keys: list[str]) -> np.ndarray:
    """How much of the shorter word's stem is in the longer one, as with compounds."""
    grams = list(map(_grams, keys))
    counts = np.array(list(map(len, grams)))
    distinct, columns = np.unique([gram for word in grams for gram in word], return_inverse=True)
    matrix = sparse.csr_array(
        (np.ones(len(columns), dtype=np.float32), columns, np.append(0, counts.cumsum())),
        shape=(len(keys), len(distinct) + 1),
    )
    shared = (matrix @ matrix.T).tocoo()
    shares = shared.data / np.minimum(counts[shared.row], counts[shared.col])
    containment = np.zeros((len(keys), len(keys)), dtype=np.float32)
    containment[shared.row, shared.col] = np.where(shares > 0.4, shares**2, 0)
    return containment


def _transitions(same: np.ndarray, words: ContentWords) -> np.ndarray:
    owner, traits, weights, n = words.owner, words.traits, words.weights, words.n
    before, after = (
        traits[:, [TRAITS.index(pair[side]) for pair in _TRANSITIONS]] for side in (0, 1)
    )
    source, target = np.nonzero(same & (owner[:, None] != owner))
    totals = np.zeros((n, n, len(_TRANSITIONS)), dtype=np.float32)
    np.add.at(
        totals,
        (owner[source], owner[target]),
        before[source] * after[target] * weights[target, None],
    )
    return np.log1p(2 * totals)


def _agreement(profiles: Sequence[Profile]) -> np.ndarray:
    """+1 where sentence i offers what a pronoun of sentence j needs, -1 where it does not."""
    tables = np.array([profile.agreement for profile in profiles], dtype=np.float32)
    needs, offers = tables[:, : len(NEEDS)], tables[:, len(NEEDS) :]
    met = np.tensordot(offers, needs, axes=(2, 2)).transpose(0, 2, 3, 1) > 0
    signs = (met - 0.5) * 2 * needs.max(axis=2)[None, :, :, None]
    return signs.reshape(len(profiles), len(profiles), -1)


def _time(profiles: Sequence[Profile]) -> np.ndarray:
    tenses = np.array([profile.tense for profile in profiles])
    years = np.array([profile.years or (np.nan, np.nan) for profile in profiles])
    gap = years[:, 0] - years[:, 1, None]
    steps = (gap[..., None] >= _YEAR_STEPS) * 1.0
    later = years[:, 0] > years[:, 0, None]
    return np.concatenate(
        [(tenses[:, None] == tenses)[..., None] * 0.5, later[..., None], steps], axis=2
    )
