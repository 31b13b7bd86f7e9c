"""What components hand over on a Doc, and what is kept there to be computed only once."""

from typing import Any

from spacy.tokens import Doc


class _Notes(dict[str, Any]):
    pass


def notes_on(doc: Doc) -> dict[str, Any]:
    """They last as long as this Doc, and are never saved, copied or sent to another process.

    So the Doc's memory pool owns them. spaCy would serialise `user_data`, and warn of any hook.
    """
    for owned in doc.mem.refs:
        if isinstance(owned, _Notes):
            return owned
    doc.mem.own_pyref(notes := _Notes())
    return notes
