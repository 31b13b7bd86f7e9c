"""What a score means, and what is to blame for a low one."""

from collections.abc import Mapping

import numpy as np

from .evidence import Assessment

FACTORS = ("order", "belonging", "unity", "variety", "fluency", "arrangement")
# Each of these damages also lowers the factors after it, and the order.
_BY_PRECEDENCE = ("fluency", "variety", "arrangement", "unity", "belonging")
LOW_SCORE = 0.3
HIGH_SCORE = 0.6
# In log-odds. Hardly a shuffled text has a sentence above the first, and a salad has several.
SURELY_STRAY = 2.0
_MAYBE_STRAY = 0.5
# In so short a text, a loose end also lowers the other factors.
_FEW_SENTENCES = 4


def verdict_code(score: float | None, scores: Mapping[str, float]) -> str:
    """For a low score the factor to blame, or "low" for weights that have no factors."""
    if score is None:
        return "none"
    if score >= LOW_SCORE:
        return "high" if score >= HIGH_SCORE else "middling"
    factors = [name for name in FACTORS if name in scores]
    causes = [name for name in _BY_PRECEDENCE if scores.get(name, 1) < LOW_SCORE]
    return causes[0] if causes else min(factors, key=scores.__getitem__, default="low")


def find_cause(assessment: Assessment) -> tuple[str, int] | None:
    """What keeps the score down, and the sentence where that shows most."""
    code, strays = verdict_code(assessment.score, assessment.scores), assessment.strays
    if code == "high" or strays is None or assessment.seams is None:
        return None
    is_damaged = assessment.score < LOW_SCORE * assessment.kept and len(strays) > _FEW_SENTENCES
    if assessment.loose_ends and not is_damaged:
        end = assessment.loose_ends[0]
        if end.code == "cut_off":
            return end.code, end.sentence
        if code != "fluency":  # garbled words only seem to lean on something
            return "leaning", end.sentence
    if code == "arrangement" and assessment.misfits is not None:
        return code, _least_fitting(assessment.misfits)
    if code == "variety":
        return code, assessment.evidence.repetitions[0].sentence
    if code == "fluency" and assessment.fluency is not None:
        return code, int(assessment.fluency.argmin())
    # One stray sentence can lower any of the other factors. Of two, neither is the stray one.
    second, first = np.sort(strays)[-2:]
    if len(strays) > 2 and first > SURELY_STRAY and second < _MAYBE_STRAY:
        return "stray", int(strays.argmax())
    rows = {
        "order": assessment.links.argmin() + 1,
        "belonging": strays.argmax(),
        "unity": assessment.seams.argmax() + 1,
    }
    return (code, int(rows[code])) if code in rows else None


def _least_fitting(misfits: np.ndarray) -> int:
    """The first sentence of the paragraph with the worst links to both of its neighbours."""
    breaks = np.flatnonzero(misfits)
    both = misfits[breaks] + np.append(misfits[breaks[1:]], misfits[breaks[-1]])
    return int(breaks[both.argmax()]) + 1
