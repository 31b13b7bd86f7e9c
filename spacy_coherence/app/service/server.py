"""Listening on a port."""

import asyncio
import logging
import socket

import uvicorn
from starlette.types import ASGIApp

from ...support.errors import CoherenceError
from .limits import MOST_BYTES

_MOST_CONNECTIONS = 256
# Java's client offers HTTP/2 with each request, and a long job may be cut off when the server ends.
_ROUTINE = ("Unsupported upgrade request", "No supported WebSocket library", "Cancel %s running")


def listen(host: str, port: int) -> socket.socket:
    """Requests wait in the socket until the pipeline is loaded."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise CoherenceError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. "
            "Choose another --port or --host."
        ) from error
    # Connections inherit this. Without it, a short reply may wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def new_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        # Some clients send the text in the URL: it must fit there, and stay out of the log.
        http="h11",
        h11_max_incomplete_event_size=2 * MOST_BYTES,
        access_log=False,
        log_level="warning",
        ws="none",
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=2,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_news)
    return uvicorn.Server(config)


def _is_news(record: logging.LogRecord) -> bool:
    was_cut_off = record.exc_info and record.exc_info[0] is asyncio.CancelledError
    return not (was_cut_off or str(record.msg).startswith(_ROUTINE))
