"""The checks that run, by code."""

from ..errors import CoherenceError
from .check import Check

CHECKS: dict[str, Check] = {}


def register_check(check: Check) -> None:
    """Let every pipeline of this process run the check."""
    if CHECKS.setdefault(check.code, check) != check:
        raise CoherenceError(f"There already is a check '{check.code}'. Choose another code.")
