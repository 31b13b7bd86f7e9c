"""The letters and signs that commands print, from pylatexenc's tables."""

from functools import cache, lru_cache

from pylatexenc.latex2text import LatexNodes2Text


@cache
def _converter() -> LatexNodes2Text:
    return LatexNodes2Text()


@lru_cache(maxsize=1024)
def as_text(source: str) -> str:
    """For a short source only."""
    try:
        return _converter().latex_to_text(source)
    except Exception:  # it raises anything where a command lacks its arguments
        return ""


def symbol(command: str) -> str:
    """Empty unless the command prints one character."""
    spec = _converter().latex_context.get_macro_spec(command)
    printed = spec.simplify_repl if spec else None
    return printed if isinstance(printed, str) and len(printed) == 1 else ""
