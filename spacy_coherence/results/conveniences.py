"""The one seam through which a result reaches the layers above it, and only when it is asked to."""

from typing import Any


def suggest(result: Any, nlp: Any) -> list[Any]:
    from ..repair import suggestions

    return suggestions.suggest(result, nlp)


def render_inline(result: Any) -> str:
    from ..report import page

    return page.render_inline(result)
