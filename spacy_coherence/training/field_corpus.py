"""The corpus reader for `spacy train`: gold fields over the base pipeline's own analysis."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training import Example

from ..pipeline.base import load_base
from ..support.errors import CoherenceError
from .reparsing import concatenate, reparse


def make_field_corpus(
    path: Path | None, base: str | None
) -> Callable[[Language], Iterable[Example]]:
    """Read a DocBin with field spans, and parse it once, not in every epoch.

    `base` names the pipeline that tags and parses the gold tokens. None takes the tags and arcs
    in the file, which must then be a base pipeline's and not a treebank's.
    """
    return lambda nlp: _read(path, base, nlp)


@lru_cache(maxsize=2)
def _read(path: Path | None, base: str | None, nlp: Language) -> list[Example]:
    if path is None or not Path(path).is_file():
        raise CoherenceError(f"There is no corpus at {path}. Set --paths.train and --paths.dev.")
    gold = list(DocBin().from_disk(path).get_docs(nlp.vocab))
    parsed = gold if base is None else reparse(load_base(base), gold)
    return [
        Example(concatenate([doc], nlp.vocab), reference)
        for doc, reference in zip(parsed, gold, strict=True)
    ]
