"""All that the page shows of a text."""

from typing import Any

from ....findings.registry import CHECKS
from ....formats.report.steps import steps_to_read
from ....pipeline.results.verdict import verdict_of
from ....support.messages import MESSAGES
from ....text.rewriting import edit_for
from ....text.tidy import Tidied
from ....text.titles import outline_of


def review(tidied: Tidied, result: dict[str, Any], language: str) -> dict[str, Any]:
    """`result` is from `to_dict()`."""
    text, verdict = tidied.original, verdict_of(result, language)
    is_foreign = verdict.code == "wrong_language"
    if is_foreign:
        result = result | {"score": None, "scores": {}, "links": [], "entities": []}
    scores, steps = result["scores"], steps_to_read(tidied, result, language)
    return result | {
        "is_foreign": is_foreign,
        "verdict": verdict.without_findings,
        "cause": None if verdict.start is None else {"start": verdict.start, "end": verdict.end},
        "factors": [
            {"label": label, "meaning": meaning, "score": scores[name]}
            for name, (label, meaning) in MESSAGES[language].FACTORS.items()
            if name in scores
        ],
        "findings": [_shown(text, finding, language) for finding in result["findings"]],
        "links": [
            link | steps[index]._asdict() if index in steps else link
            for index, link in enumerate(result["links"])
        ],
        "headings": headings_of(tidied),
        "unchecked": [{"start": block.start, "end": block.end} for block in tidied.layout.unscored],
    }


def headings_of(tidied: Tidied) -> list[dict[str, Any]]:
    """Their levels count from 0, and none is left out."""
    titles = outline_of(tidied)
    levels = sorted({title.level for title in titles})
    return [
        {"start": block.start, "end": block.end, "level": levels.index(level), "title": words}
        for block, level, words in titles
    ]


def _shown(text: str, finding: dict[str, Any], language: str) -> dict[str, Any]:
    places = [finding, *finding.get("also", ())]
    edits = [
        [edit_for(text, at["start"], at["end"], at["replacements"][index]) for at in places]
        for index in range(len(finding["replacements"]))
    ]
    return finding | {
        "title": CHECKS[finding["code"]].title(language),
        "places": [{"start": at["start"], "end": at["end"]} for at in places],
        "edits": [[{"start": a, "end": b, "text": new} for a, b, new in fix] for fix in edits],
    }
