"""The one exception that the library raises for faults that a user can mend."""

from collections.abc import Sequence


class CoherenceError(ValueError):
    """Bad input, a missing part or an unreadable model. The message names cause and fix."""


class Refusal(CoherenceError):
    """A file that is not read or saved. By its `code`, a page can say why in its own language.

    `ranges` are the places of an edited text that its file cannot take.
    """

    def __init__(self, code: str, message: str, ranges: Sequence[tuple[int, int]] = ()) -> None:
        super().__init__(code, message)
        self.code, self._message, self.ranges = code, message, ranges

    def __str__(self) -> str:
        return self._message
