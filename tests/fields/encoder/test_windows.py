from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from spacy_coherence.fields.encoder.windows import batches_by_length, windows

SIZES = st.lists(st.integers(0, 30), min_size=1, max_size=60)


@given(SIZES, st.integers(1, 40))
def test_windows_cover_any_sentence_and_fit(sizes, capacity):
    found = windows(sizes, capacity)
    assert {index for window in found for index in window} == set(range(len(sizes)))
    assert all(len(window) == 1 or sum(sizes[i] for i in window) <= capacity for window in found)
    assert all(a.start < b.start for a, b in pairwise(found))
    assert len(found) == 1 or sum(sizes) > capacity


def test_windows_overlap():
    assert windows([1] * 20, 8) == [range(0, 8), range(6, 14), range(12, 20)]


@given(SIZES, st.integers(1, 100), st.integers(0, 20))
def test_batches_hold_any_lengths_once_and_within_bounds(lengths, size, padding):
    batches = list(batches_by_length(lengths, size, padding))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    for batch in batches:
        own = [lengths[index] for index in batch]
        assert len(own) == 1 or max(own) * len(own) <= min(size, sum(own) + padding)
