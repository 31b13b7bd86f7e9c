"""The sentence splitter that defines the passages of the encyclopedias, the news and the speeches.

`text.boundaries` is the one to use. It cuts about one in ten of the 10kGNAD and Wikinews articles
differently, though, and the shuffle protocol's figures compare across releases only as long as its
test passages stay the same. So this one stays as it is, for `prose` alone.
"""

import re
from functools import cache

from .passage import CLOSERS

_CANDIDATE = re.compile(rf"(\S*?)([.!?…]+[{CLOSERS}]*)\s+(?=(?:– )?[\"„»‚(]*([A-ZÄÖÜ\d]\w*))")
_ABBREVIATION = re.compile(r"(?:.*\W)?(?:\w|\d\d\d?|[IVX]+)")


def split_sentences(paragraph: str) -> list[str]:
    """Split edited German prose at its sentence-final punctuation."""
    text = " ".join(paragraph.replace("\xad", "").split())
    sentences, start = [], 0
    for match in _CANDIDATE.finditer(text):
        word, mark, following = match.groups()
        if mark == "." and _is_abbreviation(word.lstrip('("„»'), following):
            continue
        sentences.append(text[start : match.end(2)])
        start = match.end()
    return [sentence for sentence in (*sentences, text[start:]) if sentence]


def _is_abbreviation(word: str, following: str) -> bool:
    abbreviations, function_words = _word_lists()
    if _ABBREVIATION.fullmatch(word):
        # An initial or an ordinal goes on with a noun, not with a capitalised function word.
        return following.lower() not in function_words
    return f"{word}." in abbreviations


@cache
def _word_lists() -> tuple[frozenset[str], frozenset[str]]:
    from spacy.lang.de import German

    nouns = {"jahr", "jahre", "jahren", "tag", "tage", "teil", "zeit", "mann", "a", "recht"}
    more = {"Art.", "Abs.", "Prof.", "geb.", "gest.", "engl.", "lat.", "griech.", "Jh."}
    return (
        frozenset({*(German.Defaults.tokenizer_exceptions or ()), *more}),
        frozenset(German.Defaults.stop_words - nouns),
    )
