"""The one exception that the library raises for faults that a user can mend."""


class CoherenceError(ValueError):
    """Bad input, a missing part or an unreadable model. The message names cause and fix."""


class Refusal(CoherenceError):
    """A file that is not read. By its `code`, a page can say why in its own language."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self._message = code, message

    def __str__(self) -> str:
        return self._message
