"""`render`: a result as one self-contained HTML page."""

from collections.abc import Iterator
from functools import cache
from html import escape
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from spacy.tokens import Doc

from ..models.representations import REPRESENTATIONS
from ..results.coherence import Coherence, result_of
from ..results.grids import Entity
from ..results.suggestion import Suggestion
from ..scoring.reasons import WEAK_LINK
from ..scoring.verdicts import LOW_SCORE, verdict
from ..support.errors import CoherenceError
from ..text.layout import find_blocks
from .markup import marked_sentences

_MOST_COLUMNS = 40
_KINDS = {"real": "real texts", "shuffled": "shuffled", "unrelated": "unrelated sentences"}


def render(doc: Doc) -> str:
    """The page for a scored Doc. It needs no network, and its text is escaped."""
    return _page(result_of(doc))


def render_inline(result: Coherence) -> str:
    """In a frame, so that the page's styles and script keep out of the notebook."""
    height = min(520 + 90 * len(result.sentences), 900)
    return (
        '<iframe title="Coherence report" sandbox="allow-scripts" '
        f'srcdoc="{escape(_page(result))}" '
        f'style="width:100%;height:{height}px;border:0"></iframe>'
    )


def _page(result: Coherence) -> str:
    notes = [warning.message for warning in result.warnings]
    try:
        suggestions = result.suggestions()
    except CoherenceError as error:
        suggestions = []
        notes.append(f"There are no suggestions. {error}")
    columns = _columns(result)
    scale = result._record["scale"]
    return _template().render(
        result=result,
        lang=result._record["lang"],
        notes=notes,
        verdict=_verdict(result),
        scale={label: scale[kind] for kind, label in _KINDS.items() if kind in scale},
        rows=list(_rows(result, suggestions)),
        weak=[index + 2 for index, link in enumerate(result.links) if link.is_weak],
        threshold=WEAK_LINK,
        is_low=result.score is not None and result.score < LOW_SCORE,
        n_suggestions=len(suggestions),
        has_fields=bool(result.doc.spans.get(result._record["fields_key"])),
        columns=columns,
        representations=list(REPRESENTATIONS),
        cells=_cells(result, columns),
    )


def _rows(result: Coherence, suggestions: list[Suggestion]) -> Iterator[dict[str, Any]]:
    text, findings = result.doc.text, result.findings[::-1]
    headings = [block for block in reversed(find_blocks(text)) if block.is_heading]
    for sentence, markup, link in zip(
        result.sentences, marked_sentences(result), [None, *result.links], strict=False
    ):
        above = []
        while headings and headings[-1].start < sentence.start_char:
            block = headings.pop()
            above += [text[block.start : block.end]] if block.end <= sentence.start_char else []
        own = [s for s in suggestions if s.span.start_char == sentence.start_char]
        faults = []
        while findings and findings[-1].span.start < sentence.end:
            faults.append(findings.pop())
        yield {
            "markup": markup,
            "link": link,
            "headings": above,
            "suggestions": own,
            "findings": faults,
        }


def _verdict(result: Coherence) -> str:
    if result.score is None:
        return "There is no score. It takes two sentences and trained weights."
    words = verdict(result.score, result.scores)
    caution = " Read the warning before you trust this score." * bool(result.warnings)
    return f"{words[0].upper()}{words[1:]}.{caution}"


def _columns(result: Coherence) -> list[Entity]:
    """The entities that occur in the most sentences, in their order of appearance."""
    reach = {entity.index: len({m.sentence for m in entity.mentions}) for entity in result.entities}
    recurring = sum(count > 1 for count in reach.values())

    def prominence(entity: Entity) -> tuple[int, bool]:
        return reach[entity.index], any(
            m.role == "subj" and not m.is_pronoun for m in entity.mentions
        )

    ranked = sorted(result.entities, key=prominence, reverse=True)
    return sorted(ranked[: min(max(recurring, 8), _MOST_COLUMNS)], key=lambda entity: entity.index)


def _cells(result: Coherence, columns: list[Entity]) -> dict[tuple[int, int], dict[str, str]]:
    """For each filled cell, its symbol in every representation."""
    places = {(mention.sentence, entity.index) for entity in columns for mention in entity.mentions}
    return {place: {name: grid[place] for name, grid in result.grids.items()} for place in places}


@cache
def _template() -> Template:
    loader = PackageLoader(__package__, "templates")
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html")
