"""The routes under /v2."""

from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from starlette.exceptions import HTTPException

from ..dispatcher import Dispatcher
from .form import read_form
from .replies import LANGUAGES, in_time, is_for_us, joined, own_reply, upstream_reply
from .upstream import Upstream


def languagetool_routes(
    dispatcher: Dispatcher, messages: str, upstream: Upstream | None
) -> APIRouter:
    guards = [Depends(upstream.refuse_loop)] if upstream else []
    router = APIRouter(prefix="/v2", tags=["LanguageTool"], dependencies=guards)

    @router.get("/languages")
    async def languages() -> Response:
        if upstream:
            with suppress(HTTPException, TimeoutError):
                return JSONResponse(await in_time(upstream.json("GET", "languages")))
        return JSONResponse(
            [{"name": name, "code": "de", "longCode": code} for code, name in LANGUAGES.items()]
        )

    @router.get("/check", include_in_schema=False)
    @router.post("/check")
    async def check(request: Request) -> Response:
        """Takes the form fields `language`, and `text` or `data`. Offsets count UTF-16 units."""
        form = await read_form(request)
        if upstream is None:
            return JSONResponse(await own_reply(form, request, dispatcher, messages))
        theirs = upstream_reply(form, upstream)
        if not is_for_us(form):
            return JSONResponse(await theirs)
        return JSONResponse(await joined(own_reply(form, request, dispatcher, messages), theirs))

    if upstream:

        @router.api_route("/words", methods=["GET", "POST"], include_in_schema=False)
        async def words(request: Request) -> Response:
            return await upstream.relay(request, "words")

        @router.post("/words/{change}", include_in_schema=False)
        async def change_words(request: Request, change: Literal["add", "delete"]) -> Response:
            return await upstream.relay(request, f"words/{change}")

    return router


def error_as_text(error: HTTPException) -> Response:
    """Plug-ins show an error as it is."""
    status = 400 if error.status_code == 422 else error.status_code
    return PlainTextResponse(f"Error: {error.detail}", status, error.headers)
