"""The one exception that the library raises for faults that a user can mend."""


class CoherenceError(ValueError):
    """Bad input, a missing part or an unreadable model. The message names cause and fix."""


def missing_extra(feature: str, extra: str) -> CoherenceError:
    return CoherenceError(
        f"{feature} needs the extra '{extra}'. In a clone of spacy-coherence, run: "
        f'pip install ".[{extra}]"'
    )
