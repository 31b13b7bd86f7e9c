"""The evidence on the order of a text's paragraphs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..head import Columns, Head
from ..models.topic import TopicLexicon
from .edges import edge_cues

_YEAR = re.compile(r"(?<![\d(] )(?<![\d(])\b(?:1\d|20)\d\d\b(?! ?[)\]])")


class Paragraphs(NamedTuple):
    """What is known of some paragraphs, whatever their order."""

    wholes: np.ndarray  # two kinds of cosines, for each pair
    pairs: Columns  # a row for each pair, the first of which changes slowest
    opening: np.ndarray  # the edges of each one's first sentence
    closing: np.ndarray
    later: np.ndarray  # for each pair: 1 if the second names later years, -1 if earlier ones

    @classmethod
    def read(
        cls, paragraphs: Sequence[Sequence[str]], topics: TopicLexicon, edges: np.ndarray
    ) -> "Paragraphs":
        n, texts = len(paragraphs), list(map(" ".join, paragraphs))
        ends = [paragraph[place] for place in (0, -1) for paragraph in paragraphs]
        found = topics.read([*texts, *ends])
        cosines = np.array([np.sqrt(found.gram_cosines), found.vector_cosines])
        whole, first, last = (slice(part * n, part * n + n) for part in range(3))
        views = (whole, whole), (last, first), (whole, first), (last, whole), (first, whole)
        near = np.array([_centred(matrix[a, b]) for a, b in views for matrix in cosines])
        years = np.array(
            [np.median([*map(int, _YEAR.findall(text))] or np.nan) for text in texts]  # type: ignore
        )
        gaps = years - years[:, None]
        later = np.nan_to_num(np.sign(gaps))
        opening, closing = np.split(edge_cues(ends) @ edges, 2)
        substance = np.log1p(found.weight[whole])
        pairs = {
            "nearness": near.reshape(len(near), -1).T,
            "rank": np.log1p([_ranks(near[0]), _ranks(near[0]).T]).reshape(2, -1).T - np.log(n),
            "years": np.c_[later.ravel(), np.nan_to_num(1 / (2 + abs(gaps))).ravel()],
            "before": np.repeat(np.c_[closing - closing.mean(axis=0), substance], n, axis=0),
            "after": np.tile(np.c_[opening - opening.mean(axis=0), substance], (n, 1)),
        }
        return cls(cosines[:, whole, whole], pairs, opening, closing, later)

    def follows(self, head: Head) -> np.ndarray:
        """The log-odds for each paragraph after each other one, against chance."""
        return head(self.pairs).reshape(self.later.shape)


def arrangement_columns(
    paragraphs: Paragraphs, follows: np.ndarray, order: np.ndarray, counts: np.ndarray
) -> Columns:
    """One row for this order. `counts` tells for each step whether it is judged."""
    n, steps = len(order), counts.sum()
    is_pair = ~np.eye(n, dtype=bool)
    follows, later = (matrix[np.ix_(order, order)] for matrix in (follows, paragraphs.later))
    mean, spread = follows[is_pair].mean(), follows[is_pair].std() + 1e-3
    lead = follows.diagonal(1)[counts].mean() - mean
    best = np.where(is_pair, follows, -np.inf).max(axis=1).mean() - mean
    both = follows + follows.T
    beyond = [both.diagonal(gap).mean() / 2 - mean for gap in (2, 3)]
    backwards = (follows - follows.T).diagonal(1)[counts].mean()
    opening, closing = paragraphs.opening[order], paragraphs.closing[order]
    cosines = paragraphs.wholes[:, is_pair]
    evidence = np.array([lead, lead / spread, *beyond, backwards])
    columns = {
        "lead": np.r_[evidence * np.sqrt(steps), lead * steps],
        # A newsletter has no good order at all, whereas a shuffled text has a much better one.
        "room": [best, spread, *cosines.mean(axis=1), *cosines.std(axis=1), np.log(steps)],
        "ends": np.r_[opening[0] - opening.mean(axis=0), closing[-1] - closing.mean(axis=0)],
        "years": [np.triu(later).sum() / (abs(later).sum() + 8) ** 0.75, abs(later).mean()],
    }
    return {name: np.array([row]) for name, row in columns.items()}


def _centred(cosines: np.ndarray) -> np.ndarray:
    """Without what makes a paragraph like all others, and in units of the spread."""
    is_pair = 1 - np.eye(len(cosines))
    rows, columns = ((cosines * is_pair).sum(axis) / (len(cosines) - 1) for axis in (1, 0))
    centred = (cosines - rows[:, None] - columns + rows.mean()) * is_pair
    return centred / (centred.std() + 0.01)


def _ranks(nearness: np.ndarray) -> np.ndarray:
    return (np.eye(len(nearness)) * 100 - nearness).argsort(kind="stable").argsort()
