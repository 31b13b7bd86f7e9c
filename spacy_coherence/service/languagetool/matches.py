"""Findings as LanguageTool's matches."""

import re
from collections.abc import Iterator
from typing import Any

from ..titles import title
from .annotated import AnnotatedText, utf16_length
from .form import Form

_CATEGORY = "COHERENCE"
_OF_GRAMMAR = ("wrong_pronoun", "tense_shift")
# A plug-in may send one paragraph at a time, so what its first sentence refers to may be unseen.
_LOOKING_BACK = ("no_antecedent", "not_introduced", "wrong_pronoun", "wrong_connective")
_CONTEXT = 40
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def matches_of(
    result: dict[str, Any], source: AnnotatedText, form: Form, messages: str
) -> Iterator[dict[str, Any]]:
    sentences = result["sentences"]
    for finding in result["findings"]:
        may_see_more = finding["code"] in _LOOKING_BACK and finding["start"] < sentences[0]["end"]
        if _is_wanted(finding["code"], form) and not may_see_more:
            yield _match(finding, sentences, source, messages)


def _is_wanted(code: str, form: Form) -> bool:
    if form.lists("disabledRules", code):
        return False
    if form.lists("enabledRules", code):
        return True
    if form.fields.get("enabledOnly", "").lower() in ("true", "yes"):
        return form.lists("enabledCategories", _CATEGORY)
    return not form.lists("disabledCategories", _CATEGORY)


def _match(
    finding: dict[str, Any], sentences: list[dict[str, int]], source: AnnotatedText, messages: str
) -> dict[str, Any]:
    text, code, start, end = source.text, finding["code"], finding["start"], finding["end"]
    offset, stop = source.units(start, end)
    sentence = next(s for s in sentences if start < s["end"])
    # Clients disagree on how the context is counted, which only matters after such a character.
    before = _TWO_UNITS.split(text[max(start - _CONTEXT, 0) : start])[-1]
    context = before + text[start : end + _CONTEXT]
    # A replacement across markup would delete that too.
    replacements = [] if source.has_markup(start, end) else finding["replacements"]
    return {
        "message": finding["message"],
        "shortMessage": title(code, messages),
        "offset": offset,
        "length": stop - offset,
        "replacements": [{"value": value} for value in replacements],
        "context": {
            "text": context.replace("\n", " ").replace("\r", " "),
            "offset": len(before),
            "length": utf16_length(text[start:end]),
        },
        "sentence": text[sentence["start"] : sentence["end"]],
        "type": {"typeName": "Other"},
        "rule": {
            "id": code,
            "description": title(code, messages),
            "issueType": "grammar" if code in _OF_GRAMMAR else "style",
            "category": {"id": _CATEGORY, "name": title(None, messages)},
        },
    }
