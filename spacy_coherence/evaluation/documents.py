"""The documents to evaluate on: the project's parsed corpora, or a user's texts."""

from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language

from ..corpora.parsed import read_shards
from ..corpora.passage import MAX_SENTENCES, MIN_SENTENCES
from ..pipeline.standalone import analyse_sentences, split_texts, utterances_of_parsed
from .tasks import Document

_TWINS = {"wikipedia": "klexikon", "klexikon": "wikipedia"}


def is_parsed_corpus(path: Path) -> bool:
    return (path / "0000.spacy").is_file()


def parsed_documents(
    nlp: Language, folder: Path, limit: int | None, twins: bool = False
) -> list[Document]:
    """`folder` is CORPUS/GENRE/PART. Twins come from the other encyclopedia's same part."""
    docs = list(read_shards(folder, nlp.vocab, limit))
    twin_folder = folder.parent.parent / _TWINS.get(folder.parent.name, "") / folder.name
    others = {}
    if twins and folder.parent.name in _TWINS and is_parsed_corpus(twin_folder):
        others = {
            other.name: other.utterances for other in parsed_documents(nlp, twin_folder, None)
        }
    documents = []
    for doc, utterances in zip(docs, utterances_of_parsed(nlp, docs), strict=True):
        name = doc.user_data["name"]
        sentences = [
            doc[utterance.sentence.tokens[0] : utterance.sentence.tokens[-1] + 1].text
            for utterance in utterances
        ]
        documents.append(Document(name, utterances, sentences, others.get(name)))
    return [document for document in documents if len(document.utterances) >= MIN_SENTENCES]


def raw_documents(nlp: Language, texts: Iterable[str], limit: int | None) -> list[Document]:
    documents: list[Document] = []
    for sentences, _ in split_texts(nlp, texts):
        if MIN_SENTENCES <= len(sentences) <= MAX_SENTENCES:
            documents.append(
                Document(str(len(documents)), analyse_sentences(nlp, sentences), sentences)
            )
        if len(documents) == limit:
            break
    return documents
