"""Where a result lies in `doc.user_data`."""

from typing import Any

from spacy.tokens import Doc


def result_key(extension: str) -> str:
    """Where in `doc.user_data` the result behind `Doc._.<extension>` is stored."""
    return f"spacy_coherence.result.{extension}"


def find_record(doc: Doc) -> dict[str, Any] | None:
    """The stored result, whatever its extension is called."""
    if result_key("coherence") in doc.user_data:
        return doc.user_data[result_key("coherence")]
    keys = (key for key in doc.user_data if isinstance(key, str) and key.startswith(result_key("")))
    return next((doc.user_data[key] for key in keys), None)
