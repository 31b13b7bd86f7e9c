"""The project's corpora of prose, by name and part.

A corpus is one source or site. Its role says what it may be used for:

- "training" has the parts "train" and "validation", which share no document.
- "calibration" gives nothing to training, and has only "validation".
- "unseen" serves for evaluation alone: "development" has its odd documents, "test" the others.

"whole" has validation documents with their headings. Of 10kGNAD, `read_corpus` gives as "test" all
articles, for Cheung & Penn's experiment, and `read_unseen` the even ones.
"""

import random
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Literal

from ...support.errors import CoherenceError
from . import prose
from .document import Document, without_repeats
from .genres import everyday, factual, fiction, unseen
from .passage import MAX_SENTENCES, MIN_SENTENCES, Passage

Role = Literal["training", "calibration", "unseen", "biographies"]

TRAINING_GENRES = ("wikipedia", "klexikon", "wikinews", "bundestag")
PARTS = ("train", "validation", "test")
FEWEST_SENTENCES = 3
_ENCYCLOPEDIAS = {"wikipedia": "wiki", "klexikon": "klexikon"}
_SECTION_LENGTHS = (6, 30)
_WHOLE_LENGTHS = (15, 120)
LONGEST_SENTENCE = 1000  # characters; longer ones are flattened lists and formulas
_VALIDATION_SHARE = 0.12  # of the characters
_CALIBRATION_NOVELS = {"DEU080", "DEU087"}
_TRAINING_NOVELS = {f"DEU0{number}" for number in (70, 71, 72, 76, 77, 78, 82, 83, 88)}


@dataclass(frozen=True)
class Corpus:
    """`read` takes the folder `assets/SOURCE`, where `source` defaults to the corpus's name.

    `most` bounds the passages of a part. Text that stands in the corpora `repeats` is left out.
    """

    genre: str
    role: Role
    parts: tuple[str, ...]
    read: Callable[[Path], Iterable[Document]] | None = None
    most: Mapping[str, int] = field(default_factory=dict)
    source: str = ""
    repeats: tuple[str, ...] = ()


def _corpus(
    role: Role,
    genre: str,
    read: Callable[[Path], Iterable[Document]],
    source: str = "",
    repeats: tuple[str, ...] = (),
    **most: int,
) -> Corpus:
    parts = ("train", "validation") if role == "training" else ("validation",)
    return Corpus(genre, role, parts + ("whole",) * ("whole" in most), read, most, source, repeats)


_training, _calibration = partial(_corpus, "training"), partial(_corpus, "calibration")
_UNSEEN_PARTS = ("development", "test")

CORPORA = {
    "wikipedia": Corpus("encyclopedia", "training", (*PARTS, "whole"), most={"whole": 40}),
    "klexikon": Corpus("encyclopedia", "training", (*PARTS, "whole"), most={"whole": 40}),
    "wikinews": Corpus("news", "training", PARTS),
    "bundestag": Corpus("speech", "training", PARTS),
    "biographies": Corpus("encyclopedia", "biographies", PARTS),
    "dhd": _training("academic", factual.read_papers, whole=24),
    "okfn": _training("blog", factual.read_posts, whole=12),
    "codefor": _training("blog", factual.read_posts, repeats=("okfn",), whole=10),
    "debian": _training("manual", factual.read_asciidoc_book, whole=4),
    "django_girls": _training("manual", factual.read_pages, whole=3),
    "open_source_guide": _training("manual", factual.read_pages, whole=2),
    "open_data_handbook": _training("manual", factual.read_handbook),
    "crisis_management": _training("manual", factual.read_pages),
    "novels": _training("fiction", fiction.read_web_novels),
    "eltec": _training(
        "older fiction",
        partial(fiction.read_eltec, novels=_TRAINING_NOVELS),
        train=1000,
        validation=120,
    ),
    "grimm": _training("older fiction", fiction.read_fairy_tales, train=300, validation=40),
    "laws": _training("law", factual.read_laws),
    "emails": _training("e-mail", everyday.read_emails),
    "plain_bible": _training(
        "plain language", partial(everyday.read_plain_language, site="bible"), "deplain"
    ),
    "alumniportal": _training(
        "plain language", partial(everyday.read_plain_language, site="alumniportal"), "deplain"
    ),
    "freifunk": _calibration("blog", factual.read_posts, validation=140, whole=4),
    "edulabs": _calibration(
        "blog", factual.read_posts, repeats=("okfn", "codefor"), validation=180, whole=10
    ),
    "ceres": _calibration("manual", factual.read_pages, validation=120, whole=4),
    "datenanfragen": _calibration("manual", factual.read_licensed_pages, validation=150, whole=7),
    "mozilla": _calibration("law", factual.read_terms, validation=130),
    "storybooks": _calibration("plain language", fiction.read_storybooks),
    "recipes": _calibration("recipe", factual.read_recipes, validation=120),
    "eltec_calibration": _calibration(
        "older fiction",
        partial(fiction.read_eltec, novels=_CALIBRATION_NOVELS),
        "eltec",
        validation=140,
    ),
    "10kgnad": Corpus("news", "unseen", _UNSEEN_PARTS),
    "pcc": Corpus("commentary", "unseen", _UNSEEN_PARTS),
    "travel_blogs": Corpus("blog", "unseen", _UNSEEN_PARTS),
    "microtexts": Corpus("argument", "unseen", _UNSEEN_PARTS),
    "web": Corpus("web", "unseen", _UNSEEN_PARTS),
}


def corpora_of(role: Role, part: str | None = None) -> list[str]:
    """The names of the corpora with that role, or of those among them that have `part`."""
    return [name for name, c in CORPORA.items() if c.role == role and part in (None, *c.parts)]


def read_corpus(assets: Path, name: str, part: str) -> list[Passage]:
    """The passages of a part, in a fixed random order: any prefix is a fair sample."""
    corpus = CORPORA[name]
    if name == "biographies":
        return list(prose.read_biographies(_articles(assets, "wikipedia", part)))
    shortest, longest = FEWEST_SENTENCES, MAX_SENTENCES
    if part == "whole":
        shortest, longest = _WHOLE_LENGTHS
        passages = read_whole(assets, name, "validation", longest)
    elif corpus.read:
        runs = (run for document in _documents(assets, name, part) for run in document.passages())
        passages = (piece for run in runs for piece in run.pieces())
    elif corpus.role == "unseen" and (name, part) != ("10kgnad", "test"):
        return read_unseen(assets, name, part)
    else:
        passages, shortest = _prose_passages(assets, name, part), MIN_SENTENCES
        if part == "train":
            passages = (piece for passage in passages for piece in passage.pieces())
        elif name in _ENCYCLOPEDIAS:
            shortest, longest = _SECTION_LENGTHS
    return _sample(passages, shortest, longest)[: corpus.most.get(part)]


def read_unseen(assets: Path, name: str, part: str, longest: int = MAX_SENTENCES) -> list[Passage]:
    """An unseen source's odd documents for "development", and its even ones for "test".

    `Passage.text` is the raw text. Of a blog post, these are the first `longest` sentences.
    """
    folder = assets / name
    if not folder.is_dir():
        raise CoherenceError(f"There is no source at {folder}. Run `spacy project run fetch`.")
    passages = {
        "10kgnad": lambda: prose.read_gnad(folder / "test.csv"),
        "pcc": lambda: prose.read_commentaries(folder),
        "travel_blogs": lambda: (d.whole(longest) for d in unseen.read_travel_blogs(folder)),
        "microtexts": lambda: unseen.read_microtexts(folder),
        "web": lambda: unseen.read_web_paragraphs(folder),
    }[name]()
    return _sample(islice(passages, _UNSEEN_PARTS.index(part), None, 2), FEWEST_SENTENCES, longest)


def read_long_texts(assets: Path, part: str) -> dict[str, list[Passage]]:
    """Whole blog posts and articles with their headings, none of which the weights trained on."""
    shortest, longest = _WHOLE_LENGTHS
    split = part.replace("development", "validation")
    found = {"travel_blogs": read_unseen(assets, "travel_blogs", part, sys.maxsize)}
    found |= {name: [*read_whole(assets, name, split, sys.maxsize)] for name in _ENCYCLOPEDIAS}
    return {name: _sample(passages, shortest, longest) for name, passages in found.items()}


def read_whole(assets: Path, name: str, part: str, longest: int) -> Iterator[Passage]:
    """A part's documents with their headings, each up to `longest` sentences."""
    if name in _ENCYCLOPEDIAS:
        return prose.read_articles(_articles(assets, name, part), longest)
    if CORPORA[name].read is None:
        return _prose_passages(assets, name, part)
    return (document.whole(longest) for document in _documents(assets, name, part))


def _articles(assets: Path, name: str, part: str) -> Path:
    return assets / "klexikon/data/splits" / part / _ENCYCLOPEDIAS[name]


def _sample(passages: Iterable[Passage], shortest: int, longest: int) -> list[Passage]:
    kept = [
        passage
        for passage in passages
        if shortest <= len(passage.sentences) <= longest
        and max(map(len, passage.sentences)) <= LONGEST_SENTENCE
    ]
    random.Random(0).shuffle(kept)
    return kept


def _documents(assets: Path, name: str, part: str) -> list[Document]:
    documents = list(_distinct_documents(assets, name))
    if CORPORA[name].role == "calibration":
        return documents
    random.Random(0).shuffle(documents)
    room = _VALIDATION_SHARE * sum(document.size for document in documents)
    parts: dict[str, list[Document]] = {"train": [], "validation": []}
    for document in documents:
        fits = document.size <= room
        room -= document.size * fits
        parts["validation" if fits else "train"].append(document)
    return parts[part]


@lru_cache(maxsize=1)
def _distinct_documents(assets: Path, name: str) -> tuple[Document, ...]:
    seen: set[str] = set()
    for other in (*CORPORA[name].repeats, name):
        corpus = CORPORA[other]
        assert corpus.read
        documents = tuple(without_repeats(corpus.read(assets / (corpus.source or other)), seen))
    return documents


def _prose_passages(assets: Path, name: str, part: str) -> Iterator[Passage]:
    if name in _ENCYCLOPEDIAS:
        return prose.read_encyclopedia(_articles(assets, name, part))
    if name == "wikinews":
        return prose.read_wikinews(assets / "wikinews/data" / part.replace("validation", "dev"))
    if name == "bundestag":
        return prose.read_speeches(assets / "bundestag/plenary_minutes", part)
    return prose.read_gnad(assets / "10kgnad/test.csv")
