"""A bag of sentences, with the arrays that several features start from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from ....support.weights import State
from ....text.vectors import WordVectors
from ..topic import TopicLexicon, TopicSimilarity
from .content_words import ContentWords, directions
from .profile import Profile

RARITY_BUCKETS = 1 << 19


@dataclass
class Lexicon:
    """What a link model knows of words, apart from its networks."""

    vectors: WordVectors
    rarity: np.ndarray  # from 0 to 15, by hashed key
    topics: TopicLexicon | None = None
    contextual: State | None = None  # for a network that reads a transformer


class Bag:
    """Nothing in it depends on the order of the sentences."""

    def __init__(self, profiles: Sequence[Profile], lexicon: Lexicon) -> None:
        self.profiles, self.lexicon = profiles, lexicon
        self.keys = [key for profile in profiles for key in profile.keys]

    def __len__(self) -> int:
        return len(self.profiles)

    @cached_property
    def ids(self) -> np.ndarray:
        return np.fromiter(map(key_id, self.keys), np.uint32)

    @cached_property
    def words(self) -> ContentWords:
        rarity = self.lexicon.rarity[self.ids % RARITY_BUCKETS]
        return ContentWords(self.profiles, (rarity / 15 + 0.1).astype(np.float32))

    @cached_property
    def distinct(self) -> np.ndarray:
        """For each word, a number that it shares with those of its key."""
        return np.sort(self.ids).searchsorted(self.ids)

    @cached_property
    def present(self) -> np.ndarray:
        """Sentences by words."""
        present = np.zeros((len(self), len(self.keys)), dtype=bool)
        present[self.words.owner, self.distinct] = True
        return present[:, self.distinct]

    @cached_property
    def embedded(self) -> np.ndarray:
        vectors = self.lexicon.vectors
        forms = (word for profile in self.profiles for word in profile.words)
        return vectors[list(map(vectors.row, forms, self.keys))]

    @cached_property
    def pooled(self) -> np.ndarray:
        return self.words.pool(self.embedded)

    @cached_property
    def similarity(self) -> TopicSimilarity:
        assert self.lexicon.topics, "Weights with features of the topic hold its lexicon."
        return self.lexicon.topics.read([profile.text for profile in self.profiles])

    @cached_property
    def topical(self) -> np.ndarray:
        """The direction of each word's topic vector."""
        assert self.lexicon.topics
        forms = [[word.casefold()] for profile in self.profiles for word in profile.words]
        return directions(self.lexicon.topics.embed(forms))


def key_id(key: str) -> int:
    return crc32(key.encode("utf-8", "replace"))


def count_rarity(documents: Iterable[Sequence[Profile]]) -> np.ndarray:
    """Inverse document frequencies from 0 to 15, by hashed key."""
    counts: Counter[str] = Counter()
    total = 1
    for document in documents:
        counts.update({key for profile in document for key in profile.keys})
        total += 1
    table = np.zeros(RARITY_BUCKETS)
    np.add.at(table, [key_id(key) % RARITY_BUCKETS for key in counts], list(counts.values()))
    rarity = np.log((total + 3) / np.maximum(table, 3)) / np.log((total + 3) / 3)
    return np.rint(15 * rarity.clip(0, 1)).astype(np.uint8)
