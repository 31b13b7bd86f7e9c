"""`render`: a result as one self-contained HTML page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from spacy.tokens import Doc

from ...findings.registry import CHECKS
from ...pipeline.results.coherence import Coherence, result_of
from ...pipeline.results.finding import Finding, Occurrence
from ...pipeline.results.grids import Entity
from ...pipeline.results.suggestion import Suggestion
from ...pipeline.results.verdict import Verdict, verdict_of
from ...score.models.representations import REPRESENTATIONS
from ...score.reasons import WEAK_LINK
from ...score.verdicts import LOW_SCORE
from ...support.errors import CoherenceError
from ...support.messages import MESSAGES
from ...text.rewriting import Rewriter
from ...text.tidy import Tidied
from . import wording
from .markup import marked_sentences
from .steps import steps_to_read
from .templating import filled
from .wording import language_of, words_in

_MOST_COLUMNS = 40
_KINDS = ("real", "shuffled", "unrelated")


def render(doc: Doc) -> str:
    """The page for a scored Doc. It needs no network, and its text is escaped."""
    return page_of(result_of(doc))


def render_inline(result: Coherence) -> str:
    """In a frame, so that the page's styles and script keep out of the notebook."""
    height = min(520 + 90 * len(result.sentences), 900)
    return (
        '<iframe title="Coherence report" sandbox="allow-scripts" '
        f'srcdoc="{escape(page_of(result))}" '
        f'style="width:100%;height:{height}px;border:0"></iframe>'
    )


def page_of(
    result: Coherence,
    name: str | None = None,
    overview: str | None = None,
    remarks: Sequence[str] = (),
) -> str:
    """`name` is the file's, and `overview` the address of a page that lists it.

    `remarks` are the findings in its footnotes and text boxes.
    """
    language = language_of(result)
    words = words_in(language)
    notes = [warning.message for warning in result.warnings] + list(remarks)
    try:
        suggestions = result.suggestions()
    except CoherenceError as error:
        suggestions = []
        notes.append(f"{words['no_suggestions']} {error}")
    columns = _columns(result)
    scale = result._record["scale"]
    plain, rewriter = result.to_dict(), Rewriter(Tidied(result.doc.text))
    verdict = verdict_of(plain, language)
    if verdict.code == "wrong_language":
        plain |= {"score": None, "scores": {}, "links": []}
    score, scores = plain["score"], plain["scores"]
    steps = steps_to_read(rewriter.tidied, plain, language)
    weak = [link["after"] + 1 for link in plain["links"] if link["is_weak"]]
    rows = list(_rows(result, rewriter, suggestions))
    places: defaultdict[str, list[int]] = defaultdict(list)
    for number, row in enumerate(rows, 1):
        for finding, _ in row["findings"]:
            places[finding.code].append(number)
    factors = MESSAGES[language].FACTORS
    return filled(
        "page.html",
        language,
        name=name,
        overview=overview,
        result=result,
        lang=result._record["lang"],
        notes=notes,
        score=score,
        verdict=verdict._replace(message=_headline(result, verdict, len(weak))),
        factors=[(*factors[key], scores[key]) for key in factors if key in scores],
        scale={words[kind]: scale[kind] for kind in _KINDS if kind in scale},
        rows=rows,
        places=places,
        titles={code: title_of(code, language) for code in places},
        weak=weak,
        steps=steps,
        second_looks=[index + 2 for index in steps if index + 2 not in weak],
        threshold=WEAK_LINK,
        is_low=score is not None and score < LOW_SCORE,
        n_suggestions=len(suggestions),
        has_fields=bool(result.doc.spans.get(result._record["fields_key"])),
        columns=columns,
        representations=list(_representations(language)),
        cells=_cells(result, columns),
    )


def title_of(code: str, language: str) -> str:
    """A stored Doc may have the findings of a check that this process lacks."""
    return CHECKS[code].title(language) if code in CHECKS else code


def _representations(language: str) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each one's name, its label, and the meaning of its symbols. A user's own have none."""
    labels, symbols = (words_in(language, t) for t in (wording.REPRESENTATIONS, wording.SYMBOLS))
    for name, representation in REPRESENTATIONS.items():
        known = representation.symbols if name in labels else ()
        key = {s: ", ".join(symbols[part] for part in s.split("×")) for s in known}
        yield name, labels.get(name, name), key


def _rows(
    result: Coherence, rewriter: Rewriter, suggestions: list[Suggestion]
) -> Iterator[dict[str, Any]]:
    """A finding has a card at each of its places. Those in a heading follow the next sentence."""
    places: list[tuple[Finding, Finding | Occurrence]] = [(f, f) for f in result.findings]
    places += [(finding, place) for finding in result.findings for place in finding.also]
    places.sort(key=lambda pair: -pair[1].span.start)
    headings = [block for block in reversed(rewriter.tidied.blocks) if block.is_heading]
    for sentence, markup, link in zip(
        result.sentences, marked_sentences(result, rewriter), [None, *result.links], strict=False
    ):
        above = []
        while headings and headings[-1].start < sentence.start_char:
            block = headings.pop()
            if block.end <= sentence.start_char:
                above.append(rewriter.printed(block.start, block.end))
        own = [s for s in suggestions if s.span.start_char == sentence.start_char]
        faults = []
        while places and places[-1][1].span.start < sentence.end:
            faults.append(places.pop())
        yield {
            "markup": markup,
            "link": link,
            "headings": above,
            "suggestions": own,
            "findings": faults,
        }


def _headline(result: Coherence, verdict: Verdict, n_weak: int) -> str:
    """A verdict that finds no fault names the weak links all the same."""
    language, message = language_of(result), verdict.message
    words = words_in(language)
    if verdict.code == "none":
        return words["no_score"]
    if n_weak and verdict.code in ("high", "middling"):
        has_list = message != verdict.without_findings
        frame = "{}, {}" if has_list else MESSAGES[language].VERDICTS["also"]
        message = frame.format(message, words["n_weak"][n_weak != 1].format(n_weak))
    is_doubtful = result.warnings and verdict.code != "wrong_language"
    return f"{message[0].upper()}{message[1:]}." + f" {words['caution']}" * bool(is_doubtful)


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
