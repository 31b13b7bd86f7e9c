"""The content model of Barzilay & Lee (2004): an HMM whose states are topics."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise

import numpy as np
from scipy import sparse

from ...support.weights import State
from .terms import Terms, Topics
from .utterance import Discourse, Vocabulary

_VOCABULARY_SIZE = 5000
_CLUSTERED_SENTENCES = 4000
_SMALLEST_TOPIC = 4
_MOST_BIGRAMS = 40_000
# Pseudo-counts: a topic's bigrams lean on its unigrams, and those on the corpus's.
_BIGRAM_PRIOR = 12.0
_UNIGRAM_PRIOR = 200.0
_TRANSITION_PRIOR = 0.1

Encoded = list[np.ndarray]  # a text: for each sentence, its bigrams as first * size + second


@dataclass
class ContentModel:
    """Counts by topic. The last topic holds the rest; `steps` has one more node for the edges."""

    vocabulary: Vocabulary
    bigrams: np.ndarray
    bigram_counts: np.ndarray
    unigram_counts: np.ndarray
    steps: np.ndarray

    def __post_init__(self) -> None:
        counts = self.unigram_counts
        background = (counts.sum(axis=1, keepdims=True) + 1) / (counts.sum() + len(counts))
        self._log_background = np.log(background)
        self._unigrams = (counts + _UNIGRAM_PRIOR * background) / (
            counts.sum(axis=0) + _UNIGRAM_PRIOR
        )
        self._contexts = np.zeros(counts.shape)
        np.add.at(self._contexts, self.bigrams // len(counts), self.bigram_counts)
        steps = self.steps + _TRANSITION_PRIOR
        self._log_steps = np.log(steps / steps.sum(axis=1, keepdims=True))
        self._log_prior = np.log(steps[:-1].sum(axis=1) / steps[:-1].sum())

    @classmethod
    def fit(
        cls, texts: Sequence[Discourse], *, topics: int = 40, iterations: int = 6
    ) -> "ContentModel":
        vocabulary = Vocabulary.fit(texts, _VOCABULARY_SIZE)
        encoded = [_encode(vocabulary, text) for text in texts]
        seeds = _cluster(encoded, len(vocabulary), topics)
        n_topics = max(map(max, seeds)) + 1
        labelled = list(zip(encoded, seeds, strict=False))
        # Viterbi re-estimation. Each half of the texts is relabelled by the other half's counts,
        # since a bigram model would recognise its own sentences and never let them go.
        halves = [labelled[0::2], labelled[1::2]]
        for step in range(2 * iterations):
            side = step % 2
            model = cls._count(vocabulary, halves[1 - side] or labelled, n_topics)
            halves[side] = [
                (text, model._topics(text).path(range(len(text)))) for text in encoded[side::2]
            ]
        return cls._count(vocabulary, halves[0] + halves[1], n_topics)

    def terms(self, utterances: Discourse) -> Terms:
        return Terms.of(len(utterances), self._topics(_encode(self.vocabulary, utterances)))

    def to_state(self) -> State:
        names = ("bigrams", "bigram_counts", "unigram_counts", "steps")
        return {
            "vocabulary": self.vocabulary.tokens,
            **{name: getattr(self, name) for name in names},
        }

    @classmethod
    def from_state(cls, state: State) -> "ContentModel":
        return cls(**{**state, "vocabulary": Vocabulary(state["vocabulary"])})

    def _topics(self, text: Encoded) -> Topics:
        bigrams = np.concatenate(text)
        first, second = np.divmod(bigrams, len(self.vocabulary))
        rows = np.searchsorted(self.bigrams, bigrams).clip(max=len(self.bigrams) - 1)
        seen = self.bigram_counts[rows] * (self.bigrams[rows] == bigrams)[:, None]
        chances = (seen + _BIGRAM_PRIOR * self._unigrams[second]) / (
            self._contexts[first] + _BIGRAM_PRIOR
        )
        starts = np.cumsum([0, *map(len, text[:-1])])
        emission = np.add.reduceat(np.log(chances) - self._log_background[second], starts)
        # A constant per sentence changes no order's rank, and makes sentences comparable.
        emission -= (emission + self._log_prior).max(axis=1, keepdims=True)
        steps = self._log_steps
        return Topics(steps[-1, :-1], steps[:-1, :-1], steps[:-1, -1], emission)

    @classmethod
    def _count(
        cls, vocabulary: Vocabulary, labelled: Sequence[tuple[Encoded, list[int]]], n_topics: int
    ) -> "ContentModel":
        sentences = [sentence for text, _ in labelled for sentence in text]
        topics = np.repeat([t for _, path in labelled for t in path], list(map(len, sentences)))
        tokens = np.concatenate(sentences)
        bigrams, rows, totals = np.unique(tokens, return_inverse=True, return_counts=True)
        kept = np.sort(np.argsort(-totals, kind="stable")[:_MOST_BIGRAMS])
        ones = np.ones(len(tokens), dtype=np.int32)
        by_bigram = sparse.csr_array((ones, (rows, topics)), shape=(len(bigrams), n_topics))
        by_word = sparse.csr_array(
            (ones, (tokens % len(vocabulary), topics)), shape=(len(vocabulary), n_topics)
        )
        steps = np.zeros((n_topics + 1, n_topics + 1))
        for _, path in labelled:
            for before, after in pairwise([n_topics, *path, n_topics]):
                steps[before, after] += 1
        return cls(vocabulary, bigrams[kept], by_bigram[kept].toarray(), by_word.toarray(), steps)


def _encode(vocabulary: Vocabulary, utterances: Discourse) -> Encoded:
    sentences = [[*vocabulary.ids(utterance), Vocabulary.EDGE] for utterance in utterances]
    ids = np.fromiter(chain([Vocabulary.EDGE], *sentences), int)
    bigrams = ids[:-1] * len(vocabulary) + ids[1:]
    return [bigrams[a:b] for a, b in pairwise(accumulate(map(len, sentences), initial=0))]


def _cluster(texts: list[Encoded], size: int, n_topics: int) -> list[list[int]]:
    """Complete-link clusters of the first texts' sentences. The small ones form the last topic."""
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.feature_extraction.text import TfidfVectorizer

    ends = np.cumsum(list(map(len, texts)))
    ends = ends[: max(int(np.searchsorted(ends, _CLUSTERED_SENTENCES)), 1)]
    sentences = [sentence for text in texts[: len(ends)] for sentence in text]
    vectors = TfidfVectorizer(
        analyzer=lambda s: [*s.tolist(), *(-1 - s % size).tolist()]
    ).fit_transform(sentences)
    distances = (1 - (vectors @ vectors.T).toarray()).clip(0)
    n_clusters = min(2 * n_topics, len(sentences))
    clusters = AgglomerativeClustering(
        n_clusters, metric="precomputed", linkage="complete"
    ).fit_predict(distances)
    sizes = np.bincount(clusters)
    kept = [
        c for c in np.argsort(-sizes, kind="stable")[: n_topics - 1] if sizes[c] >= _SMALLEST_TOPIC
    ]
    topic_of = np.full(len(sizes), len(kept))
    topic_of[kept] = np.arange(len(kept))
    return [part.tolist() for part in np.split(topic_of[clusters], ends[:-1])]
