"""The fields of a request, in whichever way a client sends them."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, quote_plus, urlencode

from starlette.requests import Request

_SETTING = re.compile(rb"\w+=\S*")


class Form(NamedTuple):
    """`body` holds the same fields, for another server to read."""

    fields: Mapping[str, str]
    body: bytes

    def lists(self, field: str, name: str) -> bool:
        return name.upper() in map(str.strip, self.fields.get(field, "").upper().split(","))


async def read_form(request: Request) -> Form:
    """Like LanguageTool, take the body for a form in UTF-8, whatever type it claims."""
    if request.headers.get("content-type", "").startswith("multipart/form-data"):
        async with request.form(max_files=0) as parts:
            body = urlencode(parts.multi_items()).encode()
    else:
        body = _with_escaped_text(await request.body())
    body = b"&".join(filter(None, [request.scope["query_string"], body]))
    return Form(dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True)), body)


def _with_escaped_text(body: bytes) -> bytes:
    """LibreOffice 7.4 sends `text=…&language=de-DE` and escapes nothing, as its spaces show.

    Read as a form, its text would end at an "&", and each "%20" would shift the offsets.
    """
    if not body.startswith(b"text=") or b" " not in body:
        return body
    parts, settings = body.removeprefix(b"text=").split(b"&"), []
    while len(parts) > 1 and _SETTING.fullmatch(parts[-1]):
        settings.append(parts.pop())
    return b"&".join([b"text=" + quote_plus(b"&".join(parts)).encode(), *reversed(settings)])
