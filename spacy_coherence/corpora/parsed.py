"""The cache of parsed passages: one Doc each, with every sentence parsed alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..errors import CoherenceError
from ..files import replacing
from ..text.segmentation import GIVEN_SENTENCES
from .passage import Passage

_SHARD_SIZE = 500
_ATTRIBUTES = ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP"]


def as_one_sentence(doc: Doc) -> Doc:
    """Forbid the parser to split `doc`."""
    starts = np.full(len(doc), -1, dtype=np.int64)
    starts[:1] = 1
    return doc.from_array("SENT_START", starts.astype(np.uint64))


def parse_passages(nlp: Language, passages: Sequence[Passage]) -> Iterator[Doc]:
    texts = (sentence for passage in passages for sentence in passage.sentences)
    parsed = nlp.pipe((as_one_sentence(nlp.make_doc(text)) for text in texts), batch_size=256)
    for passage in passages:
        sentences = list(islice(parsed, len(passage.sentences)))
        words = [token.text for sentence in sentences for token in sentence]
        spaces = [bool(t.whitespace_) or t.i == len(s) - 1 for s in sentences for t in s]
        doc = Doc(nlp.vocab, words=words, spaces=spaces)
        doc.from_array(_ATTRIBUTES, np.vstack([s.to_array(_ATTRIBUTES) for s in sentences]))
        doc.user_data.update(name=passage.name, paragraph_starts=passage.paragraph_starts)
        yield doc


def write_shards(docs: Iterable[Doc], folder: Path) -> None:
    with replacing(folder) as draft:
        draft.mkdir()
        for number, shard in enumerate(minibatch(docs, _SHARD_SIZE)):
            DocBin(docs=shard, store_user_data=True).to_disk(draft / f"{number:04}.spacy")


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
