"""What every request passes first: who asks, and with how much."""

import asyncio
import re
from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .limits import MOST_BYTES, MOST_FILE_BYTES

# Browser extensions and desktop editors have schemes of their own, which no web page can claim.
PLUG_IN_ORIGINS = r"(?!https?:)[a-z][a-z0-9+.-]*://.*"
_LINGER_SECONDS = 2
_FILE_LIMITS = {
    "/open": MOST_FILE_BYTES,
    "/editor/open": MOST_FILE_BYTES,
    "/editor/save": MOST_FILE_BYTES + MOST_BYTES,
}
_SMALLER_FILE = "Compress or remove the file's pictures, or use `spacy-coherence check`."


class Guard:
    """`bound` is the address that the server listens on. `hosts` and `origins` are allowed too."""

    def __init__(
        self, app: ASGIApp, bound: str, hosts: Collection[str], origins: Collection[str]
    ) -> None:
        self._app, self._origins = app, origins
        self._hosts = {name.lower() for name in ("localhost", bound, *hosts)}
        self._is_open = not is_loopback(bound)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # LTeX adds "/v2/check" to an address that ends in a slash.
        scope = {**scope, "path": "/" + scope["path"].lstrip("/")}
        headers = Headers(scope=scope)
        limit = _FILE_LIMITS.get(scope["path"], MOST_BYTES)
        advice = _SMALLER_FILE if limit > MOST_BYTES else "Send the text in parts."
        too_large = f"The request has more than {limit:,} bytes. {advice}"
        if not self._is_own_host(headers.get("host", "")):
            problem = "This Host is not the server's. To allow it, start with --allow-host NAME."
            return await _refuse(400, problem, receive, send)
        if not self._is_welcome(headers.get("origin"), headers["host"]):
            problem = "Other sites may not use this server. To allow one, use --allow-origin URL."
            return await _refuse(403, problem, receive, send)
        if max(int(headers.get("content-length", 0)), len(scope["query_string"])) > limit:
            return await _refuse(413, too_large, receive, send)
        body, has_more = bytearray(), True
        while has_more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            has_more = message.get("more_body", False)
            if len(body) > limit:
                return await _refuse(413, too_large, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send)

    def _is_own_host(self, header: str) -> bool:
        """A foreign site can point its own name at this machine, but it cannot be an address."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
            return name in self._hosts or ip_address(name).is_loopback or self._is_open
        except ValueError:
            return False

    def _is_welcome(self, origin: str | None, host: str) -> bool:
        if origin is None or origin in (f"http://{host}", f"https://{host}", *self._origins):
            return True
        return re.fullmatch(PLUG_IN_ORIGINS, origin) is not None


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


async def _refuse(status: int, problem: str, receive: Receive, send: Send) -> None:
    """Answer at once, and then let the client finish sending: a reset would hide the answer."""
    response = JSONResponse({"detail": problem}, status)
    await send({"type": "http.response.start", "status": status, "headers": response.raw_headers})
    await send({"type": "http.response.body", "body": response.body, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body", "body": b""})
