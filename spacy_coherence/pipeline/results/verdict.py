"""A result in one line for its writer, with the place to look at first."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...findings.registry import CHECKS
from ...score.verdicts import verdict_code
from ...support.messages import MESSAGES

_MOST_TITLES = 3
# By cause, the check that would say the same.
_SAME_FAULT = {
    "cut_off": "cut_off",
    "stray": "off_topic",
    "variety": "repetition",
    "unity": "topic_shift",
}


class Verdict(NamedTuple):
    code: str
    message: str
    without_findings: str  # the message without the kinds of findings
    start: int | None = None
    end: int | None = None
    sentence: int | None = None  # the index of the one in that range


def verdict_of(result: Mapping[str, Any], language: str = "en") -> Verdict:
    """`result` is what `Coherence.to_dict()` gives."""
    messages = MESSAGES[language].VERDICTS
    if any(warning["code"] == "wrong_language" for warning in result["warnings"]):
        message = messages["wrong_language"]
        return Verdict("wrong_language", message, message)
    cause = result.get("cause")
    code = cause["code"] if cause else verdict_code(result["score"], result["scores"])
    message = plain = messages[code]
    found = dict.fromkeys(finding["code"] for finding in result.get("findings", ()))
    titles = [
        CHECKS[c].title(language) for c in found if c in CHECKS and c != _SAME_FAULT.get(code)
    ]
    if titles:
        message = messages["also"].format(plain, ", ".join(titles[:_MOST_TITLES]))
    if cause is None:
        return Verdict(code, message, plain)
    row = [sentence["start"] for sentence in result["sentences"]].index(cause["start"])
    return Verdict(code, message, plain, cause["start"], cause["end"], row)
