"""The cache of parsed passages: one Doc each, with every sentence parsed alone."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..support.errors import CoherenceError
from ..support.files import replacing
from ..support.pool import Lost, map_batches
from ..support.progress import progress
from ..text.segmentation import GIVEN_SENTENCES, as_one_sentence
from .catalogue import CORPORA, read_corpus
from .passage import Passage

_SHARD_SIZE = 500
_HELD_OUT_PASSAGES = {"validation": 300, "test": 500, "development": 150}
_ATTRIBUTES: list[int | str] = ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP"]


def concatenate(parts: Sequence[Doc], vocab: Vocab) -> Doc:
    """The parts' tokens, tags and arcs in one Doc, and nothing else of them."""
    words = [token.text for part in parts for token in part]
    spaces = [bool(t.whitespace_) or t.i == len(part) - 1 for part in parts for t in part]
    for part in parts:
        if part.vocab is not vocab:
            for token in part:
                for text in (token.lemma_, token.tag_, token.dep_):
                    vocab.strings.add(text)
                vocab.morphology.add(str(token.morph))
    doc = Doc(vocab, words=words, spaces=spaces)
    doc.user_data[GIVEN_SENTENCES] = True
    return doc.from_array(_ATTRIBUTES, np.vstack([part.to_array(_ATTRIBUTES) for part in parts]))


def parse_passages(nlp: Language, passages: Sequence[Passage]) -> Iterator[Doc]:
    texts = (sentence for passage in passages for sentence in passage.sentences)
    parsed = nlp.pipe((as_one_sentence(nlp.make_doc(text)) for text in texts), batch_size=256)
    for passage in passages:
        doc = concatenate(list(islice(parsed, len(passage.sentences))), nlp.vocab)
        doc.user_data.update(name=passage.name, paragraph_starts=passage.paragraph_starts)
        yield doc


def convert_corpora(
    nlp: Language,
    assets: Path,
    corpus: Path,
    limit: int = 0,
    names: Iterable[str] = CORPORA,
    processes: int = 1,
) -> None:
    """Parse each part into `corpus/NAME/PART`. A `limit` bounds the passages of each."""
    for name in names:
        for part in CORPORA[name].parts:
            most = limit or (None if part == "train" else _HELD_OUT_PASSAGES.get(part))
            if limit and (name == "biographies" or part == "whole"):
                most = limit // 10 + 2
            passages = read_corpus(assets, name, part)[:most]
            write_shards(nlp, passages, corpus / name / part, processes)


def write_shards(
    nlp: Language, passages: Sequence[Passage], folder: Path, processes: int = 1
) -> None:
    batches = [[shard] for shard in minibatch(passages, _SHARD_SIZE)]
    shards = map_batches(partial(_parse_shards, nlp), batches, processes if batches[1:] else 1)
    with replacing(folder) as draft:
        draft.mkdir()
        for number, shard in enumerate(progress(shards, str(folder), len(batches))):
            if isinstance(shard, Lost):
                raise CoherenceError(f"Parsing {folder} kills its worker. Lower --vars.processes.")
            (draft / f"{number:04}.spacy").write_bytes(shard)


def _parse_shards(nlp: Language, shards: list[list[Passage]]) -> list[bytes]:
    return [DocBin(docs=parse_passages(nlp, s), store_user_data=True).to_bytes() for s in shards]


def read_shards(folder: Path, vocab: Vocab, limit: int | None = None) -> Iterator[Doc]:
    if not folder.is_dir():
        raise CoherenceError(f"There is no corpus at {folder}. Run `spacy project run convert`.")
    shards = (DocBin().from_disk(path) for path in sorted(folder.glob("*.spacy")))
    for doc in islice((doc for shard in shards for doc in shard.get_docs(vocab)), limit):
        doc.user_data[GIVEN_SENTENCES] = True
        yield doc


def reparse(nlp: Language, docs: Iterable[Doc]) -> Iterator[Doc]:
    """Run `nlp` on the Docs' tokens and sentence starts alone."""

    def stripped(doc: Doc) -> Doc:
        copy = Doc(
            nlp.vocab,
            words=[token.text for token in doc],
            spaces=[bool(token.whitespace_) for token in doc],
            sent_starts=[bool(token.is_sent_start) for token in doc],
        )
        copy.user_data[GIVEN_SENTENCES] = True
        return copy

    return nlp.pipe(map(stripped, docs), batch_size=64)
