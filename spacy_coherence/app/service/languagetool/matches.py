"""Findings as LanguageTool's matches."""

import re
from typing import Any

from ....findings.registry import CHECKS
from .annotated import AnnotatedText, utf16_length
from .form import Form

_CATEGORY = "COHERENCE"
_CATEGORY_NAMES = {"de": "Textzusammenhang", "en": "Coherence"}
_OF_GRAMMAR = ("wrong_pronoun", "tense_shift")
# A plug-in may send one paragraph at a time, so what its first sentence refers to may be unseen.
_LOOKING_BACK = ("no_antecedent", "not_introduced", "wrong_pronoun")
# Its noun stands in its own sentence.
_RELATIVE_PRONOUN = re.compile(r",\s+(?:\w+\s+)?(?:d(?:e[mnr]|ie|as|essen|e[nr]en)|welche[mnrs]?)$")
# Nor does a paragraph have to stand alone, or to be finished yet.
_OF_WHOLE_TEXTS = ("dangling_reference", "cut_off")
_CONTEXT = 40
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def switches_of(form: Form) -> dict[str, bool]:
    """The checks that a request turns on or off. The others are as the server has them."""
    is_exclusive = form.fields.get("enabledOnly", "").lower() in ("true", "yes")
    is_category_on = (
        form.lists("enabledCategories", _CATEGORY)
        if is_exclusive
        else not form.lists("disabledCategories", _CATEGORY)
    )
    return (
        ({} if is_category_on else dict.fromkeys(CHECKS, False))
        | {code: True for code in CHECKS if form.lists("enabledRules", code)}
        | {code: False for code in CHECKS if form.lists("disabledRules", code)}
    )


def matches_of(
    result: dict[str, Any], source: AnnotatedText, messages: str
) -> list[dict[str, Any]]:
    """One for each place of a finding, since a match has only one."""
    sentences = result["sentences"]
    places = [
        finding | place
        for finding in result["findings"]
        if not _needs_more_text(finding, sentences, source.text)
        and not _differs_in_markup(finding, source)
        and finding["code"] not in _OF_WHOLE_TEXTS
        for place in [finding, *finding.get("also", ())]
    ]
    return [
        _match(place, sentences, source, messages)
        for place in sorted(places, key=lambda place: place["start"])
    ]


def _needs_more_text(finding: dict[str, Any], sentences: list[dict[str, int]], text: str) -> bool:
    start, end = finding["start"], finding["end"]
    is_first = finding["code"] in _LOOKING_BACK and start < sentences[0]["end"]
    return is_first and not _RELATIVE_PRONOUN.search(text, max(start - _CONTEXT, 0), end)


def _differs_in_markup(finding: dict[str, Any], source: AnnotatedText) -> bool:
    if finding["code"] != "repetition":
        return False
    later, earlier = (source.stood_for(p["start"], p["end"]) for p in (finding, finding["related"]))
    return later != earlier


def _match(
    finding: dict[str, Any], sentences: list[dict[str, int]], source: AnnotatedText, messages: str
) -> dict[str, Any]:
    text, code, start, end = source.text, finding["code"], finding["start"], finding["end"]
    offset, stop = source.units(start, end)
    # A heading is in no sentence.
    sentence = next((s for s in sentences if s["start"] <= start < s["end"]), finding)
    # Clients disagree on how the context is counted, which only matters after such a character.
    before = _TWO_UNITS.split(text[max(start - _CONTEXT, 0) : start])[-1]
    context = before + text[start : end + _CONTEXT]
    # A replacement across markup would delete that too.
    replacements = [] if source.has_markup(start, end) else finding["replacements"]
    return {
        "message": finding["message"],
        "shortMessage": CHECKS[code].title(messages),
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
            "description": CHECKS[code].title(messages),
            "issueType": "grammar" if code in _OF_GRAMMAR else "style",
            "category": {"id": _CATEGORY, "name": _CATEGORY_NAMES[messages]},
        },
    }
