"""The project's parsed corpora, as the models' training reads them."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, tee
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ...pipeline.standalone import utterances_of_parsed
from ...score.models.utterance import Utterance
from ...support.checkpoints import Checkpoints
from ...support.progress import progress
from ...training.mixtures import TrainingText
from ..corpora.parsed import read_shard, read_shards, shards_in

# From a corpus's name, a part and a limit, to that many of its passages.
Reader = Callable[[str, str, int | None], Iterator[TrainingText[Utterance]]]


def reader(nlp: Language, corpus: Path, most: int = 0, cache: Checkpoints | None = None) -> Reader:
    """`most` bounds every limit, for a trial. With a `cache`, a shard is tagged only once."""

    def whole_shard(file: Path) -> list[TrainingText[Utterance]]:
        texts = list(_analysed(nlp, read_shard(file, nlp.vocab)))
        for utterance in (utterance for text in texts for utterance in text.sentences):
            _ = utterance.profile  # which is cached, and so stored too
        return texts

    def read(name: str, part: str, limit: int | None) -> Iterator[TrainingText[Utterance]]:
        limit, label = min(filter(None, (limit, most)), default=None), f"{name} {part}"
        texts: Iterable[TrainingText[Utterance]]
        if cache:
            shards = cache.map(label, whole_shard, shards_in(corpus / name / part, limit))
            texts = islice(chain(*shards), limit)
        else:
            docs = read_shards(corpus / name / part, nlp.vocab, limit)
            texts = progress(_analysed(nlp, docs), label)
        return (text for text in texts if len(text.sentences) > 1)

    return read


def _analysed(nlp: Language, docs: Iterable[Doc]) -> Iterator[TrainingText[Utterance]]:
    docs, copies = tee(docs)
    for text, doc in zip(utterances_of_parsed(nlp, docs), copies, strict=True):
        starts = doc.user_data["paragraph_starts"]
        paragraphs = [bisect_right(starts, index) for index in range(len(text))]
        for utterance, paragraph in zip(text, paragraphs, strict=True):
            utterance.sentence.paragraph = paragraph
        yield TrainingText(doc.user_data["name"], text, paragraphs)


def texts_of(
    read: Reader, name: str, part: str, limit: int | None = None
) -> Iterator[list[Utterance]]:
    return (list(sample.sentences) for sample in read(name, part, limit))
