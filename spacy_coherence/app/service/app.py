"""Putting the server together."""

from collections.abc import Collection
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, JSONResponse
from spacy.language import Language
from starlette.exceptions import HTTPException

from .dispatcher import Dispatcher
from .editor.routes import editor_routes, error_with_code
from .guard import PLUG_IN_ORIGINS, Guard
from .jobs import Jobs
from .languagetool.routes import error_as_text, languagetool_routes
from .languagetool.upstream import Upstream
from .routes import json_routes

_STATIC = Path(__file__).parent / "static"
# Named here, since Windows may have another type on record for scripts.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".txt": "text/plain"}
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "script-src-elem 'self'; script-src-attr 'none'; connect-src 'self'; img-src data:; "
        "object-src 'none'; frame-src 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def create_app(
    nlp: Language,
    *,
    bound: str = "127.0.0.1",
    hosts: Collection[str] = (),
    origins: Collection[str] = (),
    plug_in_messages: str = "de",
    upstream: Upstream | None = None,
) -> FastAPI:
    # FastAPI's pages for the description would load their scripts from a CDN.
    app = FastAPI(
        title="spacy-coherence", version=version("spacy-coherence"), docs_url=None, redoc_url=None
    )
    dispatcher = Dispatcher(Jobs(nlp))
    files = {p.relative_to(_STATIC).as_posix(): p for p in _STATIC.rglob("*") if p.suffix in _TYPES}

    @app.get("/static/{name:path}", include_in_schema=False)
    async def static(name: str) -> FileResponse:
        if name not in files:
            raise HTTPException(404)
        return FileResponse(
            files[name], headers=_PAGE_HEADERS, media_type=_TYPES[files[name].suffix]
        )

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def editor() -> FileResponse:
        return await static("index.html")

    app.include_router(json_routes(dispatcher))
    app.include_router(editor_routes(dispatcher))
    app.include_router(languagetool_routes(dispatcher, plug_in_messages, upstream))
    app.exception_handler(HTTPException)(_in_the_clients_form)
    app.exception_handler(RequestValidationError)(_explain)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=list(origins),
        allow_origin_regex=PLUG_IN_ORIGINS,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
    )
    app.add_middleware(Guard, bound=bound, hosts=hosts, origins=origins)
    return app


async def _in_the_clients_form(request: Request, error: HTTPException) -> Response:
    form = {"editor": error_with_code, "v2": error_as_text}.get(request.scope["path"].split("/")[1])
    return form(error) if form else await http_exception_handler(request, error)


async def _explain(request: Request, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own reply repeats the whole input."""
    problems = []
    for problem in error.errors()[:3]:
        place = ".".join(part for part in problem["loc"][1:] if isinstance(part, str))
        problems.append(f"{ascii(place) if place else 'The body'}: {problem['msg']}.")
    advice = "Send JSON with Content-Type: application/json, as /openapi.json describes."
    return JSONResponse({"detail": " ".join([*problems, advice])}, 422)
