"""The reply to a check: ours, the upstream server's, and the two joined."""

import asyncio
from collections.abc import Awaitable, Coroutine
from importlib.metadata import version
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from ....text.language import likeliest_other
from ..dispatcher import Dispatcher
from .annotated import AnnotatedText
from .form import Form
from .matches import matches_of, switches_of
from .upstream import Upstream

T = TypeVar("T")
Reply = dict[str, Any]

LANGUAGES = {
    "de": "German",
    "de-DE": "German (Germany)",
    "de-AT": "German (Austria)",
    "de-CH": "German (Swiss)",
}
# LibreOffice gives up after ten.
_PATIENCE_SECONDS = 8.0
_SOFTWARE = {
    "name": "spacy-coherence",
    "version": version("spacy-coherence"),
    "buildDate": "",
    "apiVersion": 1,
    "premium": False,
    "status": "",
}


def is_for_us(form: Form) -> bool:
    return _asked_language(form).partition("-")[0] in ("de", "auto")


async def own_reply(form: Form, request: Request, dispatcher: Dispatcher, messages: str) -> Reply:
    asked = _asked_language(form)
    if not asked:
        raise HTTPException(400, "Missing 'language' parameter. Give de-DE, or auto.")
    if not is_for_us(form):
        raise HTTPException(400, f"This server checks only German. Give {', '.join(LANGUAGES)}.")
    source = AnnotatedText.of(form.fields)
    german = next((code for code in LANGUAGES if code.lower() == asked), "de-DE")

    def check() -> tuple[str, list[Reply]]:
        result = dispatcher.jobs.score(source.text, messages=messages, switches=switches_of(form))
        is_foreign = any(warning["code"] == "wrong_language" for warning in result["warnings"])
        detected = likeliest_other(source.text, "de") if is_foreign else german
        return detected, matches_of(result, source, messages)

    # Some clients ask for the rules on sentences and those on texts apart, and join the replies.
    if form.fields.get("mode") == "allButTextLevelOnly":
        detected, matches = german, list[Reply]()
    else:
        detected, matches = await dispatcher.ask(request, check, len(source.text))
    # The pipeline's judgement of the language is a yes or no, but clients insist on a number.
    language = _named(detected if asked == "auto" else german) | {
        "detectedLanguage": _named(detected) | {"confidence": 1.0}
    }
    return {
        "software": _SOFTWARE,
        "warnings": {"incompleteResults": False},
        "language": language,
        "matches": matches,
    }


async def upstream_reply(form: Form, upstream: Upstream) -> Reply:
    match await upstream.json("POST", "check", form.body):
        case {"matches": list(), "language": {"code": str()}} as reply:
            return reply
    raise upstream.failure("does not answer as LanguageTool does")


async def joined(ours: Coroutine[Any, Any, Reply], theirs: Coroutine[Any, Any, Reply]) -> Reply:
    """Either half alone if the other fails or is late, and our error if both fail."""
    halves = [asyncio.create_task(ours), asyncio.create_task(theirs)]
    try:
        _, late = await asyncio.wait(halves, timeout=_PATIENCE_SECONDS)
        while not (replies := _results(halves)) and late:
            _, late = await asyncio.wait(late, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for half in halves:
            half.cancel()
    if len(replies) < len(halves):
        return (replies or [halves[0].result()])[0] | {"warnings": {"incompleteResults": True}}
    own, reply = replies
    is_german = reply["language"]["code"].partition("-")[0] == "de"
    matches = reply["matches"] + (own["matches"] if is_german else [])
    return reply | {"matches": sorted(matches, key=lambda match: match["offset"])}


async def in_time(answer: Awaitable[T]) -> T:
    return await asyncio.wait_for(answer, _PATIENCE_SECONDS)


def _results(tasks: list[asyncio.Task[Reply]]) -> list[Reply]:
    return [task.result() for task in tasks if task.done() and not task.exception()]


def _asked_language(form: Form) -> str:
    return form.fields.get("language", "").lower().replace("_", "-")


def _named(code: str) -> dict[str, Any]:
    return {"name": {**LANGUAGES, "en": "English"}.get(code, code), "code": code}
