"""The checks that run, by code."""

from ..support.errors import CoherenceError
from .check import Check
from .checks import (
    ambiguous_pronoun,
    no_antecedent,
    not_introduced,
    off_topic,
    repetition,
    tense_shift,
    topic_shift,
    wrong_connective,
    wrong_pronoun,
)

_OWN = (
    wrong_pronoun,
    no_antecedent,
    ambiguous_pronoun,
    not_introduced,
    wrong_connective,
    tense_shift,
    repetition,
    off_topic,
    topic_shift,
)
CHECKS: dict[str, Check] = {module.CHECK.code: module.CHECK for module in _OWN}


def register_check(check: Check) -> None:
    """Let every pipeline of this process run the check."""
    if CHECKS.setdefault(check.code, check) != check:
        raise CoherenceError(f"There already is a check '{check.code}'. Choose another code.")
