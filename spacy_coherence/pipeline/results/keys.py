"""Where results and the values of extensions lie in `doc.user_data`."""

from typing import Any

from spacy.tokens import Doc

from ...support.errors import CoherenceError


def result_key(extension: str) -> str:
    """Where in `doc.user_data` the result behind `Doc._.<extension>` is stored."""
    return f"spacy_coherence.result.{extension}"


def find_record(doc: Doc) -> dict[str, Any] | None:
    """The stored result, whatever its extension is called."""
    if result_key("coherence") in doc.user_data:
        return doc.user_data[result_key("coherence")]
    keys = (key for key in doc.user_data if isinstance(key, str) and key.startswith(result_key("")))
    return next((doc.user_data[key] for key in keys), None)


def values_of(doc: Doc) -> dict[Any, Any]:
    """spaCy's stubs deny the tuple keys under which it keeps the values of extensions."""
    return doc.user_data


def taken(attribute: str, component: str) -> CoherenceError:
    return CoherenceError(
        f"Another package, such as TextDescriptives, also uses {attribute}. Give ours another "
        f"name: nlp.add_pipe('{component}', config={{'extension': 'NAME'}}), or "
        f"spacy_coherence.load(config={{'{component}': {{'extension': 'NAME'}}}})."
    )
