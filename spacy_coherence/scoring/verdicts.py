"""What a score means, in words that agree with the number."""

from collections.abc import Mapping

from ..messages import MESSAGES

FACTORS = ("order", "belonging", "unity", "variety")
LOW_SCORE = 0.3
HIGH_SCORE = 0.6


def verdict_code(score: float | None, scores: Mapping[str, float]) -> str:
    """For a low score the factor to blame, or "low" for weights that have no factors."""
    if score is None:
        return "none"
    if score >= LOW_SCORE:
        return "high" if score >= HIGH_SCORE else "middling"
    factors = [name for name in FACTORS if name in scores]
    # Each of these damages also lowers the factors after it, and the order.
    causes = [name for name in ("variety", "unity", "belonging") if scores.get(name, 1) < LOW_SCORE]
    return causes[0] if causes else min(factors, key=scores.__getitem__, default="low")


def verdict(score: float | None, scores: Mapping[str, float], language: str = "en") -> str:
    return MESSAGES[language].VERDICTS[verdict_code(score, scores)]
