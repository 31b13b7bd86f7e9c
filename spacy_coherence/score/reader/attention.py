"""Where the reader looks from a pronoun or a definite noun.

A few of its heads of attention look at the antecedent, though they were never shown one.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from .windows import Line, Window

# Each is a layer, counted from the top, and a head in it. Chosen on the development half of PCC.
_OF_PRONOUNS = ((-3, 3), (-2, 2), (-2, 6), (-2, 11), (-1, 1))
_OF_NOUNS = ((-6, 9), (-4, 4), (-3, 6), (-2, 6))
HEADS = (*_OF_PRONOUNS, *_OF_NOUNS)
_LEAST_SHARE = 1e-6

Word = tuple[int, int]  # a sentence, and a word in it


class Look(NamedTuple):
    """The log-share of one word's attention that each word of its window gets.

    `starts` are the places of the sentences in `shares`, and `row` is the word's own sentence.
    """

    row: int
    starts: list[int]
    shares: np.ndarray

    def at(self, distance: int, word: int) -> float:
        """For a word so many sentences back. Out of view, it is NaN."""
        row = self.row - distance
        if not 0 <= row < len(self.starts) - 1 or self.starts[row] + word >= self.starts[row + 1]:
            return np.nan
        return float(self.shares[self.starts[row] + word])


def looks_in(
    lines: Sequence[Line], window: Window, heads: np.ndarray
) -> Iterator[tuple[Word, Look]]:
    """`heads` has the shares of the window's pieces by its pieces, for each of `HEADS`."""
    starts = [0, *accumulate(max(line.words, default=-1) + 1 for line in lines)]
    owns = np.zeros((len(window.pieces), starts[-1]), np.float32)
    for line, mark, start in zip(lines, window.marks, starts, strict=False):
        owns[mark + 1 + np.arange(len(line.words)), start + np.array(line.words, int)] = 1
    for row, line in enumerate(lines):
        pronouns = [word for word, _ in line.pronouns]
        for words, own in zip(
            (pronouns, line.nouns), np.split(heads, [len(_OF_PRONOUNS)]), strict=True
        ):
            for word in words:
                shares = own[:, owns[:, starts[row] + word] > 0].mean(axis=1) @ owns
                mean = np.log(shares + _LEAST_SHARE).mean(axis=0)
                yield (row, word), Look(row, starts, mean.astype(np.float16))
