"""What a score means, in words that agree with the number."""

from collections.abc import Mapping

FACTORS = ("order", "belonging", "unity", "variety")
LOW_SCORE = 0.3
HIGH_SCORE = 0.6

_WORDS = {
    "en": {
        "none": "too short to score",
        "high": "reads as one connected text",
        "middling": "shows little for or against being one connected text",
        "low": "does not read as one connected text",
        "order": "its sentences seem to be out of order",
        "belonging": "its sentences seem to have little to do with each other",
        "unity": "it seems to be two texts in a row",
        "variety": "it repeats its sentences",
    },
    "de": {
        "none": "zu kurz für eine Bewertung",
        "high": "liest sich als ein zusammenhängender Text",
        "middling": "wenig spricht für oder gegen einen zusammenhängenden Text",
        "low": "liest sich nicht als ein zusammenhängender Text",
        "order": "die Sätze scheinen nicht in der richtigen Reihenfolge zu stehen",
        "belonging": "die Sätze scheinen wenig miteinander zu tun zu haben",
        "unity": "hier scheinen zwei Texte aufeinander zu folgen",
        "variety": "Sätze wiederholen sich",
    },
}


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
    return _WORDS[language][verdict_code(score, scores)]
