"""From the checks' suspects to findings."""

from ..errors import CoherenceError
from ..weights import State
from .analysed import AnalysedText
from .check import Finding
from .messages import LANGUAGES
from .proofreader import Proofreader
from .registry import CHECKS

WEIGHTS = "findings.zip"
MIN_CONFIDENCE = 0.5


def check_settings(messages: str, min_confidence: float) -> None:
    if messages not in LANGUAGES:
        raise CoherenceError(
            f"There are no messages in {messages!r}. Choose from: {', '.join(LANGUAGES)}."
        )
    if not 0 <= min_confidence <= 1:
        raise CoherenceError(f"min_confidence must be from 0 to 1, not {min_confidence}.")


class Checker:
    """All that the checks have learned."""

    def __init__(self, scales: State) -> None:
        self.scales = scales

    def find(
        self,
        text: AnalysedText,
        *,
        messages: str = "en",
        min_confidence: float = MIN_CONFIDENCE,
        proofreader: Proofreader | None = None,
    ) -> list[Finding]:
        """In text order, one for each fault."""
        findings = [
            Finding(
                code,
                check.messages[messages][suspect.wording],
                suspect.place,
                suspect.related,
                suspect.confidence,
                [fix.replacement for fix in suspect.fixes],
            )
            for code, check in CHECKS.items()
            for suspect in check.suspects(text)
            if suspect.confidence >= min_confidence
        ]
        return sorted(findings, key=lambda finding: finding.place)

    def to_state(self) -> State:
        return {"scales": self.scales}

    @classmethod
    def from_state(cls, state: State) -> "Checker":
        return cls(state["scales"])
