"""A fix's further places in headings, which have no sentences and so no findings of their own."""

import re
from collections.abc import Iterator, Mapping

from ...text.blocks import Edit
from ...text.lines import QUOTES
from .uses import letters, spelled_like, stem

_WORD = r"[^\W_]+(?:[-.][^\W_]+)*"
_QUOTATION = rf"(?<!\w)[{QUOTES}][^{QUOTES}]*"


def respellings(fixes: Mapping[str, str], heading: str) -> Iterator[Edit]:
    """`fixes` has the replacement for each word. Other forms of the same terms follow it."""
    spaced = [re.escape(old[: len(stem(old))]) + r"\w*" for old in fixes if " " in old]
    models = {letters(new): new for new in fixes.values()}
    for found in re.finditer("|".join([_QUOTATION, *spaced, _WORD]), heading):
        old = found[0]
        new = fixes.get(old, old)
        if new == old and letters(old) in models and not (old.islower() or old.isupper()):
            new = spelled_like(old, models[letters(old)])
        if old[0].isupper():
            new = new[0].upper() + new[1:]
        if new != old:
            yield *found.span(), new
