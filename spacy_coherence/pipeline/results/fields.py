"""A Doc's fields and clauses: the span groups, `Token._.field` and `Token._.fields`."""

from collections.abc import Iterable, Sequence
from functools import partial

from spacy.tokens import Doc, Span, SpanGroup, Token

from ...fields.clause_types import clauses_in
from ...support.notes import notes_on
from ...text.sentence import Field
from .keys import taken, values_of
from .spans import AnchoredSpans

Path = tuple[str, ...]


def register_field(extension: str) -> None:
    """The paths give way to any other use of their name."""
    getter = Token.get_extension(extension)[2] if Token.has_extension(extension) else None
    if not Token.has_extension(extension) or getattr(getter, "func", None) is _path_of:
        Token.set_extension(extension, default=None, force=True)
    elif any(Token.get_extension(extension)[1:]):
        raise taken(f"Token._.{extension}", "topo_fields")
    name = "fields" if extension == "field" else f"{extension}_path"
    if not Token.has_extension(name):
        Token.set_extension(name, getter=partial(_path_of, extension))


def write_fields(
    doc: Doc, fields: Sequence[tuple[str, int, int]], spans_key: str, extension: str
) -> None:
    """Store fields that are sorted outermost first, and their clauses."""
    register_field(extension)
    doc.spans[spans_key] = _group(doc, spans_key, fields, {"extension": extension})
    clauses_key = "clauses" if spans_key == "fields" else f"{spans_key}_clauses"
    # Another component's clauses stay.
    if clauses_key not in doc.spans or "fields_key" in doc.spans[clauses_key].attrs:
        clauses = clauses_of(doc, fields)
        doc.spans[clauses_key] = _group(doc, clauses_key, clauses, {"fields_key": spans_key})
    innermost: list[str | None] = [None] * len(doc)
    for label, start, end in fields:
        innermost[start:end] = [label] * (end - start)
    # These are the keys of `token._`, which is several times slower to go through.
    keys = (("._.", extension, offset, None) for offset in doc.to_array("IDX").tolist())
    values_of(doc).update(zip(keys, innermost, strict=True))


def clauses_of(doc: Doc, fields: Iterable[tuple[str, int, int]]) -> list[Field]:
    hashes = doc.to_array("TAG").tolist()
    names = {key: doc.vocab.strings[key] for key in set(hashes)}
    starts = (doc.to_array("SENT_START") == 1).nonzero()[0].tolist()
    return clauses_in(map(Field._make, fields), [names[key] for key in hashes], starts)


def paths_in(doc: Doc, spans: Iterable[Span]) -> list[Path]:
    """For each token, the labels of the spans around it, outermost first."""
    paths: list[Path] = [()] * len(doc)
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        label = span.label_
        paths[span.start : span.end] = [(*path, label) for path in paths[span.start : span.end]]
    return paths


def _group(
    doc: Doc, key: str, ranges: Sequence[tuple[str, int, int]], attrs: dict[str, str]
) -> SpanGroup:
    return AnchoredSpans(doc, key, [Span(doc, a, b, label) for label, a, b in ranges], attrs)


def _path_of(extension: str, token: Token) -> Path:
    doc = token.doc
    groups = [group for group in doc.spans.values() if group.attrs.get("extension") == extension]
    # The groups of an earlier release, and those that a user made, name no extension.
    if not groups and "fields" in doc.spans and not doc.spans["fields"].attrs:
        groups = [doc.spans["fields"]]
    if not groups:
        return ()
    # Reading every token's path would otherwise go through all spans for each.
    group, cached = groups[-1], notes_on(doc).get("paths")
    if not (
        cached and cached[0] is group and (cached[1], len(cached[2])) == (len(group), len(doc))
    ):
        cached = notes_on(doc)["paths"] = group, len(group), paths_in(doc, group)
    return cached[2][token.i]
