"""Our attributes on `Doc._` and `Token._`, which are global to the process."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..support.errors import CoherenceError
from .keys import result_key
from .spans import AnchoredSpans


def register_field(extension: str) -> None:
    if not Token.has_extension(extension):
        Token.set_extension(extension, default=None)
    elif any(Token.get_extension(extension)[1:]):
        raise _taken(f"Token._.{extension}", "topo_fields")


def write_fields(
    doc: Doc, fields: Sequence[tuple[str, int, int]], spans_key: str, extension: str
) -> None:
    """Store fields that are sorted outermost first."""
    register_field(extension)
    spans = [Span(doc, start, end, label) for label, start, end in fields]
    doc.spans[spans_key] = AnchoredSpans(doc, spans_key, spans)
    innermost: list[str | None] = [None] * len(doc)
    for label, start, end in fields:
        innermost[start:end] = [label] * (end - start)
    # These are the keys of `token._`, which is several times slower to go through.
    keys = (("._.", extension, offset, None) for offset in doc.to_array("IDX").tolist())
    _values(doc).update(zip(keys, innermost, strict=True))


def register_result(extension: str, *, strict: bool = True) -> None:
    """Register the getter. It also keeps another package's plain values working."""
    if Doc.has_extension(extension):
        default, method, getter, _ = Doc.get_extension(extension)
        if getattr(getter, "func", None) is _get_result:
            return
        if method or getter or default is not None:
            if strict:
                raise _taken(f"Doc._.{extension}", "coherence")
            return
    getter, setter = partial(_get_result, extension), partial(_set_foreign, extension)
    Doc.set_extension(extension, getter=getter, setter=setter, force=True)


def store_result(doc: Doc, extension: str, record: dict[str, Any]) -> None:
    register_result(extension)
    if _values(doc).get(_foreign_key(extension)) is not None:
        raise _taken(f"Doc._.{extension}", "coherence")
    doc.user_data[result_key(extension)] = record


def _get_result(extension: str, doc: Doc) -> Any:
    if result_key(extension) not in doc.user_data:
        return _values(doc).get(_foreign_key(extension))
    from .coherence import Coherence

    return Coherence._of(doc, doc.user_data[result_key(extension)])


def _set_foreign(extension: str, doc: Doc, value: Any) -> None:
    if result_key(extension) in doc.user_data:
        raise _taken(f"Doc._.{extension}", "coherence")
    _values(doc)[_foreign_key(extension)] = value


def _values(doc: Doc) -> dict[Any, Any]:
    """spaCy's stubs deny the tuple keys under which it keeps the values of extensions."""
    return doc.user_data


def _foreign_key(extension: str) -> tuple[str, str, None, None]:
    return ("._.", extension, None, None)


def _taken(attribute: str, component: str) -> CoherenceError:
    return CoherenceError(
        f"Another package, such as TextDescriptives, also uses {attribute}. Give ours another "
        f"name: nlp.add_pipe('{component}', config={{'extension': 'NAME'}}), or "
        f"spacy_coherence.load(config={{'{component}': {{'extension': 'NAME'}}}})."
    )
