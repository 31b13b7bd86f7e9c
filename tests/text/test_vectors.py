from types import SimpleNamespace

import numpy as np

from spacy_coherence.text.vectors import WordVectors


class DeviceArray:
    """Like CuPy's, it gives its values only when it is asked to."""

    def __init__(self, values):
        self._values, self.shape = values, values.shape

    def get(self):
        return self._values

    def __getitem__(self, rows):
        return DeviceArray(self._values[rows])

    def __array__(self, *_, **__):
        raise TypeError("Implicit conversion to a NumPy array is not allowed.")


def test_vectors_that_lie_on_a_gpu_give_the_same_table(nlp, monkeypatch):
    monkeypatch.setattr("thinc.util.has_cupy", True)
    monkeypatch.setattr("thinc.util.cupy", SimpleNamespace(ndarray=DeviceArray))
    own = nlp.vocab.vectors
    moved = SimpleNamespace(
        vectors=SimpleNamespace(data=DeviceArray(own.data), shape=own.shape, key2row=own.key2row),
        get_vector=lambda word: DeviceArray(nlp.vocab.get_vector(word)),
    )
    expected, found = WordVectors.fit(nlp.vocab), WordVectors.fit(moved)
    rows = [found.row(word) for word in ("Werft", "Ministerin")]
    assert found[rows].any() and np.array_equal(found[rows], expected[rows])
