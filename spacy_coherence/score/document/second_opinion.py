"""What the reader of `de_trf` adds to the default's log-odds.

Its heads are calibrated, so a few round shares serve for any run of its training.
"""

import numpy as np

from ..reader.reader import Reading

# Each of the two sees part of what the other does.
_DEFAULT_SHARE, _SECTION_SHARE, _PARAGRAPH_SHARE, _BOUNDARY_OFFSET = 0.4, 0.6, 0.4, 0.4
# That a section begins: midway between a paragraph in its own place, and in a random one.
_NEUTRAL_STEP = -2.2
_STEP_SHARE = 0.4
_OPENS_NO_TEXT = -2.7


def boundary_odds(default: np.ndarray, reading: Reading) -> np.ndarray:
    heads = _SECTION_SHARE * reading.section + _PARAGRAPH_SHARE * reading.paragraph
    return _DEFAULT_SHARE * default + heads + _BOUNDARY_OFFSET


def step_odds(reading: Reading, links: np.ndarray) -> np.ndarray:
    """For each of these links, that the paragraph which begins there is the right one.

    A wrong one reads like a new section, whereas `follows` does not tell the two apart.
    """
    return _STEP_SHARE * (_NEUTRAL_STEP - reading.section[links])


def opens_no_text(reading: Reading) -> bool:
    return reading.opens < _OPENS_NO_TEXT
