"""The project's parsed corpora, as the models' training reads them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import tee
from pathlib import Path

from spacy.language import Language

from ..corpora.parsed import read_shards
from ..models.utterance import Utterance
from ..pipeline.standalone import utterances_of_parsed
from ..support.progress import progress
from .mixtures import TrainingText

# From a corpus's name, a part and a limit, to that many of its passages.
Reader = Callable[[str, str, int | None], Iterator[TrainingText[Utterance]]]


def reader(nlp: Language, corpus: Path, most: int = 0) -> Reader:
    """`most` bounds every limit, for a trial."""

    def read(name: str, part: str, limit: int | None) -> Iterator[TrainingText[Utterance]]:
        limit = min(filter(None, (limit, most)), default=None)
        docs, copies = tee(read_shards(corpus / name / part, nlp.vocab, limit))
        texts = progress(utterances_of_parsed(nlp, docs), f"{name} {part}")
        for text, doc in zip(texts, copies, strict=True):
            starts = doc.user_data["paragraph_starts"]
            paragraphs = [bisect_right(starts, index) for index in range(len(text))]
            for utterance, paragraph in zip(text, paragraphs, strict=True):
                utterance.sentence.paragraph = paragraph
            if len(text) > 1:
                yield TrainingText(doc.user_data["name"], text, paragraphs)

    return read


def texts_of(
    read: Reader, name: str, part: str, limit: int | None = None
) -> Iterator[list[Utterance]]:
    return (list(sample.sentences) for sample in read(name, part, limit))
