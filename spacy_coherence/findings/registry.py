"""The checks by code, and the user's choice among them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from unicodedata import normalize

from ..support.errors import CoherenceError
from . import checks
from .check import Check

_OWN = [import_module(f"{checks.__name__}.{m.name}").CHECK for m in iter_modules(checks.__path__)]
CHECKS: dict[str, Check] = {check.code: check for check in _OWN}
_ENDING = re.compile(r"(?:e[mnrs]?|ern|[ns])?")


def register_check(check: Check) -> None:
    """Let every pipeline of this process run the check."""
    if CHECKS.setdefault(check.code, check) != check:
        raise CoherenceError(f"There already is a check '{check.code}'. Choose another code.")


@dataclass(frozen=True)
class Selection:
    """`select` adds checks that are off by default, and `ignore` turns any off."""

    select: Collection[str] = ()
    ignore: Collection[str] = ()
    ignore_words: Collection[str] = ()

    def __post_init__(self) -> None:
        for name, values in vars(self).items():
            if isinstance(values, str):
                raise CoherenceError(f'{name} takes a list, such as ["{values}"].')
        if unknown := {*self.select, *self.ignore} - CHECKS.keys():
            raise CoherenceError(
                f"There is no check '{min(unknown)}'. Choose from: {', '.join(CHECKS)}."
            )

    @property
    def checks(self) -> list[Check]:
        return [
            check
            for code, check in CHECKS.items()
            if (check.is_default or code in self.select) and code not in self.ignore
        ]

    def spares(self, words: str) -> bool:
        """Whether these are words that are never flagged, with or without an ending."""
        words = words.casefold()
        return any(
            words.startswith(entry) and _ENDING.fullmatch(words, len(entry))
            for entry in (normalize("NFC", word).casefold() for word in self.ignore_words)
        )
