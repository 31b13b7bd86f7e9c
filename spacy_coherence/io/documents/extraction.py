"""From a document to the text that is scored."""

from collections.abc import Iterable
from typing import Any

from ...support.errors import CoherenceError
from .blocks import Block, as_markdown


def extract(format: str, content: Any, name: str) -> str:
    """`content` is the text of a web page, or any other document as an open file.

    Each format's library is imported when it is needed, to keep the start quick.
    """
    blocks: Iterable[Block]
    if format == "html":
        from .web import read_page

        blocks = read_page(content)
    elif format == "docx":
        from .word import read_word

        blocks = read_word(content)
    elif format == "odt":
        from .opendocument import read_opendocument

        blocks = read_opendocument(content)
    else:
        from .pdf import read_pdf

        blocks = read_pdf(content, name)
    if text := as_markdown(blocks):
        return text
    raise CoherenceError("its body has no text. Copy the text into a plain text file")
