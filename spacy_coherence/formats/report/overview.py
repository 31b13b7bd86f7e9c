"""The page with a row for each of many texts."""

from collections import Counter
from typing import NamedTuple

from ...pipeline.results.coherence import Coherence
from .page import title_of
from .templating import filled


class Entry(NamedTuple):
    """`link` leads to the text's own page. `notes` are its warnings, or why it has no page."""

    name: str
    notes: list[str]
    findings: Counter[str]
    link: str | None = None
    score: float | None = None
    words: int = 0


def entry_of(result: Coherence, name: str, link: str) -> Entry:
    """The words are those of the prose."""
    words = sum(len(sentence.text.split()) for sentence in result.sentences)
    codes = Counter(finding.code for finding in result.findings)
    return Entry(name, [w.message for w in result.warnings], codes, link, result.score, words)


def render_overview(name: str, entries: list[Entry], language: str) -> str:
    codes = sum((entry.findings for entry in entries), Counter[str]())
    titles = {code: title_of(code, language) for code, _ in codes.most_common()}
    return filled("overview.html", language, name=name, entries=entries, titles=titles)
