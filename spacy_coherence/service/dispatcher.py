"""Between a request and the worker: limits, waiting, and errors as HTTP has them."""

import asyncio
import logging
import traceback
from collections.abc import Callable
from typing import TypeVar

from fastapi import HTTPException, Request

from ..support.errors import CoherenceError
from .jobs import Jobs
from .limits import MOST_CHARACTERS, SHORT_TEXT
from .worker import QueueFullError, Worker

T = TypeVar("T")

_CLIENT_LEFT = 499
_log = logging.getLogger("uvicorn.error")


class Dispatcher:
    def __init__(self, jobs: Jobs) -> None:
        self.jobs, self._worker = jobs, Worker()

    async def ask(
        self, request: Request, job: Callable[[], T], size: int, *, is_long: bool = False
    ) -> T:
        """`size` counts characters. A job whose client leaves before its turn is not run."""
        check_size(size)
        try:
            done = asyncio.wrap_future(
                self._worker.submit(job, is_long=is_long or size > SHORT_TEXT)
            )
        except QueueFullError:
            problem = "The server is busy. Try again in a moment."
            raise HTTPException(503, problem, {"Retry-After": "2"}) from None
        leaving: asyncio.Future = asyncio.ensure_future(_until_disconnect(request))
        try:
            await asyncio.wait([done, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            done.cancel()
        if done.cancelled():
            raise HTTPException(_CLIENT_LEFT, "The client has left.")
        try:
            return done.result()
        except CoherenceError as error:
            raise HTTPException(422, str(error)) from None
        except Exception as error:
            # Its message is left out, as it may quote the text.
            frames = "".join(traceback.format_tb(error.__traceback__))
            _log.error("%s in a job:\n%s", type(error).__name__, frames)
            raise HTTPException(
                500, "The server failed on this text. Its log says where."
            ) from None


def check_size(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise HTTPException(
            413,
            f"The text has {characters:,} characters, and the server takes up to "
            f"{MOST_CHARACTERS:,}. Send it in parts, or use `spacy-coherence check`.",
        )


async def _until_disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
