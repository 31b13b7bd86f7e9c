"""A text as a list of sentences, and a splitter that needs no parser to get there."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

MIN_SENTENCES = 5
MAX_SENTENCES = 40

_CLOSERS = "\"'“”‘’«»)\\]"
ENDS_SENTENCE = re.compile(rf"[.!?…][{_CLOSERS}]*$")
_CANDIDATE = re.compile(rf"(\S*?)([.!?…]+[{_CLOSERS}]*)\s+(?=(?:– )?[\"„»‚(]*([A-ZÄÖÜ\d]\w*))")
_ABBREVIATION = re.compile(r"(?:.*\W)?(?:\w|\d\d\d?|[IVX]+)")


@dataclass(frozen=True)
class Passage:
    """`name` is that of the article; `paragraph_starts` are indices into `sentences`."""

    name: str
    sentences: list[str]
    paragraph_starts: list[int]

    @classmethod
    def from_paragraphs(cls, name: str, paragraphs: Iterable[list[str]]) -> "Passage":
        sentences: list[str] = []
        starts = []
        for paragraph in filter(None, paragraphs):
            starts.append(len(sentences))
            sentences += paragraph
        return cls(name, sentences, starts)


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
