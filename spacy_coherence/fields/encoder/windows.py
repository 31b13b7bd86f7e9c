"""Cutting sentences to what a transformer takes, and batching them with little padding."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate


def windows(sizes: Sequence[int], capacity: int) -> list[range]:
    """Ranges of words, of `sizes` pieces each, that cover all and overlap by about a quarter."""
    offsets = [0, *accumulate(sizes)]
    found: list[range] = []
    start = 0
    while not found or found[-1].stop < len(sizes):
        stop = max(bisect_right(offsets, offsets[start] + capacity) - 1, start + 1)
        found.append(range(start, stop))
        start = min(max(bisect_left(offsets, offsets[stop] - capacity // 4), start + 1), stop)
    return found


def batches_by_length(lengths: Sequence[int], size: int, padding: int) -> Iterator[list[int]]:
    """Indices, shortest first. A padded batch has up to `size` pieces, of which `padding` idle."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        idle = sum(lengths[index] - lengths[member] for member in batch)
        if batch and (lengths[index] * (len(batch) + 1) > size or idle > padding):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
