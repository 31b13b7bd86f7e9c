"""The results on stored Docs."""

from typing import Any

from ...support.weights import check_format

# What stands for a key that a record lacks. None means that the result does not hold this.
_LACKING = {"boundaries": None, "coverage": None, "cause": None, "findings": None, "messages": "en"}


def upgrade_record(stored: dict[str, Any]) -> dict[str, Any]:
    """A record with today's keys. "format" still tells how it was written."""
    check_format(stored["format"], "The coherence result on this Doc")
    no_further_places = [()] * len(stored.get("findings") or ())
    return _LACKING | {"also": no_further_places, "pointers": ()} | stored
