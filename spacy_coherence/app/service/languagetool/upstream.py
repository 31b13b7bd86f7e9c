"""The LanguageTool server of the user's, which checks spelling and grammar."""

import logging
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import httpx2
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from ....support.errors import CoherenceError

_TIMEOUT_SECONDS = 60
_log = logging.getLogger("uvicorn.error")


class Upstream:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_valid = False
        if not is_valid:
            raise CoherenceError(
                f"--upstream needs an address such as http://127.0.0.1:8010, not {url!r}."
            )
        # Plug-ins differ in how much of the path they ask for, so users bring each form.
        self._base = url.rstrip("/").removesuffix("/v2/check").removesuffix("/v2")
        self._via = f"1.1 {uuid4().hex}"
        self._has_failed = False

    def refuse_loop(self, request: Request) -> None:
        """Both servers have the same default port, so it is easy to name this one."""
        if self._via in request.headers.get("via", ""):
            raise HTTPException(508, "--upstream names this very server. Give LanguageTool's port.")

    async def json(self, method: str, route: str, body: bytes = b"") -> Any:
        reply = await self._ask(method, route, body)
        try:
            return reply.json()
        except ValueError:
            raise self.failure("does not answer as LanguageTool does") from None

    async def relay(self, request: Request, route: str) -> Response:
        address = f"{route}?{request.url.query}".removesuffix("?")
        reply = await self._ask(request.method, address, await request.body())
        return Response(reply.content, media_type=reply.headers.get("content-type"))

    def failure(self, cause: str) -> HTTPException:
        """Logged once until it works again, since a plug-in asks at every keystroke."""
        problem = f"The server that --upstream names {cause}."
        if not self._has_failed:
            _log.warning("%s Spelling and grammar go unchecked.", problem)
        self._has_failed = True
        return HTTPException(502, problem)

    async def _ask(self, method: str, route: str, body: bytes) -> httpx2.Response:
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Via": self._via}
        try:
            # The text goes to that address alone: through no proxy, and along no redirect.
            async with httpx2.AsyncClient(
                trust_env=False, follow_redirects=False, timeout=_TIMEOUT_SECONDS, headers=headers
            ) as client:
                reply = await client.request(method, f"{self._base}/v2/{route}", content=body)
        except httpx2.RequestError:
            raise self.failure("does not answer") from None
        if reply.status_code == 200:
            self._has_failed = False
            return reply
        failure = self.failure(f"answers with status {reply.status_code}")
        if reply.status_code < 400:
            raise failure
        raise HTTPException(reply.status_code, reply.text.removeprefix("Error: "))
