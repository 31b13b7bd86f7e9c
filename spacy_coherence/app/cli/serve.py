"""The `serve` command."""

import gc
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

import typer

from ...formats.settings import SettingsFinder
from ...support.extras import missing_extra
from .common import (
    ConfidenceOption,
    ConfigOption,
    IgnoreOption,
    ModelOption,
    ProofreadOption,
    SelectOption,
    load_pipeline,
)


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8081,
    proofread: ProofreadOption = False,
    messages: Annotated[
        Literal["de", "en"] | None,
        typer.Option(help="By default German for plug-ins, and English on the JSON routes."),
    ] = None,
    min_confidence: ConfidenceOption = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name of this server.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="A site whose pages may call it.")
    ] = None,
    model: ModelOption = "de",
    select: SelectOption = None,
    ignore: IgnoreOption = None,
    config: ConfigOption = None,
    upstream: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A LanguageTool server whose matches plug-ins get too."),
    ] = None,
) -> None:
    """Serve an editor, JSON routes, and LanguageTool's protocol for other editors' plug-ins."""
    if not all(map(find_spec, ("fastapi", "httpx2", "uvicorn", "python_multipart"))):
        raise missing_extra("The server", "serve")
    from ..service.app import create_app
    from ..service.guard import is_loopback
    from ..service.languagetool.upstream import Upstream
    from ..service.server import listen, new_server, url_of

    finder = SettingsFinder(
        config, select or (), ignore or (), messages=messages, min_confidence=min_confidence
    )
    settings = dict(finder(Path.cwd()).component)
    other_server = Upstream(upstream) if upstream else None
    with listen(host, port) as listener:
        app = create_app(
            load_pipeline(model, proofread=proofread, config={"coherence": settings}),
            bound=host,
            hosts=allow_host or (),
            origins=[origin.rstrip("/") for origin in allow_origin or ()],
            plug_in_messages=settings.get("messages", "de"),
            upstream=other_server,
        )
        # The pipeline stays, and a collection that went through it would hold up an edit.
        gc.freeze()
        if not is_loopback(host):
            print("warning: whoever reaches this address can use the server.", file=sys.stderr)
        print(
            f"The editor is at {url_of(listener)}/ (Ctrl+C stops it)", file=sys.stderr, flush=True
        )
        new_server(app).run([listener])
