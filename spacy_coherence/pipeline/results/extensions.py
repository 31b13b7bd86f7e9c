"""Our attribute on `Doc._`, which is global to the process."""

from functools import partial
from typing import Any

from spacy.tokens import Doc

from ...support.notes import notes_on
from .keys import result_key, taken, values_of


def register_result(extension: str, *, strict: bool = True) -> None:
    """Register the getter. It also keeps another package's plain values working."""
    if Doc.has_extension(extension):
        default, method, getter, _ = Doc.get_extension(extension)
        if getattr(getter, "func", None) is _get_result:
            return
        if method or getter or default is not None:
            if strict:
                raise taken(f"Doc._.{extension}", "coherence")
            return
    getter, setter = partial(_get_result, extension), partial(_set_foreign, extension)
    Doc.set_extension(extension, getter=getter, setter=setter, force=True)


def store_result(doc: Doc, extension: str, record: dict[str, Any]) -> None:
    register_result(extension)
    if values_of(doc).get(_foreign_key(extension)) is not None:
        raise taken(f"Doc._.{extension}", "coherence")
    doc.user_data[result_key(extension)] = record


def _get_result(extension: str, doc: Doc) -> Any:
    if result_key(extension) not in doc.user_data:
        return values_of(doc).get(_foreign_key(extension))
    from .coherence import Coherence
    from .record import token_fingerprint

    # The view is built once, unless the Doc is scored again or its tokens change under the spans.
    key, notes = result_key(extension), notes_on(doc)
    record, tokens = doc.user_data[key], token_fingerprint(doc)
    if key not in notes or notes[key][0] is not record or notes[key][1] != tokens:
        notes[key] = record, tokens, Coherence._of(doc, record)
    return notes[key][2]


def _set_foreign(extension: str, doc: Doc, value: Any) -> None:
    if result_key(extension) in doc.user_data:
        raise taken(f"Doc._.{extension}", "coherence")
    values_of(doc)[_foreign_key(extension)] = value


def _foreign_key(extension: str) -> tuple[str, str, None, None]:
    return ("._.", extension, None, None)
