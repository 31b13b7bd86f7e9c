"""The spaCy pipelines that ours build on."""

import spacy
from spacy.language import Language

from ..errors import CoherenceError

BASE_PIPELINES = {"de": "de_core_news_md", "en": "en_core_web_sm"}
# No model here reads named entities, and the recogniser takes a third of the base's time.
_UNUSED = ["ner", "senter"]


class MissingBaseError(CoherenceError):
    """Carries the pipeline's name, for the command line to fetch it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name

    def __str__(self) -> str:
        return (
            f"The spaCy pipeline '{self.name}' is not installed. "
            f"Run: python -m spacy download {self.name}"
        )


def load_base(name: str) -> Language:
    if not spacy.util.is_package(name):
        raise MissingBaseError(name)
    return spacy.load(name, exclude=_UNUSED)
