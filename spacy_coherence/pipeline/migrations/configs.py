"""The settings of saved components. The factories import this, so it stays light."""

import warnings
from collections.abc import Mapping
from typing import Any

_REMOVED_CHECKS = ("ambiguous_pronoun", "wrong_connective")


def upgrade_tagger_weights(shipped_weights: bool | str) -> bool | str:
    """`de_trf` once had a tagger of its own."""
    return True if shipped_weights == "de_trf" else shipped_weights


def upgrade_checks(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Any settings of the findings, without the checks that are gone."""
    settings = dict(settings)
    for key in ("select", "ignore"):
        if isinstance(codes := settings.get(key), list | tuple):
            settings[key] = [code for code in codes if code not in _REMOVED_CHECKS]
            for code in sorted({*codes} - {*settings[key]}) if key == "select" else ():
                warnings.warn(f"The check '{code}' is gone. Take it out of `select`.", stacklevel=2)
    return settings
