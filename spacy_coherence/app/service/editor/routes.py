"""The routes under /editor."""

import json
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from ....findings.check import Check
from ....findings.registry import CHECKS
from ....score.verdicts import HIGH_SCORE, LOW_SCORE
from ....support.errors import Refusal
from ....support.messages import MESSAGES
from ..dispatcher import Dispatcher
from ..limits import MOST_CHARACTERS, MOST_FILE_BYTES
from . import files
from .review import review

_CODES = {413: "too_long", 500: "failed", 503: "busy"}


class Draft(BaseModel):
    text: str
    messages: Literal["de", "en"] = "en"
    switches: dict[str, bool] = {}


def editor_routes(dispatcher: Dispatcher) -> APIRouter:
    router = APIRouter(prefix="/editor", include_in_schema=False)
    jobs = dispatcher.jobs

    @router.get("/setup.js")
    async def setup() -> Response:
        """As a module, so that it is there when the page's scripts start."""
        running = jobs.selection.checks
        values = {
            "checks": [_described(check, check in running) for check in CHECKS.values()],
            "factors": {language: [*m.FACTORS.values()] for language, m in MESSAGES.items()},
            "pipeline": {"name": jobs.name, "has_reader": jobs.has_reader},
            "low_score": LOW_SCORE,
            "high_score": HIGH_SCORE,
            "most_characters": MOST_CHARACTERS,
            "most_file_bytes": MOST_FILE_BYTES,
        }
        script = f"export default {json.dumps(values)};"
        return Response(script, media_type="text/javascript", headers={"Cache-Control": "no-cache"})

    @router.post("/review")
    async def review_draft(draft: Draft, request: Request) -> Response:
        def job() -> dict[str, Any]:
            result = jobs.score(**dict(draft))
            return review(jobs.analyse.tidied, result, draft.messages)

        return JSONResponse(await dispatcher.ask(request, job, len(draft.text)))

    @router.post("/suggestions")
    async def suggestions(draft: Draft, request: Request) -> Response:
        return JSONResponse(await dispatcher.suggest(request, **dict(draft)))

    @router.post("/open")
    async def open_file(request: Request, name: str) -> Response:
        record, data = await dispatcher.read(request, name), await request.body()
        return JSONResponse(files.opened(record, data))

    @router.post("/save")
    async def save(
        request: Request, kind: files.Kind, size: Annotated[int, Query(ge=0)]
    ) -> Response:
        """The body is the original file, of `size` bytes, and then the text."""
        body = await request.body()
        original, text = body[:size], body[size:].decode(errors="replace")
        return Response(
            await dispatcher.ask(request, lambda: files.saved(kind, original, text), 0),
            media_type="application/octet-stream",
        )

    return router


def _described(check: Check, is_on: bool) -> dict[str, Any]:
    return {
        "code": check.code,
        "titles": {language: check.title(language) for language in MESSAGES},
        "example": check.example and check.example.marked,
        "is_on": is_on,
    }


def error_with_code(error: HTTPException) -> Response:
    """By the code, the page says the cause in its own language."""
    refusal = error.__cause__ if isinstance(error.__cause__, Refusal) else None
    problem = {
        "detail": error.detail,
        "code": refusal.code if refusal else _CODES.get(error.status_code),
        "ranges": [{"start": a, "end": b} for a, b in refusal.ranges] if refusal else [],
    }
    return JSONResponse(problem, error.status_code)
