"""What the reader of `de_trf` adds to the default's log-odds.

The shares are rounded from logistic regressions on the development half.
"""

import numpy as np

from ..evidence import LooseEnd
from ..reader.reader import Reading

# Each of the two sees part of what the other does.
_DEFAULT_SHARE, _SECTION_SHARE, _PARAGRAPH_SHARE, _BOUNDARY_OFFSET = 0.24, 0.67, 0.17, 0.05
# Below these log-odds, a first sentence can open no text, and a later one follows a gap.
_OPENS_NO_TEXT, _AFTER_A_GAP = -4.0, -0.6


def boundary_odds(default: np.ndarray, reading: Reading) -> np.ndarray:
    heads = _SECTION_SHARE * reading.section + _PARAGRAPH_SHARE * reading.paragraph
    return _DEFAULT_SHARE * default + heads + _BOUNDARY_OFFSET


def confirms(reading: Reading, end: LooseEnd) -> bool:
    """The reader gives no place, but says whether the sentence of a word leans on what is gone."""
    if end.sentence:
        return end.is_sure or reading.follows[end.sentence - 1] < _AFTER_A_GAP
    return reading.opens < (0 if end.is_sure else _OPENS_NO_TEXT)
