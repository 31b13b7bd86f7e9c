"""Filling the pages' templates."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from .wording import decimal, words_in


def filled(template: str, language: str, **values: Any) -> str:
    words = words_in(language)
    return (
        _environment()
        .get_template(template)
        .render(
            language=language,
            t=words,
            decimal=lambda number: "–" if number is None else decimal(number, language),
            counted=lambda key, count: words[key][count != 1].format(count),
            **values,
        )
    )


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
