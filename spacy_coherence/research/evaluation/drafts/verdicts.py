"""How many findings on whole drafts are right, by the verdicts of somebody who read them."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language

from ....pipeline.results.coherence import Coherence, result_of
from ....support.errors import CoherenceError
from ....support.progress import progress
from ..tables import Table
from .halves import folder_of, read_drafts, read_lines

VERDICTS = ("right", "arguable", "wrong")
EFFECTS = ("mending", "harmless", "harmful")
_MOST_JUDGED = 50  # of one code
_CONTEXT = 400  # characters on either side
_BANDS = ((0.5, 0.7), (0.7, 0.85), (0.85, 1.01))


class Where(NamedTuple):
    file: str
    line: int
    column: int
    code: str


class Found(NamedTuple):
    """`shown` is all that its judge sees, which is not the confidence."""

    where: Where
    confidence: float
    has_replacement: bool
    shown: dict[str, Any]

    @classmethod
    def of(cls, where: Where, text: str, finding: dict[str, Any]) -> "Found":
        shown = dict(_shown(text, finding))
        return cls(where, finding["confidence"], bool(finding["replacements"]), shown)


class Judged(NamedTuple):
    found: Found
    verdict: str
    effect: str | None
    weight: float  # how many findings of its code it stands for


def evaluate_drafts(
    nlp: Language, listing: Path, verdicts: Path | None, part: str
) -> tuple[list[Table], list[str]]:
    """The figures, and a line of JSON for each finding that still needs a verdict."""
    known = read_verdicts(verdicts) if verdicts else {}
    found, words = _findings(nlp, listing, part)
    return tally(found, words, known)


def read_verdicts(file: Path) -> dict[Where, tuple[str, str | None]]:
    known = {}
    for row in read_lines(file, (*Where._fields, "verdict")):
        if row["verdict"] not in VERDICTS or row.get("replacement") not in (*EFFECTS, None):
            raise CoherenceError(
                f"In {file}, a verdict is one of {', '.join(VERDICTS)}, and a replacement one of "
                f"{', '.join(EFFECTS)}, or null. Mend that of {row['file']}, line {row['line']}."
            )
        known[Where(*(row[key] for key in Where._fields))] = row["verdict"], row.get("replacement")
    return known


def tally(
    found: Sequence[Found], words: int, known: Mapping[Where, tuple[str, str | None]]
) -> tuple[list[Table], list[str]]:
    by_code = defaultdict(list)
    for finding in found:
        by_code[finding.where.code].append(finding)
    judged, unjudged = [], []
    for _, findings in sorted(by_code.items()):
        drawn = _drawn(findings)
        read = [f for f in drawn if f.where in known]
        judged += [Judged(f, *known[f.where], len(findings) / len(read)) for f in read]
        unjudged += [f for f in drawn if f.where not in known]
    table = Table(
        "Findings on real drafts",
        note=f"{words:,} words. Only 'right' counts as right. Of a code with more than "
        f"{_MOST_JUDGED} findings, {_MOST_JUDGED} are drawn and stand for all. "
        f"{len(unjudged)} findings still need a verdict.",
        digits=1,
    )
    for code in (*sorted(by_code), "all"):
        rows = [row for row in judged if code in ("all", row.found.where.code)]
        table.add(code, "findings", len(by_code.get(code, found)))
        for verdict in VERDICTS:
            table.add(code, verdict, sum(row.verdict == verdict for row in rows))
        table.add(code, "right (%)", _share(rows, "right"))
        for verdict in ("right", "wrong"):
            count = sum(row.weight for row in rows if row.verdict == verdict)
            table.add(code, f"{verdict} in 10,000 words", 10_000 * count / max(words, 1))
        offered = [row for row in rows if row.found.has_replacement]
        table.add(code, "replacements", len(offered))
        table.add(code, "harmful (%)", _share(offered, "harmful"))
    lines = [json.dumps(f.where._asdict() | f.shown, ensure_ascii=False) for f in unjudged]
    return [table, _confidences(judged)], lines


def _drawn(findings: Sequence[Found]) -> list[Found]:
    """Each finding draws its own lot, so that a change to a check keeps most of the sample."""
    lots = sorted(findings, key=lambda finding: random.Random(repr(finding.where)).random())
    return sorted(lots[:_MOST_JUDGED], key=lambda finding: finding.where)


def _share(rows: Sequence[Judged], label: str) -> float | None:
    total = sum(row.weight for row in rows)
    hits = sum(row.weight for row in rows if label in (row.verdict, row.effect))
    return 100 * hits / total if rows else None


def _confidences(judged: Sequence[Judged]) -> Table:
    table = Table("Findings on real drafts that are right, by confidence", digits=1)
    for low, high in _BANDS:
        if rows := [row for row in judged if low <= row.found.confidence < high]:
            name, total = f"{low} to {min(high, 1)}", sum(row.weight for row in rows)
            mean = sum(row.weight * row.found.confidence for row in rows) / total
            table.add(name, "judged", len(rows))
            table.add(name, "mean confidence (%)", 100 * mean)
            table.add(name, "right (%)", _share(rows, "right"))
    return table


def _findings(nlp: Language, listing: Path, part: str) -> tuple[list[Found], int]:
    found, words, folder = [], 0, folder_of(listing)
    for record in progress(read_drafts(listing, part), "drafts"):
        result = result_of(nlp(record.text))
        words += count_words(result)
        for plain in result.to_dict()["findings"]:
            file, line, column = record.locate(plain["start"])
            where = Where(Path(file).relative_to(folder).as_posix(), line, column, plain["code"])
            found.append(Found.of(where, record.text, plain))
    return found, words


def count_words(result: Coherence) -> int:
    """Of the prose that was checked, without markup, code or references."""
    return sum(len(sentence.text.split()) for sentence in result.sentences)


def _shown(text: str, finding: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    def marked(place: dict[str, Any], reach: int) -> str:
        start, end = place["start"], place["end"]
        return f"{text[max(start - reach, 0) : start]}⟦{text[start:end]}⟧{text[end : end + reach]}"

    yield "message", finding["message"]
    yield "offered", finding["replacements"][:1]
    yield "context", marked(finding, _CONTEXT)
    if finding["related"]:
        yield "related", marked(finding["related"], _CONTEXT // 4)
    if also := finding.get("also"):
        yield "also", [[marked(at, _CONTEXT // 8), *at["replacements"][:1]] for at in also]
