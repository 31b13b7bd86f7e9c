"""The project's corpora of prose, by name and part."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from . import prose
from .passage import MAX_SENTENCES, MIN_SENTENCES, Passage

TRAINING_GENRES = ("wikipedia", "klexikon", "wikinews", "bundestag")
PARTS = ("train", "validation", "test")
CORPORA = {
    **dict.fromkeys((*TRAINING_GENRES, "biographies"), PARTS),
    "10kgnad": ("test",),
    "pcc": ("test",),
}
_ENCYCLOPEDIAS = ("wikipedia", "klexikon")
_SECTION_LENGTHS = (6, 30)
_LONGEST_SENTENCE = 1000  # characters; longer ones are flattened lists and formulas


def read_corpus(assets: Path, name: str, part: str) -> list[Passage]:
    """The passages of 5 to 40 sentences, in a fixed random order: any prefix is a fair sample."""
    if name == "biographies":
        return list(prose.read_biographies(assets / "klexikon/data/splits" / part / "wiki"))
    passages = _read(assets, name, part)
    if part == "train":
        passages = (piece for passage in passages for piece in _pieces(passage))
    is_section = name in _ENCYCLOPEDIAS and part != "train"
    shortest, longest = _SECTION_LENGTHS if is_section else (MIN_SENTENCES, MAX_SENTENCES)
    kept = [
        passage
        for passage in passages
        if shortest <= len(passage.sentences) <= longest
        and max(map(len, passage.sentences)) <= _LONGEST_SENTENCE
    ]
    random.Random(0).shuffle(kept)
    return kept


def _read(assets: Path, name: str, part: str) -> Iterator[Passage]:
    if name in _ENCYCLOPEDIAS:
        edition = "wiki" if name == "wikipedia" else name
        return prose.read_encyclopedia(assets / "klexikon/data/splits" / part / edition)
    if name == "wikinews":
        return prose.read_wikinews(assets / "wikinews/data" / part.replace("validation", "dev"))
    if name == "bundestag":
        return prose.read_speeches(assets / "bundestag/plenary_minutes", part)
    if name == "pcc":
        return islice(prose.read_commentaries(assets / "pcc"), 1, None, 2)
    return prose.read_gnad(assets / "10kgnad/test.csv")


def _pieces(passage: Passage, size: int = 24) -> Iterator[Passage]:
    """Cut a long training text between paragraphs, since a text costs its length squared."""
    ends = [*passage.paragraph_starts[1:], len(passage.sentences)]
    paragraphs: list[list[str]] = []
    for start, end in zip(passage.paragraph_starts, ends, strict=False):
        filled = sum(map(len, paragraphs))
        if filled + end - start > size and min(filled, ends[-1] - start) >= MIN_SENTENCES:
            yield Passage.from_paragraphs(passage.name, paragraphs)
            paragraphs = []
        paragraphs.append(passage.sentences[start:end])
    yield Passage.from_paragraphs(passage.name, paragraphs)
