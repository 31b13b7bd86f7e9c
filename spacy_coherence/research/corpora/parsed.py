"""The cache of parsed passages: one Doc each, with every sentence parsed alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ...support.checkpoints import NO_CHECKPOINTS, Checkpoints, pieces_of
from ...support.errors import CoherenceError
from ...support.files import replacing
from ...text.segmentation import GIVEN_SENTENCES, as_one_sentence
from ...training.reparsing import concatenate
from .catalogue import CORPORA, read_corpus
from .passage import Passage

_SHARD_SIZE = 500
_PIECE_SIZE = 50
_HELD_OUT_PASSAGES = {"validation": 300, "test": 500, "development": 150}


def parse_passages(nlp: Language, passages: Sequence[Passage]) -> Iterator[Doc]:
    texts = (sentence for passage in passages for sentence in passage.sentences)
    parsed = nlp.pipe((as_one_sentence(nlp.make_doc(text)) for text in texts), batch_size=256)
    for passage in passages:
        doc = concatenate(list(islice(parsed, len(passage.sentences))), nlp.vocab)
        doc.user_data.update(name=passage.name, paragraph_starts=passage.paragraph_starts)
        yield doc


def convert_corpora(
    nlp: Language, assets: Path, corpus: Path, limit: int, checkpoints: Checkpoints
) -> None:
    """Parse each part into `corpus/NAME/PART`. A `limit` bounds the passages of each."""

    def parts_of(name: str) -> dict[str, list[Passage]]:
        parts = {}
        for part in CORPORA[name].parts:
            most = min(filter(None, (limit, _HELD_OUT_PASSAGES.get(part))), default=None)
            if limit and (name == "biographies" or part == "whole"):
                most = limit // 20 + 4
            parts[part] = read_corpus(assets, name, part)[:most]
        return parts

    for name, parts in zip(CORPORA, checkpoints.map("sources", parts_of, [*CORPORA]), strict=True):
        for part, passages in parts.items():
            write_shards(nlp, passages, corpus / name / part, checkpoints)


def write_shards(
    nlp: Language,
    passages: Sequence[Passage],
    folder: Path,
    checkpoints: Checkpoints = NO_CHECKPOINTS,
) -> None:
    def parse(piece: Sequence[Passage]) -> bytes:
        return DocBin(docs=parse_passages(nlp, piece), store_user_data=True).to_bytes()

    parsed = checkpoints.map(str(folder), parse, pieces_of(passages, _PIECE_SIZE))
    with replacing(folder) as draft:
        draft.mkdir()
        for number, pieces in enumerate(pieces_of(parsed, _SHARD_SIZE // _PIECE_SIZE)):
            merged(pieces, store_user_data=True).to_disk(draft / f"{number:04}.spacy")


def merged(doc_bins: Iterable[bytes], store_user_data: bool = False) -> DocBin:
    whole = DocBin(store_user_data=store_user_data)
    for data in doc_bins:
        whole.merge(DocBin(store_user_data=store_user_data).from_bytes(data))
    return whole


def shards_in(folder: Path, limit: int | None = None) -> list[Path]:
    """Those that hold the first `limit` passages."""
    if not folder.is_dir():
        raise CoherenceError(f"There is no corpus at {folder}. Run `spacy project run convert`.")
    return sorted(folder.glob("*.spacy"))[: limit and -(-limit // _SHARD_SIZE)]


def read_shard(file: Path, vocab: Vocab) -> Iterator[Doc]:
    for doc in DocBin().from_disk(file).get_docs(vocab):
        doc.user_data[GIVEN_SENTENCES] = True
        yield doc


def read_shards(folder: Path, vocab: Vocab, limit: int | None = None) -> Iterator[Doc]:
    return islice((doc for file in shards_in(folder) for doc in read_shard(file, vocab)), limit)
