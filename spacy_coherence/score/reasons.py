"""Why a link is weak, in a writer's words. A reason states only what was checked."""

from ..support.messages import MESSAGES
from .calibration import Calibration
from .evidence import Assessment, Fault
from .models.utterance import Discourse
from .verdicts import find_cause

WEAK_LINK = 0.3
_MOST_REASONS = 3
# These are faults in themselves, so they are named even where the link is not weak.
_ALWAYS_NAMED = ("no_antecedent", "repetition")

Reason = tuple[Fault, str]


def explain(
    utterances: Discourse, assessment: Assessment, calibration: Calibration, language: str = "en"
) -> list[list[Reason]]:
    """For each link, its reasons with their messages."""
    evidence, messages = assessment.evidence, MESSAGES[language].REASONS
    contributions = calibration.contributions(evidence)
    faults = {(fault.code, fault.sentence): fault for fault in reversed(evidence.faults)}
    explained, (cause, stray) = [], find_cause(assessment) or ("", 0)
    for link, score in enumerate(assessment.links):
        costly = [name for name, values in contributions.items() if values[link] < 0]
        if score >= WEAK_LINK:
            costly = [name for name in costly if name in _ALWAYS_NAMED]
        # What can be pointed at in the text comes first: it is the easiest to act on.
        found = [faults[name, link + 1] for name in costly if (name, link + 1) in faults]
        reasons = [(fault, _words(utterances, fault)) for fault in found]
        if score < WEAK_LINK and not reasons:
            # The models cannot say why they rate a step low: their guesses were mostly false.
            is_stray = cause == "stray" and stray in (link, link + 1)
            code, row = ("off_topic", stray) if is_stray else ("poor_continuation", link + 1)
            fault = Fault(code, row, 0, len(utterances[row].sentence))
            reasons.append((fault, _words(utterances, fault)))
        explained.append(
            [(f, messages[f.code].format(quote)) for f, quote in reasons[:_MOST_REASONS]]
        )
    return explained


def _words(utterances: Discourse, fault: Fault) -> str:
    words = [
        word
        for word in utterances[fault.sentence].sentence.words[fault.start : fault.end]
        if word[0].isalnum()
    ]
    return opening(words)


def opening(words: list[str], most: int = 5) -> str:
    """How a message quotes a stretch of text."""
    return " ".join(words[:most]) + " …" * (len(words) > most)
