"""The one seam through which a result reaches the layers above it, and only when it is asked to."""

from typing import Any, Literal


def suggest(result: Any, nlp: Any) -> list[Any]:
    from ..repair import suggestions

    return suggestions.suggest(result, nlp)


def render_inline(result: Any) -> str:
    from ...formats.report import page

    return page.render_inline(result)


def grid_as(form: Literal["text", "html", "frame"], grid: Any) -> Any:
    from ...formats.report.grid_table import as_frame, as_html, as_text

    return {"text": as_text, "html": as_html, "frame": as_frame}[form](grid)
