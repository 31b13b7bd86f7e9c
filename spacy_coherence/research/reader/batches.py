"""The twins of one step in a row, and what the heads should say of them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from ...score.reader.heads import Judged
from ...score.reader.pieces import Pieces
from ...score.reader.rivals import FORMS
from ...score.reader.windows import Window
from .examples import Sample, Twins


class Row(NamedTuple):
    """Windows end to end, so that no padding is computed. The sentences are counted through."""

    pieces: Any
    positions: Any  # of each piece in its window
    bounds: Any  # of the windows
    marks: Any  # the piece before each sentence
    lengths: Any  # of the sentences
    owners: Any  # each piece's sentence, and one past the last for a window's two ends

    @classmethod
    def of(cls, windows: Sequence[Window]) -> "Row":
        bounds = np.cumsum([0, *(len(window.pieces) for window in windows)], dtype=np.int32)
        own = [start + np.array(w.marks) for start, w in zip(bounds, windows, strict=False)]
        marks = np.concatenate([places[:-1] for places in own])
        lengths = np.concatenate([np.diff(places) for places in own])
        owners = np.full(bounds[-1], len(marks))
        for sentence, (mark, length) in enumerate(zip(marks, lengths, strict=True)):
            owners[mark + 1 : mark + 1 + length] = sentence
        pieces = np.concatenate([window.pieces for window in windows])
        positions = np.concatenate([np.arange(len(window.pieces)) for window in windows])
        return cls(pieces, positions, bounds, marks, lengths, owners)


class Answers(NamedTuple):
    """Places and sentences are those of a `Row`."""

    wanted: Any  # the heads of `Judged` by the sentences: 1, 0, or NaN where it is not known
    signs: Any  # the twins by the sentences: each link's share in the lead of the real one
    links: Any  # each a sentence after its true predecessor, and the same after a false one
    pronouns: Any  # each one's place, and of `FORMS` the one shown and the right one

    @property
    def counts(self) -> dict[str, int]:
        """How often each loss is due."""
        heads = dict(zip(Judged._fields, np.isfinite(self.wanted).sum(1).tolist(), strict=True))
        others = {"twins": self.signs, "twin links": self.links, "forms": self.pronouns}
        return heads | {name: len(rows) for name, rows in others.items()}


Batch = tuple[Row, Answers]


def batch_of(twins: Sequence[Twins], pieces: Pieces) -> Batch:
    samples = [sample for own in twins for sample in (own.real, own.damaged)]
    windows = [pieces.window(sample.lines) for sample in samples]
    row, starts = Row.of(windows), [0, *accumulate(len(sample.rows) for sample in samples)]
    signs = np.zeros((len(twins), starts[-1]), np.float32)
    for i, (start, stop) in enumerate(pairwise(starts)):
        signs[i // 2, start + 1 : stop] = (-1) ** i / (stop - start - 1) ** 0.5
    links = [
        (starts[2 * i] + real, starts[2 * i + 1] + damaged)
        for i, own in enumerate(twins)
        for real, damaged in _broken_links(own)
    ]
    pronouns = [
        (row.bounds[2 * i] + place, *map(FORMS.index, forms))
        for i, own in enumerate(twins)
        for place, forms in zip(windows[2 * i].pronouns, own.forms, strict=False)
    ]
    wanted = np.hstack([_wanted(sample) for sample in samples], dtype=np.float32)
    places = np.array(links, int).reshape(-1, 2), np.array(pronouns, int).reshape(-1, 3)
    return row, Answers(wanted, signs, *places)


def _broken_links(twins: Twins) -> Iterator[tuple[int, int]]:
    """What a sentence is about cancels out between its two links, so which is the better one is
    learned long before the chance of a single link."""
    for place, (before, row) in enumerate(pairwise(twins.damaged.rows), 1):
        if row is not None and row in twins.real.rows[1:] and before != row - 1:
            yield twins.real.rows.index(row), place


def _wanted(sample: Sample) -> np.ndarray:
    document, rows = sample.document, np.array(sample.rows, float)
    steps = np.diff(rows, prepend=np.nan)
    follows, is_first = steps == 1, np.arange(len(rows)) == 0
    sections = np.array([row in document.headings for row in sample.rows])
    paragraphs = np.array([row in document.paragraph_starts for row in sample.rows])
    wanted = Judged(follows, steps > 0, paragraphs, sections, rows == 0)
    is_known = Judged(
        follows=~is_first,
        later=~follows & ~np.isnan(steps),
        # Some sources lost their paragraphs, and some kinds of text have no headings.
        paragraph=follows & (len(document.paragraph_starts) > 1),
        section=follows & (len(document.headings) > 1),
        # A later section's first sentence may or may not be able to stand alone.
        opens=is_first & ((rows == 0) | ~sections),
    )
    return np.where(is_known, wanted, np.nan)
