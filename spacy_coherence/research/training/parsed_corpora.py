"""The project's parsed corpora, as the models' training reads them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

from spacy.language import Language

from ...pipeline.standalone import utterances_of_parsed
from ...score.models.utterance import Utterance
from ...support.checkpoints import NO_CHECKPOINTS, Checkpoints
from ...training.mixtures import TrainingText
from ..corpora.parsed import read_shard, shards_in

# From a corpus's name, a part and a limit, to that many of its passages.
Reader = Callable[[str, str, int | None], Iterator[TrainingText[Utterance]]]


def reader(
    nlp: Language, corpus: Path, most: int = 0, cache: Checkpoints = NO_CHECKPOINTS
) -> Reader:
    """`most` bounds every limit, for a trial. With a `cache`, a shard is tagged only once."""

    def tagged(file: Path) -> list[TrainingText[Utterance]]:
        docs, texts = list(read_shard(file, nlp.vocab)), []
        for doc, text in zip(docs, utterances_of_parsed(nlp, docs), strict=True):
            starts = doc.user_data["paragraph_starts"]
            paragraphs = [bisect_right(starts, index) for index in range(len(text))]
            for utterance, paragraph in zip(text, paragraphs, strict=True):
                utterance.sentence.paragraph = paragraph
                _ = utterance.profile  # which is cached, and so stored too
            texts.append(TrainingText(doc.user_data["name"], text, paragraphs))
        return texts

    def read(name: str, part: str, limit: int | None) -> Iterator[TrainingText[Utterance]]:
        limit = min(filter(None, (limit, most)), default=None)
        shards = cache.map(f"{name} {part}", tagged, shards_in(corpus / name / part, limit))
        return (text for text in islice(chain(*shards), limit) if len(text.sentences) > 1)

    return read


def texts_of(
    read: Reader, name: str, part: str, limit: int | None = None
) -> Iterator[list[Utterance]]:
    return (list(sample.sentences) for sample in read(name, part, limit))
