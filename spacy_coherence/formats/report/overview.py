"""The page with a row for each of many texts."""

from collections import Counter
from collections.abc import Iterable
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


def entry_of(result: Coherence, name: str, link: str, in_notes: Iterable[str] = ()) -> Entry:
    """The words are those of the prose. `in_notes` are the codes of its notes' findings."""
    words = sum(len(sentence.text.split()) for sentence in result.sentences)
    codes = Counter(finding.code for finding in result.findings) + Counter(in_notes)
    is_foreign = any(warning.code == "wrong_language" for warning in result.warnings)
    score = None if is_foreign else result.score
    return Entry(name, [w.message for w in result.warnings], codes, link, score, words)


def render_overview(name: str, entries: list[Entry], language: str) -> str:
    codes = sum((entry.findings for entry in entries), Counter[str]())
    titles = {code: title_of(code, language) for code, _ in codes.most_common()}
    return filled("overview.html", language, name=name, entries=entries, titles=titles)
