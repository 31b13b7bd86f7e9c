"""A treebank as a DocBin."""

from itertools import islice
from pathlib import Path

import spacy
from spacy.tokens import DocBin
from spacy.util import minibatch

from ....support.errors import CoherenceError
from ....support.files import replacing
from .article import Article, to_doc
from .formats import read_treebank

_DEV_EVERY = 40


def convert_treebank(source: Path, output: Path) -> str:
    """Write one Doc per article, and return a summary."""
    vocab = spacy.blank("de").vocab
    docs = DocBin(attrs=["TAG", "LEMMA", "SENT_START"], store_user_data=True)
    sentences = chains = skipped = 0
    for article in read_treebank(source):
        docs.add(to_doc(article, vocab))
        sentences += len(article.sentences)
        chains += len(article.chains)
        skipped += article.skipped_links
    if not sentences:
        raise CoherenceError(f"{source} holds no sentence. Give the whole treebank file.")
    with replacing(output) as draft:
        docs.to_disk(draft)
    coreference = f"{chains} chains" if chains else "no coreference found"
    return (
        f"{len(docs)} articles, {sentences} sentences, {coreference}, "
        f"{skipped} links to absent targets skipped"
    )


def split_for_training(source: Path, folder: Path, first: int, last: int) -> str:
    """Write train.spacy and dev.spacy, without the articles at either end that experiments use."""
    total = sum(1 for _ in read_treebank(source))
    if total < first + last + 2:
        raise CoherenceError(
            f"{source} has {total} articles, and the experiments take the first {first} and the "
            f"last {last}. Give the whole treebank, or lower tueba_first and tueba_last."
        )
    vocab = spacy.blank("de").vocab
    parts = {name: DocBin(attrs=["SENT_START"]) for name in ("train", "dev")}
    for number, article in enumerate(islice(read_treebank(source), first, total - last)):
        # Short Docs make even batches, and the tagger needs no chains.
        for sentences in minibatch(article.sentences, 10):
            doc = to_doc(Article(article.name, sentences), vocab)
            parts["train" if number % _DEV_EVERY else "dev"].add(doc)
    with replacing(folder) as draft:
        draft.mkdir()
        for name, docs in parts.items():
            docs.to_disk(draft / f"{name}.spacy")
    return f"{total - first - last} of {total} articles are for training the tagger"
