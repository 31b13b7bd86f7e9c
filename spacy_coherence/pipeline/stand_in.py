"""The tidy copy that stands in for a Doc while the base components run.

All annotation travels both ways, whoever made it, and none is added that the copy lacks.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup, Token

from ..text.segmentation import tidy_words, token_ranges
from ..text.tidy import tidy
from .results.spans import span_at

_ATTRIBUTES: list[Any] = ["TAG", "POS", "MORPH", "LEMMA", "DEP"]
_OF_SPACE = {"TAG": "_SP", "POS": "SPACE", "DEP": "dep"}
_ENTITY: list[Any] = ["ENT_IOB", "ENT_TYPE", "ENT_KB_ID", "ENT_ID"]
_OUTSIDE = 2
_SHARED = ("cats", "user_hooks", "user_span_hooks", "user_token_hooks")

_Anchor = tuple[int, int, int, int, int]  # a span's characters, label, kb_id and id


class StandIn:
    """`kept` has, for each token of the copy, the index of the token that it stands for."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc
        forms = tidy_words(doc)
        kept = [i for i, form in enumerate(forms) if form.strip() or "\n" in form]
        self.kept = np.array(kept, dtype=np.int64)
        self._words = [forms[i].strip() or "\n\n" for i in kept]
        starts, ends = (tidy(doc).forwards(offsets[self.kept]) for offsets in token_ranges(doc))
        has_gap = (starts[1:] > ends[:-1]).tolist()
        # A space that was put in belongs to the form of the token before it.
        self._spaces = [gap or forms[i][-1] == " " for gap, i in zip(has_gap, kept, strict=False)]
        self._offsets = np.zeros(0, dtype=np.int64)  # of the copy's tokens, as it was made
        self._sources: dict[_Anchor, _Anchor] = {}  # of the spans that went to the copy

    def make_copy(self) -> Doc:
        doc, kept = self._doc, self.kept
        copy = Doc(doc.vocab, words=self._words, spaces=[*self._spaces, False][: len(kept)])
        self._offsets = token_ranges(copy)[0]
        for name in _SHARED:
            setattr(copy, name, getattr(doc, name))
        if not len(kept):
            return copy
        self._tokens_to(copy)
        if doc.has_annotation("ENT_IOB"):
            _set_entities(copy, doc.to_array("ENT_IOB")[kept] > 0, self._spans_to(copy, doc.ents))
        for key, group in doc.spans.items():
            copy.spans[key] = SpanGroup(copy, name=group.name, attrs=group.attrs)
            copy.spans[key].extend(self._spans_to(copy, group))
        copy.user_data.update(_moved(doc.user_data, doc, kept, copy, np.arange(len(kept))))
        if len(doc.tensor):
            copy.tensor = doc.tensor[kept]
        return copy

    def restore(self, copy: Doc) -> Doc:
        doc = self._doc
        if not np.array_equal(token_ranges(copy)[0], self._offsets):
            self._retokenise_like(copy)
        kept = self.kept
        for name in _SHARED:
            setattr(doc, name, getattr(copy, name))
        if len(kept):
            self._tokens_from(copy)
        if len(kept) and copy.has_annotation("ENT_IOB"):
            is_decided = (copy.to_array("ENT_IOB") > 0)[self._hosts()]
            entities = self._spans_from(copy.ents)
            taken = {token for span in entities for token in range(span.start, span.end)}
            unseen = (span for span in self._unseen(doc.ents) if span.start not in taken)
            _set_entities(doc, is_decided, [*entities, *unseen])
        for key, group in copy.spans.items():
            spans = [*self._spans_from(group), *self._unseen(doc.spans.get(key, ()))]
            doc.spans[key] = SpanGroup(doc, name=group.name, attrs=group.attrs, spans=spans)
        moved = _moved(copy.user_data, copy, np.arange(len(kept)), doc, kept)
        doc.user_data.update({key: self._value_from(copy, value) for key, value in moved.items()})
        if copy.tensor.ndim == 2 and len(copy.tensor) == len(kept):
            doc.tensor = np.zeros_like(copy.tensor, shape=(len(doc), copy.tensor.shape[1]))
            doc.tensor[kept] = copy.tensor
        return doc

    def _tokens_to(self, copy: Doc) -> None:
        doc, kept = self._doc, self.kept
        present = [name for name in _ATTRIBUTES if doc.has_annotation(name)]
        table = doc.to_array([*present, "HEAD", "SENT_START"])[kept]
        if "DEP" in present:
            heads = kept + table[:, -2].astype(np.int64)
            places = np.where(np.isin(heads, kept), kept.searchsorted(heads), np.arange(len(kept)))
            table[:, -2] = (places - np.arange(len(kept))).astype(np.uint64)
            copy.from_array([*present, "HEAD"], table[:, :-1])
        else:
            # A sentence that starts with markup starts at the next word.
            opened = np.cumsum(doc.to_array("SENT_START") == 1)[kept]
            table[:, -2] = np.where(np.diff(opened, prepend=0) > 0, np.uint64(1), table[:, -1])
            copy.from_array([*present, "SENT_START"], table[:, :-1])
        _copy_norms(doc, kept, copy, np.arange(len(kept)))

    def _tokens_from(self, copy: Doc) -> None:
        doc, kept = self._doc, self.kept
        present = [name for name in _ATTRIBUTES if copy.has_annotation(name)]
        last = "HEAD" if "DEP" in present else "SENT_START"
        table = doc.to_array([*present, last]).reshape(len(doc), -1)
        for column, name in enumerate(present):
            if name in _OF_SPACE or name == "LEMMA":
                is_unset = (table[:, column] == 0) | (name == "DEP")
                value = _OF_SPACE.get(name)
                filler = doc.vocab.strings.add(value) if value else doc.to_array("ORTH")[is_unset]
                table[is_unset, column] = filler
        table[kept] = copy.to_array([*present, last]).reshape(len(kept), -1)
        if last == "HEAD":
            # White space and markup hang on the word before them.
            heads = kept[self._hosts()]
            heads[kept] = kept[table[kept, -1].astype(np.int64) + np.arange(len(kept))]
            table[:, -1] = (heads - np.arange(len(doc))).astype(np.uint64)
        elif copy.has_annotation("SENT_START"):
            starts = np.full(len(doc), -1, dtype=np.int64)
            starts[kept[1:]], starts[0] = table[kept[1:], -1].astype(np.int64), 1
            table[:, -1] = starts.astype(np.uint64)
        doc.from_array([*present, last], table)
        _copy_norms(copy, np.arange(len(kept)), doc, kept)

    def _hosts(self) -> np.ndarray:
        """For each token of the Doc, the copy's token at its place or before it."""
        return (self.kept.searchsorted(np.arange(len(self._doc)), side="right") - 1).clip(0)

    def _spans_to(self, copy: Doc, spans: Iterable[Span]) -> list[Span]:
        images = []
        for span in spans:
            start, end = self.kept.searchsorted([span.start, span.end]).tolist()
            if start < end:
                images.append(Span(copy, start, end, span.label, kb_id=span.kb_id, span_id=span.id))
                self._sources[_anchor(images[-1])] = _anchor(span)
        return images

    def _spans_from(self, spans: Iterable[Span]) -> list[Span]:
        return [self._span_from(span) for span in spans if len(span)]

    def _span_from(self, span: Span) -> Span:
        labels = {"label": span.label, "kb_id": span.kb_id, "span_id": span.id}
        if source := self._sources.get(_anchor(span)):
            return span_at(self._doc, *source[:2], **labels)
        start, last = self.kept[[span.start, span.end - 1]].tolist()
        return Span(self._doc, start, last + 1, **labels)

    def _unseen(self, spans: Iterable[Span]) -> list[Span]:
        """Those that lie wholly in what the copy leaves out."""
        return [s for s in spans if not np.diff(self.kept.searchsorted([s.start, s.end])).item()]

    def _value_from(self, copy: Doc, value: Any) -> Any:
        """An extension's value may point into the copy."""
        if isinstance(value, Token) and value.doc is copy:
            return self._doc[int(self.kept[value.i])]
        if isinstance(value, Span) and value.doc is copy and len(value):
            return self._span_from(value)
        if type(value) is list and value and isinstance(value[0], Token | Span):
            return [self._value_from(copy, item) for item in value]
        return value

    def _retokenise_like(self, copy: Doc) -> None:
        """Repeat on the Doc the merges and splits that a component made in the copy."""
        doc = self._doc
        starts, ends = token_ranges(copy)
        firsts, lasts = (self._offsets.searchsorted(at, "right") - 1 for at in (starts, ends - 1))
        inner = starts - self._offsets[firsts]
        places = token_ranges(doc)[0][self.kept[firsts]] + inner
        groups = {key: list(map(_anchor, group)) for key, group in doc.spans.items()}
        with doc.retokenize() as retokenizer:
            for first, run in groupby(range(len(copy)), key=firsts.__getitem__):
                parts, token = list(run), doc[int(self.kept[first])]
                if len(parts) > 1:
                    cuts = inner[parts].tolist()
                    words = [token.text[a:b] for a, b in zip(cuts, [*cuts[1:], None], strict=True)]
                    retokenizer.split(token, words, heads=[(token, 0)] * len(words))
                elif lasts[parts[0]] > first:
                    retokenizer.merge(doc[token.i : int(self.kept[lasts[parts[0]]]) + 1])
        self.kept = token_ranges(doc)[0].searchsorted(places)
        for key, anchors in groups.items():
            spans = [span_at(doc, a, b, label=c, kb_id=d, span_id=e) for a, b, c, d, e in anchors]
            doc.spans[key] = SpanGroup(doc, name=key, attrs=doc.spans[key].attrs, spans=spans)


def own_norms(doc: Doc) -> list[int]:
    """The tokens whose norm is not their word's. The tokenizer gives abbreviations one."""
    return [token.i for token in doc if token.norm != token.lex.norm]


def _copy_norms(source: Doc, rows: np.ndarray, target: Doc, places: np.ndarray) -> None:
    """`rows` and `places` are corresponding tokens."""
    differs = source.to_array("NORM")[rows] != target.to_array("NORM")[places]
    for row, place in zip(rows[differs].tolist(), places[differs].tolist(), strict=True):
        if source[row].norm != source[row].lex.norm:
            target[place].norm_ = source[row].norm_


def _anchor(span: Span) -> _Anchor:
    return span.start_char, span.end_char, span.label, span.kb_id, span.id


def _set_entities(doc: Doc, is_decided: np.ndarray, entities: list[Span]) -> None:
    table = np.zeros((len(doc), len(_ENTITY)), dtype=np.uint64)
    table[is_decided, 0] = _OUTSIDE
    doc.from_array(_ENTITY, table).set_ents(entities, default="unmodified")


def _moved(
    data: dict[Any, Any], source: Doc, rows: np.ndarray, target: Doc, places: np.ndarray
) -> dict[Any, Any]:
    """`user_data` for `target`. The values of extensions are filed by their offsets."""
    moved = {key: value for key, value in data.items() if not _has_offsets(key)}
    if len(moved) < len(data):
        starts, ends = (
            dict(zip(old[rows].tolist(), new[places].tolist(), strict=True)) | {None: None}
            for old, new in zip(token_ranges(source), token_ranges(target), strict=True)
        )
        for key in filter(_has_offsets, data):
            if key[2] in starts and key[3] in ends:
                moved[*key[:2], starts[key[2]], ends[key[3]]] = data[key]
    return moved


def _has_offsets(key: Any) -> bool:
    return isinstance(key, tuple) and len(key) == 4 and key[0] == "._." and key[2] is not None
