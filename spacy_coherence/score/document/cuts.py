"""The best places to cut a text into segments."""

import re
from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from ...support.errors import CoherenceError
from ...text.lines import Range
from ...text.tidy import Tidied
from ...text.titles import Title

# Where a section is likelier than this to begin, a cut pays by itself.
_LIKELY = 0.2
_CERTAIN = 0.999
# What a cut costs, in log-odds.
_AT_A_TITLE = -12.0
_BESIDE_A_BETTER_CUT = 2.0  # times the chance of that
_PARTING_A_REFERENCE = 1.5
_BESIDE_OTHER_BLOCKS = 3.0
_AT_A_LINE = 10.0
_IN_A_PARAGRAPH_THAT_FITS = 25.0
_AFTER_A_TITLE = 40.0
_AT_A_WORD = 60.0
_IN_A_WORD = 90.0
_A_SCRAP = 1.5  # for a segment of next to nothing, and less up to a third of the limit

# Up to the last empty line, or else the last line break, or else the last space.
_GAPS = [re.compile(rf"(?s).*{end}\s*") for end in (r"\n[ \t\r]*\n", r"[\r\n]", r"\s")]


class Limit(NamedTuple):
    """What lies between the tokens i and j has the size `reached[j] - left[i]`."""

    most: int
    left: np.ndarray
    reached: np.ndarray

    def share(self, start: int | np.ndarray, end: int | np.ndarray) -> np.ndarray:
        return (self.reached[end] - self.left[start]) / self.most


class Cutter:
    """Cuts are numbers of tokens. `offsets` has where each token starts, and the text's length.

    `bound` numbers the sentences that need the one before them.
    """

    def __init__(
        self,
        tidied: Tidied,
        titles: Sequence[Title],
        offsets: np.ndarray,
        sentences: Sequence[Range],
        boundaries: Sequence[float],
        bound: Collection[int],
    ) -> None:
        self._text, self._offsets, self._sentences = tidied.original, offsets, sentences
        self._costs: dict[int, float] = {}
        for row, chance in enumerate(boundaries, 1):
            # A link is that sure because of a title in it, and the cut belongs before that.
            cost = (
                _BESIDE_OTHER_BLOCKS if chance > _CERTAIN else logit(_LIKELY) - logit(chance + 1e-9)
            )
            cut = self._before(sentences[row][0], sentences[row - 1][1])
            rival = max(boundaries[max(row - 2, 0) : row + 1])
            cost += _BESIDE_A_BETTER_CUT * rival * (rival > chance)
            self._costs[cut] = cost + _PARTING_A_REFERENCE * (row in bound)
        blocks = sorted([*tidied.blocks, *tidied.layout.unscored], key=lambda block: block.start)
        titled = {title.block.start for title in titles}
        self._edges = [0]
        for before, block in pairwise(blocks):
            if not self._is_in_sentence(block.start):
                self._edges.append(cut := self._before(block.start, before.end))
                self._costs.setdefault(cut, _BESIDE_OTHER_BLOCKS)
                if titled & {before.start, block.start}:
                    self._costs[cut] = _AFTER_A_TITLE if before.start in titled else _AT_A_TITLE
        self._edges.append(len(offsets) - 1)
        self._costs.pop(0, None)

    def cuts(self, count: int | None, limits: Sequence[Limit]) -> list[int]:
        """With the text's start and end. Together they cost least."""
        end = self._edges[-1]
        if limits := [limit for limit in limits if limit.share(0, end) > 1]:
            return _cheapest(self._costs_under(limits) | {0: 0, end: 0}, count, limits)
        if count is None:
            return [0, *sorted(cut for cut, cost in self._costs.items() if cost < 0), end]
        if count > len(self._costs) + 1:
            raise CoherenceError(
                f"The text cannot be cut into {count} segments, only into {len(self._costs) + 1}."
            )
        return [0, *sorted(sorted(self._costs, key=self._costs.__getitem__)[: count - 1]), end]

    def _costs_under(self, limits: Sequence[Limit]) -> dict[int, float]:
        """What is too long is opened up, but for a sentence."""

        def fits(start: int, end: int) -> bool:
            return all(limit.share(start, end) <= 1 for limit in limits)

        costs = dict(self._costs)
        for start, end in pairwise(self._edges):
            if fits(start, end):
                for cut in costs.keys() & range(start + 1, end):
                    costs[cut] += _IN_A_PARAGRAPH_THAT_FITS
        for start, end in pairwise([0, *sorted(costs), self._edges[-1]]):
            for cut in () if fits(start, end) else range(start + 1, end):
                before, offset = self._offsets[cut - 1 : cut + 1]
                if not (self._is_in_sentence(offset) or self._text[offset].isspace()):
                    last = self._text[before:offset]
                    cost = _AT_A_WORD if last[-1].isspace() else _IN_A_WORD
                    costs[cut] = _AT_A_LINE if "\n" in last or "\r" in last else cost
        return costs

    def _is_in_sentence(self, offset: int) -> bool:
        row = bisect_left(self._sentences, offset, key=lambda sentence: sentence[0])
        return row > 0 and offset < self._sentences[row - 1][1]

    def _before(self, start: int, previous_end: int) -> int:
        """The cut that leaves what begins at `start` the markup that opens it."""
        gap = self._text[previous_end:start]
        mark = next(filter(None, (pattern.match(gap) for pattern in _GAPS)), None)
        offset = previous_end + mark.end() if mark else start
        return int(self._offsets.searchsorted(offset, "right")) - 1


def _cheapest(costs: Mapping[int, float], count: int | None, limits: Sequence[Limit]) -> list[int]:
    """`best[j, k]` is the least cost of k segments up to cut j. Without a count, k stays 0."""
    cuts, step = np.array(sorted(costs)), int(count is not None)
    width = min(count or 0, len(cuts)) + 1
    best, origins = np.full((len(cuts), width), np.inf), np.zeros((len(cuts), width), np.int32)
    best[0, 0] = 0
    firsts = np.max([m.left[cuts].searchsorted(m.reached[cuts] - m.most) for m in limits], axis=0)
    for j in range(1, len(cuts)):
        first = min(firsts[j], j - 1)
        shares = np.max([limit.share(cuts[first:j], cuts[j]) for limit in limits], axis=0)
        totals = best[first:j, : width - step] + _A_SCRAP * (1 - 3 * shares[:, None]).clip(0)
        best[j, step:] = totals.min(axis=0) + costs[cuts[j]]
        origins[j, step:] = first + totals.argmin(axis=0)
    if np.isinf(best[-1, -1]):
        raise CoherenceError(
            f"The text cannot be cut into {count} segments of that size. Give only one of the two."
        )
    path = [len(cuts) - 1]
    while path[-1]:
        path.append(origins[path[-1], width - 1 - step * (len(path) - 1)])
    return cuts[path[::-1]].tolist()
