"""Learning what carries a topic: the rarity of parts of words, and a table of topic vectors."""

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import numpy as np
from scipy import sparse
from scipy.special import softmax
from spacy.vocab import Vocab
from thinc.api import Adam, Dropout, Linear, Model, NumpyOps, Relu, add, chain

from ..score.models.topic import GRAM_BUCKETS, WIDTH, TopicTable, find_grams, words_of
from ..support.progress import progress
from ..support.weights import halve_precision, seeded

# Its name, which passages of one document share, and its sentences.
NamedText = tuple[str, Sequence[str]]

_WORDS = 170_000
_CODES = 24
_BATCH = 192
_SHARPNESS = 12.0
_LEAST_COUNT = 2


def count_gram_rarity(texts: Iterable[Sequence[str]]) -> np.ndarray:
    """Inverse document frequencies from 0 to 15, by hashed n-gram."""
    counts, total = np.zeros(GRAM_BUCKETS), _LEAST_COUNT + 1
    for sentences in texts:
        counts[find_grams([words_of(" ".join(sentences))])[0]] += 1
        total += 1
    rarity = np.log(total / np.maximum(counts, _LEAST_COUNT)) / np.log(total / _LEAST_COUNT)
    return np.rint(15 * rarity).astype(np.uint8)


def train_table(
    vocab: Vocab, sources: Mapping[str, Sequence[NamedText]], steps: int = 1500
) -> TopicTable:
    """Map `vocab`'s vectors so that a sentence is nearer to its own text than to the others of
    its source. The map carries over to words that the texts lack."""
    words, inputs = _common_words(vocab)
    spelled = np.frombuffer(" ".join(words).encode(), np.uint8)
    lookup = TopicTable({"words": spelled})
    counted = [
        [
            (name, [np.unique(np.array(lookup.rows(words_of(s)), np.int32)) for s in text])
            for name, text in texts
            if len(text) > 1
        ]
        for texts in sources.values()
    ]
    with seeded():
        network = _fit_map(inputs, counted, steps)
    vectors = np.vstack([network.predict(part) for part in np.array_split(inputs, 20)])
    return TopicTable({"words": spelled, **_quantised(vectors * inputs[:, -1:])})


def _common_words(vocab: Vocab) -> tuple[list[str], np.ndarray]:
    """In alphabetical order. The last column is how rare a word is, judged by its row."""
    rows: dict[str, int] = {}
    for key, row in sorted(vocab.vectors.key2row.items(), key=lambda item: item[1]):
        if (word := vocab.strings[key]).isalpha() and words_of(word) == [word.casefold()]:
            rows.setdefault(word.casefold(), row)
    words = sorted(islice(rows, _WORDS))
    places = np.array([rows[word] for word in words])
    vectors = np.asarray(vocab.vectors.data)[places]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    vectors -= vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(vectors[::5].T))
    whitened = vectors @ (axes / np.sqrt(variances + variances.mean() * 0.1)).astype(np.float32)
    return words, np.c_[whitened, (np.log1p(places / 20) / 6).astype(np.float32)]


def _fit_map(
    inputs: np.ndarray, sources: Sequence[Sequence[tuple[str, list[np.ndarray]]]], steps: int
) -> Model:
    hidden = chain(Relu(384, inputs.shape[1]), Dropout(0.2), Linear(WIDTH, 384))
    network = chain(Dropout(0.1), add(Linear(WIDTH, inputs.shape[1]), hidden))
    for node in network.walk():
        node.ops = NumpyOps(use_blis=False)
    network.initialize(X=inputs[:1])
    optimizer = Adam(L2=0.05, L2_is_weight_decay=True, use_averages=False)
    rng = random.Random(0)
    for step in progress(range(steps), "topic vectors"):
        [source] = rng.choices(sources, [len(texts) ** 0.8 for texts in sources])
        names, texts = zip(*rng.sample(source, min(_BATCH, len(source))), strict=True)
        used, counts = _excerpts(texts, rng)
        vectors, backprop = network.begin_update(inputs[used])
        counts = counts * inputs[used, -1]
        backprop(counts.T @ _contrast_gradient(counts @ vectors, np.array(names)))
        optimizer.learn_rate = 0.003 * min((step + 1) / 30, 1 - step / steps)
        network.finish_update(optimizer)
    return network


def _excerpts(
    texts: Sequence[list[np.ndarray]], rng: random.Random
) -> tuple[np.ndarray, sparse.csr_array]:
    """For each text, a sentence, and then a few others. Columns are the rows that they use."""
    rows = []
    for text in texts:
        first, *others = rng.sample(text, min(rng.randint(2, 4), len(text)))
        rest = np.concatenate(others)
        # The n-grams find equal words, so these vectors should find related ones.
        rows += [first, rest[(rest[:, None] != first).all(axis=1)] if rng.random() < 0.7 else rest]
    used, columns = np.unique(np.concatenate(rows), return_inverse=True)
    bounds = np.cumsum([0, *map(len, rows)])
    return used, sparse.csr_array((np.ones(len(columns), np.float32), columns, bounds))


def _contrast_gradient(sums: np.ndarray, names: np.ndarray) -> np.ndarray:
    """Each even row should pick the next among the odd rows of other documents, and back."""
    norms = np.linalg.norm(sums, axis=1, keepdims=True) + 1e-3
    units = sums / norms
    own = np.eye(len(names), dtype=np.float32)
    logits = _SHARPNESS * units[::2] @ units[1::2].T - 100 * ((names[:, None] == names) - own)
    d_logits = (softmax(logits, axis=0) + softmax(logits, axis=1) - 2 * own) / len(names)
    d_units = np.empty_like(units)
    d_units[::2], d_units[1::2] = d_logits @ units[1::2], d_logits.T @ units[::2]
    return (d_units - units * (d_units * units).sum(axis=1, keepdims=True)) / norms


def _quantised(vectors: np.ndarray) -> dict[str, np.ndarray]:
    from sklearn.cluster import KMeans

    lengths = np.linalg.norm(vectors, axis=1)
    parts = np.hsplit(vectors / (lengths[:, None] + 1e-9), _CODES)
    sample = slice(None, None, len(vectors) // 12_000 + 1)
    fits = [KMeans(256, init="random", n_init=1, max_iter=15, random_state=0) for _ in parts]
    codes = [fit.fit(part[sample]).predict(part) for fit, part in zip(fits, parts, strict=True)]
    return {
        "codebooks": halve_precision(np.array([fit.cluster_centers_ for fit in fits])),
        "codes": np.stack(codes, axis=1).astype(np.uint8),
        "lengths": np.rint(32 * lengths / np.median(lengths)).clip(0, 255).astype(np.uint8),
    }
