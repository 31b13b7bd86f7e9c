"""LanguageTool's HTTP protocol, which editors' grammar plug-ins speak."""

import re
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from starlette.exceptions import HTTPException

from .annotated import AnnotatedText, utf16_length
from .dispatcher import Dispatcher
from .titles import title

LANGUAGES = {
    "de": "German",
    "de-DE": "German (Germany)",
    "de-AT": "German (Austria)",
    "de-CH": "German (Swiss)",
}
CATEGORY = "COHERENCE"
_OF_GRAMMAR = ("wrong_pronoun", "tense_shift")
# A plug-in may send one paragraph at a time, so what its first sentence refers to may be unseen.
_LOOKING_BACK = ("no_antecedent", "not_introduced", "wrong_pronoun", "wrong_connective")
_CONTEXT = 40
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def languagetool_routes(dispatcher: Dispatcher, messages: str) -> APIRouter:
    router = APIRouter(prefix="/v2", tags=["LanguageTool"])
    software = {
        "name": "spacy-coherence",
        "version": version("spacy-coherence"),
        "buildDate": "",
        "apiVersion": 1,
        "premium": False,
        "status": "",
    }

    @router.get("/languages")
    async def languages() -> list[dict[str, str]]:
        return [{"name": name, "code": "de", "longCode": code} for code, name in LANGUAGES.items()]

    @router.get("/check", include_in_schema=False)
    @router.post("/check")
    async def check(request: Request) -> Response:
        """Takes the form fields `language`, and `text` or `data`. Offsets count UTF-16 units."""
        try:
            async with request.form(max_files=0) as form:
                fields = {**request.query_params, **{key: str(form[key]) for key in form}}
            language, source = _language(fields), AnnotatedText.of(fields)
            text = source.text
            result = await dispatcher.ask(
                request, lambda: dispatcher.jobs.score(text, messages), len(text)
            )
        except HTTPException as error:
            status = 400 if error.status_code == 422 else error.status_code
            return PlainTextResponse(f"Error: {error.detail}", status, error.headers)
        matches = [
            _match(finding, result["sentences"], source, messages)
            for finding in result["findings"]
            if _is_wanted(finding["code"], fields)
            and not (finding["code"] in _LOOKING_BACK and _is_in_first_sentence(finding, result))
        ]
        named = {"name": LANGUAGES[language], "code": language}
        return JSONResponse(
            {
                "software": software,
                "warnings": {"incompleteResults": False},
                "language": named | {"detectedLanguage": named},
                "matches": matches,
            }
        )

    return router


def _language(fields: Mapping[str, str]) -> str:
    code = fields.get("language", "").lower().replace("_", "-")
    if not code:
        raise HTTPException(400, "Missing 'language' parameter. Give de-DE, or auto.")
    if code != "auto" and code.partition("-")[0] != "de":
        raise HTTPException(400, f"This server checks only German. Give {', '.join(LANGUAGES)}.")
    return next((known for known in LANGUAGES if known.lower() == code), "de-DE")


def _is_wanted(code: str, fields: Mapping[str, str]) -> bool:
    def lists(field: str, name: str) -> bool:
        return name.upper() in map(str.strip, fields.get(field, "").upper().split(","))

    if lists("disabledRules", code):
        return False
    if lists("enabledRules", code):
        return True
    if fields.get("enabledOnly", "").lower() in ("true", "yes"):
        return lists("enabledCategories", CATEGORY)
    return not lists("disabledCategories", CATEGORY)


def _is_in_first_sentence(finding: dict[str, Any], result: dict[str, Any]) -> bool:
    return finding["start"] < result["sentences"][0]["end"]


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
            "category": {"id": CATEGORY, "name": title(None, messages)},
        },
    }
