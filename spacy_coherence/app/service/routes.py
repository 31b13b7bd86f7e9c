"""The JSON routes: for applications."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse

from . import schemas
from .dispatcher import Dispatcher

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
        return await dispatcher.suggest(request, **dict(body))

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
        return {"text": (await dispatcher.read(request, name, text_column)).text}

    return router
