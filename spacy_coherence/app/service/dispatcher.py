"""Between a request and the worker: limits, waiting, and errors as HTTP has them."""

import asyncio
import logging
import re
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from fastapi import HTTPException, Request

from ...formats.record import Record
from ...formats.records import read_document
from ...support.errors import CoherenceError, Refusal
from .jobs import Jobs
from .limits import MOST_CHARACTERS, SHORT_TEXT
from .worker import QueueFullError, Worker

T = TypeVar("T")

_CLIENT_LEFT = 499
_SURROGATE = re.compile("[\ud800-\udfff]")
_log = logging.getLogger("uvicorn.error")


class Dispatcher:
    def __init__(self, jobs: Jobs) -> None:
        self.jobs, self._worker = jobs, Worker()

    async def ask(
        self, request: Request, job: Callable[[], T], size: int, *, is_long: bool = False
    ) -> T:
        """`size` counts characters. A job whose client leaves before its turn is not run."""
        _check_size(size)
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
            raise HTTPException(422, str(error).encode(errors="replace").decode()) from error
        except Exception as error:
            # Its message is left out, as it may quote the text.
            frames = "".join(traceback.format_tb(error.__traceback__))
            _log.error("%s in a job:\n%s", type(error).__name__, frames)
            raise HTTPException(
                500, "The server failed on this text. Its log says where."
            ) from None

    async def suggest(self, request: Request, text: str, **settings: Any) -> list[dict[str, Any]]:
        # The editor leaves as soon as the writer types on, and its next check should not wait.
        is_waiting = True
        job = partial(self.jobs.suggest, lambda: is_waiting, text=text, **settings)
        try:
            return await self.ask(request, job, len(text), is_long=True)
        finally:
            is_waiting = False

    async def read(self, request: Request, name: str, text_column: str | None = None) -> Record:
        """The one text in the file that is the request's body."""
        data = await request.body()

        def job() -> Record:
            record = read_document(name, data, text_column)
            if _SURROGATE.search(record.text):
                problem = f"{name} has half of a character, a lone surrogate. Save it as UTF-8."
                raise Refusal("damaged", problem)
            return record

        record = await self.ask(request, job, 0, is_long=True)
        _check_size(len(record.text))
        return record


def _check_size(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise HTTPException(
            413,
            f"The text has {characters:,} characters, and the server takes up to "
            f"{MOST_CHARACTERS:,}. Send it in parts, or use `spacy-coherence check`.",
        )


async def _until_disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
