"""The JSON routes: for applications, and for the editor."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse

from ..io.records import read_document
from ..results.finding import edit_for
from ..scoring.verdicts import verdict, verdict_code
from . import schemas
from .dispatcher import Dispatcher, check_size
from .titles import title

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Problem, "description": description}
    for status, description in (
        (413, "The request or its text is too large"),
        (422, "The request cannot be used"),
        (503, "The queue is full"),
    )
}
_FILE = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
}


def json_routes(dispatcher: Dispatcher) -> APIRouter:
    router, jobs = APIRouter(responses=_PROBLEMS), dispatcher.jobs

    @router.post("/score", response_model=schemas.Result)
    async def score(body: schemas.TextRequest, request: Request) -> JSONResponse:
        """The score, links, entities and findings of a text."""
        result = await dispatcher.ask(request, lambda: jobs.score(**dict(body)), len(body.text))
        return JSONResponse(result)

    @router.post("/suggestions", response_model=list[schemas.Suggestion])
    async def suggestions(body: schemas.TextRequest, request: Request) -> Any:
        """Moves and rewordings that raise the score, best first. Apply one at a time."""
        # The editor leaves as soon as the writer types on, and its next check should not wait.
        is_waiting = True
        job = partial(jobs.suggest, lambda: is_waiting, **dict(body))
        try:
            return await dispatcher.ask(request, job, len(body.text), is_long=True)
        finally:
            is_waiting = False

    @router.post("/order", response_model=list[schemas.Order])
    async def order(body: schemas.OrderRequest, request: Request) -> Any:
        """The most coherent orders of the sentences, best first."""
        given = body.text or body.sentences or []
        size = sum(map(len, given))
        return await dispatcher.ask(
            request, lambda: jobs.order(given, body.k, body.search), size, is_long=True
        )

    @router.post("/open", response_model=schemas.Document, openapi_extra={"requestBody": _FILE})
    async def open_file(
        request: Request,
        name: Annotated[str, Query(description="The file's name, such as essay.docx.")],
        text_column: str | None = None,
    ) -> Any:
        """The one text in a file, whose bytes are the request's body."""
        data = await request.body()
        record = await dispatcher.ask(
            request, lambda: read_document(name, data, text_column), 0, is_long=True
        )
        check_size(len(record.text))
        return {"text": record.text}

    @router.post("/editor/review", include_in_schema=False)
    async def review(body: schemas.TextRequest, request: Request) -> JSONResponse:
        result = await dispatcher.ask(request, lambda: jobs.score(**dict(body)), len(body.text))
        language = body.messages or "en"
        for finding in result["findings"]:
            finding["title"] = title(finding["code"], language)
            place = body.text, finding["start"], finding["end"]
            finding["edits"] = [edit_for(*place, new) for new in finding["replacements"]]
        figures = result["score"], result["scores"]
        words = verdict(*figures, language)
        return JSONResponse(result | {"verdict": words, "verdict_code": verdict_code(*figures)})

    return router
