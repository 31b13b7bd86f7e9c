"""Measures of cohesion that need no training, with the rarities in the given texts."""

from collections.abc import Iterable, Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from spacy.language import Language
from thinc.api import to_numpy

COSINE, NGRAMS, ALL_PAIRS = "cosine", "n-grams", "n-grams, all pairs"
_DIGITS = 9  # so that a text and its reversal tie, whatever the order of summing


class Baselines:
    """The cosine of mean word vectors, where `nlp` has any, and of tf-idf character 5-grams."""

    def __init__(self, nlp: Language, texts: Iterable[Iterable[str]]) -> None:
        self._nlp = nlp
        self._tf_idf = TfidfVectorizer(analyzer="char_wb", ngram_range=(5, 5))
        self._tf_idf.fit(sorted({sentence for text in texts for sentence in text}))
        self._vectors: dict[str, np.ndarray] = {}

    def similarities(self, text: Sequence[str]) -> dict[str, np.ndarray]:
        """By baseline, those of each pair of the text's sentences."""
        found = {}
        if self._nlp.vocab.vectors.size:
            for sentence in set(text) - self._vectors.keys():
                self._vectors[sentence] = to_numpy(self._nlp.make_doc(sentence).vector)
            vectors = normalize(np.array([self._vectors[sentence] for sentence in text], float))
            found[COSINE] = vectors @ vectors.T
        ngrams = self._tf_idf.transform(text)
        return found | {NGRAMS: (ngrams @ ngrams.T).toarray()}

    def scores(self, texts: Sequence[Sequence[str]]) -> dict[str, np.ndarray]:
        """By baseline, each text's mean similarity of neighbours, or of all its pairs."""
        found: dict[str, list[float]] = {}
        for text in texts:
            pairs = self.similarities(text)
            means = {name: np.diagonal(matrix, 1).mean() for name, matrix in pairs.items()}
            means[ALL_PAIRS] = pairs[NGRAMS][np.triu_indices(len(text), 1)].mean()
            for name, mean in means.items():
                found.setdefault(name, []).append(mean)
        return {name: np.round(means, _DIGITS) for name, means in found.items()}

    def orders(self, bag: Sequence[str]) -> dict[str, list[int]]:
        """By baseline: from the first sentence on, always the most similar one that is left."""
        found = {}
        for name, matrix in self.similarities(bag).items():
            order, left = [0], list(range(1, len(bag)))
            while left:
                order.append(left.pop(int(matrix[order[-1], left].argmax())))
            found[name] = order
        return found
