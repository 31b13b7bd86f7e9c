"""The one exception that the library raises for faults that a user can mend."""


class CoherenceError(ValueError):
    """Bad input, a missing part or an unreadable model. The message names cause and fix."""
