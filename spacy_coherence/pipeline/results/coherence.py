"""`Doc._.coherence`: a typed view of the stored record."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from statistics import fmean
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from ...score.reasons import WEAK_LINK
from ...support.errors import CoherenceError
from ...text.coverage import share_in_ranges
from ..migrations.records import upgrade_record
from . import conveniences
from .fields import clauses_of
from .finding import Finding, Occurrence
from .grids import Entity, Grid, Grids, Mention
from .keys import find_record
from .record import StoredResult, is_current
from .segments import Segment, segments_of
from .spans import span_at

if TYPE_CHECKING:
    from .suggestion import Suggestion


@dataclass(frozen=True)
class Note:
    """A reason for a weak link, or a warning. `code` is stable; `message` may be reworded."""

    code: str
    message: str
    span: Span | None

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Link:
    """The step from one sentence to the next."""

    before: Span
    after: Span
    score: float
    crosses_paragraph: bool
    entities: list[Entity]
    reasons: list[Note]
    boundary: float | None = None  # the chance that a new section begins here

    @property
    def is_weak(self) -> bool:
        return self.score < WEAK_LINK


@dataclass(frozen=True)
class _UnparsedLink(Link):
    entities: list[Entity] = field(init=False, repr=False, compare=False)

    def __getattr__(self, name: str) -> Any:
        raise _needs_parse("Entities") if name == "entities" else AttributeError(name)


@dataclass(frozen=True)
class Paragraph:
    """`score` is the mean of the links inside it, or None if there are none."""

    span: Span
    score: float | None


class Coherence:
    """The result for one Doc. Its parts are built when they are first read."""

    def __init__(self, doc: Doc, record: StoredResult) -> None:
        self.doc, self._record = doc, upgrade_record(record)
        self.score: float | None = record["score"]
        self.scores: dict[str, float] = dict(record["scores"])
        self._is_parsed = "mentions" in record

    @classmethod
    def _of(cls, doc: Doc, record: StoredResult) -> "Coherence | None":
        result = cls(doc, record)
        return result if is_current(doc, record) else None

    def __getstate__(self) -> dict[str, Any]:
        """The parts that were built hold spans, which cannot be pickled."""
        return {"doc": self.doc, "_record": self._record}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Coherence.__init__(self, state["doc"], state["_record"])

    @cached_property
    def sentences(self) -> list[Span]:
        return [span_at(self.doc, start, end) for start, end, _ in self._record["sentences"]]

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        rows, links = self._record["sentences"], self._record["links"]
        paragraphs = []
        for _, members in groupby(range(len(rows)), key=lambda index: rows[index][2]):
            indices = list(members)
            inner = links[indices[0] : indices[-1]]
            span = span_at(self.doc, rows[indices[0]][0], rows[indices[-1]][1])
            paragraphs.append(Paragraph(span, fmean(inner) if inner else None))
        return paragraphs

    @cached_property
    def coverage(self) -> float:
        """The share of the text's words that lie in scored sentences."""
        if self._record["coverage"] is not None:
            return self._record["coverage"]
        return share_in_ranges(self.doc.text, (row[:2] for row in self._record["sentences"]))

    @cached_property
    def findings(self) -> list[Finding]:
        """In the order of the text."""
        self._require_parse("Findings")
        return list(map(self._finding, self._record["findings"] or (), self._record["also"]))

    @cached_property
    def entities(self) -> list[Entity]:
        self._require_parse("Entities")
        found: dict[int, list[tuple[Mention, str]]] = {}
        for start, end, row, entity, *properties, label in self._record["mentions"]:
            mention = Mention(span_at(self.doc, start, end), row, *properties)
            found.setdefault(entity, []).append((mention, label))
        return [
            Entity(index, max(pairs, key=_tells_most)[1], [mention for mention, _ in pairs])
            for index, pairs in sorted(found.items())
        ]

    @cached_property
    def links(self) -> list[Link]:
        rows, spans = self._record["sentences"], self.sentences
        steps = [
            (spans[i], spans[i + 1], score, rows[i][2] != rows[i + 1][2])
            for i, score in enumerate(self._record["links"])
        ]
        boundaries = self._record["boundaries"] or [None] * len(steps)
        if not self._is_parsed:
            return [
                _UnparsedLink(*step, reasons=[], boundary=boundaries[i])
                for i, step in enumerate(steps)
            ]
        present: list[set[int]] = [set() for _ in spans]
        for _, _, row, entity, *_ in self._record["mentions"]:
            present[row].add(entity)
        return [
            Link(
                *step,
                [self.entities[entity] for entity in sorted(present[i] & present[i + 1])],
                [self._note(*reason) for reason in self._record["reasons"][i]],
                boundaries[i],
            )
            for i, step in enumerate(steps)
        ]

    @cached_property
    def warnings(self) -> list[Note]:
        return [self._note(*warning) for warning in self._record["warnings"]]

    @cached_property
    def grids(self) -> Grids:
        self._require_parse("Grids")
        return Grids(self.sentences, self.entities)

    @property
    def grid(self) -> Grid:
        return self.grids[self._record["representation"]]

    def segments(
        self,
        *,
        count: int | None = None,
        max_words: int | None = None,
        max_chars: int | None = None,
    ) -> list[Segment]:
        """The whole text in order, cut where a section is likely to begin.

        count: exactly that many.
        max_words, max_chars: none is longer, unless one sentence is.
        """
        entities = self.entities if self._is_parsed else []
        return segments_of(self.doc, self._record, entities, count, max_words, max_chars)

    def suggestions(self, nlp: Language | None = None) -> "list[Suggestion]":
        """A few edits that clearly raise the score, best first.

        Each is checked with the pipeline that scored the text. Pass it as `nlp` if it has weights
        of its own and is not loaded in this process.
        """
        self._require_parse("Suggestions")
        return conveniences.suggest(self, nlp)

    def to_dict(self, *, fields: bool = False) -> dict[str, Any]:
        """Strict JSON. `start` and `end` count code points of the text.

        What the result does not hold, for want of a parse or by its format, has no key.
        `fields` adds the topological fields and the clauses of a German text.
        """
        plain: dict[str, Any] = {
            "format": self._record["format"],
            "weights": self._record["weights"],
            "score": self.score,
            "scores": dict(self.scores),
            "sentences": list(map(_offsets, self.sentences)),
            "paragraphs": [{**_offsets(p.span), "score": p.score} for p in self.paragraphs],
            "links": [
                {
                    "before": index,
                    "after": index + 1,
                    "score": link.score,
                    "is_weak": link.is_weak,
                    "crosses_paragraph": link.crosses_paragraph,
                    **({} if link.boundary is None else {"boundary": link.boundary}),
                    **({"entities": [e.index for e in link.entities]} if self._is_parsed else {}),
                    "reasons": list(map(_plain, link.reasons)),
                }
                for index, link in enumerate(self.links)
            ],
        }
        if self._is_parsed:
            plain["entities"] = [
                {"name": e.name, "mentions": list(map(_plain, e.mentions))} for e in self.entities
            ]
        plain["warnings"] = list(map(_plain, self.warnings))
        if self._record["coverage"] is not None:
            plain["coverage"] = self.coverage
        if self._record["cause"]:
            code, row = self._record["cause"]
            plain["cause"] = {**plain["sentences"][row], "code": code}
        if self._record["findings"] is not None:
            plain["findings"] = list(map(_plain_finding, self.findings))
        return plain | self._plain_fields() if fields else plain

    def _plain_fields(self) -> dict[str, Any]:
        self._require_parse("Fields")
        if (group := self.doc.spans.get(self._record["fields_key"])) is None:
            return {}
        fields = [(span.label_, span.start, span.end) for span in group]
        return {
            key: [{**_offsets(self.doc[start:end]), "label": label} for label, start, end in ranges]
            for key, ranges in (("fields", fields), ("clauses", clauses_of(self.doc, fields)))
        }

    def __repr__(self) -> str:
        return f"Coherence(score={self.score}, sentences={len(self._record['sentences'])})"

    def _repr_html_(self) -> str | None:
        return conveniences.render_inline(self) if self._is_parsed else None

    def _require_parse(self, what: str) -> None:
        if not self._is_parsed:
            raise _needs_parse(what)

    def _note(self, code: str, message: str, start: int | None, end: int | None) -> Note:
        return Note(code, message, self._span(start, end))

    def _finding(self, row: Sequence[Any], also: Sequence[Sequence[Any]]) -> Finding:
        code, message, at, related, chance, new = row
        spans = span_at(self.doc, *at), self._span(*related)
        others = [Occurrence(span_at(self.doc, a, b), list(words), (a, b)) for a, b, words in also]
        return Finding(code, message, *spans, chance, list(new), (at[0], at[1]), others)

    def _span(self, start: int | None = None, end: int | None = None) -> Span | None:
        return None if start is None or end is None else span_at(self.doc, start, end)


def _needs_parse(what: str) -> CoherenceError:
    return CoherenceError(
        f"{what} need a parse, which 'de_fast' leaves out. Use spacy_coherence.load()."
    )


def _tells_most(pair: tuple[Mention, str]) -> tuple[bool, int]:
    mention, label = pair
    return not mention.is_pronoun, len(label.split()) if mention.kind == "name" else 0


def _offsets(span: Span | None) -> dict[str, int | None]:
    return (
        {"start": None, "end": None}
        if span is None
        else {"start": span.start_char, "end": span.end_char}
    )


def _plain(item: Note | Mention) -> dict[str, Any]:
    return {
        **_offsets(item.span),
        **{key: value for key, value in vars(item).items() if key != "span"},
    }


def _plain_finding(finding: Finding) -> dict[str, Any]:
    start, end = finding._characters
    return {
        "start": start,
        "end": end,
        "code": finding.code,
        "message": finding.message,
        "related": None if finding.related is None else _offsets(finding.related),
        "confidence": finding.confidence,
        "replacements": list(finding.replacements),
        **({"also": list(map(_plain_occurrence, finding.also))} if finding.also else {}),
    }


def _plain_occurrence(occurrence: Occurrence) -> dict[str, Any]:
    start, end = occurrence._characters
    return {"start": start, "end": end, "replacements": list(occurrence.replacements)}


def result_of(doc: Doc) -> Coherence:
    record = find_record(doc) if isinstance(doc, Doc) else None
    result = Coherence._of(doc, record) if record else None
    if result is None:
        raise CoherenceError(
            "This is not a Doc with a coherence result. Make one with spacy_coherence.load()(text)."
        )
    return result
