"""The spaCy pipelines that ours build on."""

from copy import deepcopy
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model
from thinc.layers.chain import forward as in_turn

from ..support.errors import CoherenceError
from ..support.ops import predict_with, use_blas
from .front import PLAIN_WORD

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
    nlp: Any = spacy.load(name, exclude=_UNUSED)
    if name in BASE_PIPELINES.values():  # another may cut and embed words in other ways
        nlp.tokenizer.token_match = PLAIN_WORD.match
        embed = nlp.get_pipe("tok2vec").model.get_ref("embed")
        predict_with(embed, _embed_each_word_once, in_turn)
    return nlp


def _embed_each_word_once(embed: Model, docs: list[Doc]) -> list[np.ndarray]:
    """All that these bases embed of a token follows from its text, its norm and its space."""
    table = np.vstack([doc.to_array(["ORTH", "SPACY", "NORM"]) for doc in docs])
    _, firsts, rows = np.unique(table.view("V24").ravel(), return_index=True, return_inverse=True)
    tokens, (_, spaces, norms) = list(chain(*docs)), table[firsts].T.copy()
    distinct = Doc(docs[0].vocab, [tokens[i].text for i in firsts.tolist()], (spaces > 0).tolist())
    (vectors,), _ = in_turn(embed, [distinct.from_array("NORM", norms)], False)
    return [vectors[part] for part in np.split(rows, np.cumsum(list(map(len, docs))))[:-1]]


def own_base(base: str | Path | Language) -> Language:
    """The user's choice, with all its components. A `Language` itself is left as it is."""
    if isinstance(base, Language):
        return _sharing_components(base)
    if not isinstance(base, str | Path):
        raise CoherenceError(
            f"base is a pipeline's name, its folder or a Language, not {type(base).__name__}."
        )
    if Path(base, "config.cfg").is_file() or (
        isinstance(base, str) and spacy.util.is_package(base)
    ):
        return spacy.load(base)
    if isinstance(base, str) and base.isidentifier():
        raise MissingBaseError(base)
    raise CoherenceError(f"There is no pipeline at {base}. Give a folder that holds config.cfg.")


def speed_up(nlp: Language) -> Language:
    for _, component in nlp.components:
        if isinstance(model := getattr(component, "model", None), Model):
            use_blas(model)
    return nlp


def _sharing_components(base: Language) -> Language:
    config = {"nlp": {"batch_size": base.batch_size}}
    nlp = spacy.blank(str(base.lang), vocab=base.vocab, config=config, meta=deepcopy(base.meta))
    nlp.tokenizer, nlp.max_length = base.tokenizer, base.max_length
    nlp.config["nlp"]["tokenizer"] = base.config.interpolate()["nlp"]["tokenizer"]
    for name in base.component_names:
        nlp.add_pipe(name, source=base)
    for name in base.disabled:
        nlp.disable_pipe(name)
    return nlp
