"""Routes whose errors have a form of their own."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException


def answering_errors(answer: Callable[[HTTPException], Response]) -> type[APIRoute]:
    class Route(APIRoute):
        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            handle = super().get_route_handler()

            async def handle_or_answer(request: Request) -> Response:
                try:
                    return await handle(request)
                except HTTPException as error:
                    return answer(error)

            return handle_or_answer

    return Route
