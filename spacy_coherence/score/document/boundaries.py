"""The evidence that a new section begins between two sentences."""

from collections.abc import Sequence

import numpy as np

from ..head import Columns, Head

_WORDING = ("sides", "wording across", "wording within", "wording's best across")
# The head sees only the wording, and the link network knows which sentences can open a text.
# Rounded from a logistic regression on the development half.
_HEAD_SHARE, _OPENING_SHARE, _OFFSET = 0.7, 0.6, -0.9
# In log-odds. Writers begin a section with a paragraph, and with a heading if they use any.
_AT_A_PARAGRAPH = 1.2
_WITHIN_A_PARAGRAPH = -3.0
_AT_A_HEADING = 12.0
_WITHOUT_ITS_HEADING = -2.0
# A longer one has probably lost its breaks.
_LONGEST_PARAGRAPH = 30


def boundary_odds(head: Head, cuts: Columns, edges: np.ndarray) -> np.ndarray:
    _, _, opens, _ = cuts["opens or closes"].T
    return _HEAD_SHARE * head(boundary_columns(cuts, edges)) + _OPENING_SHARE * opens + _OFFSET


def boundary_columns(cuts: Columns, edges: np.ndarray) -> Columns:
    """`cuts` has the wording at each link, and `edges` a row for each sentence."""
    sides, opening = cuts["sides"], edges[1:] - edges.mean(axis=0)
    # A boundary stands out from the links around it.
    around = np.add.outer(range(len(sides)), (-2, -1, 1, 2))
    rivals = np.column_stack([sides[:, [0, 1, 2, 6, 7]], opening[:, 0]]).take(
        around, 0, mode="clip"
    )
    return {
        **{name: cuts[name] for name in _WORDING},
        "depth": sides - sides.mean(axis=0),
        "rivals": rivals.reshape(len(sides), -1),
        "size of the sides": cuts["size of the sides"][:, 0],
        "substance of the sides": cuts["substance of the sides"],
        "sentence before": edges[:-1] - edges.mean(axis=0),
        "sentence after": opening,
    }


def layout_odds(paragraphs: Sequence[int], has_heading: np.ndarray) -> np.ndarray:
    """What the breaks and headings that are there add to each link's log-odds."""
    is_break = np.diff(paragraphs) != 0
    is_whole = (
        np.bincount(paragraphs)[list(paragraphs[1:])] <= _LONGEST_PARAGRAPH
    ) & is_break.any()
    odds = np.where(is_break, _AT_A_PARAGRAPH, _WITHIN_A_PARAGRAPH * is_whole)
    return np.where(has_heading, _AT_A_HEADING, odds + _WITHOUT_ITS_HEADING * has_heading.any())
