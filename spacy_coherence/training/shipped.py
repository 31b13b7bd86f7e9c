"""Training the weights that ship with the library, on the open genres."""

import random
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, tee, zip_longest
from pathlib import Path
from typing import TypeVar

from spacy.language import Language

from ..corpora.catalogue import TRAINING_GENRES
from ..corpora.parsed import read_shards
from ..models.grid import GridSettings
from ..models.link.model import LinkModel
from ..models.registry import fit_models
from ..models.utterance import Utterance
from ..pipeline.standalone import utterances_of_parsed
from ..progress import progress
from ..scoring.assessor import Assessor
from ..scoring.ensemble import Ensemble
from .fitting import fit_grid, fit_mixes, new_link_model
from .link import Lesson, Profiles, fit_network, make_lessons

T = TypeVar("T")

# Most texts are Wikipedia's, so each epoch takes another part of them. The small genres
# are not shown more than once an epoch, as the network would learn them by heart.
_SHARE_PER_EPOCH = {"wikipedia": 0.6}
_TEXTS_FOR_COUNTS = 1200
TEXTS_FOR_MIXES = 250


def read_utterances(
    nlp: Language, corpus: Path, genre: str, part: str, limit: int | None = None
) -> Iterator[list[Utterance]]:
    docs, copies = tee(read_shards(corpus / genre / part, nlp.vocab, limit))
    texts = progress(utterances_of_parsed(nlp, docs), f"{genre} {part}")
    for text, doc in zip(texts, copies, strict=True):
        for index, utterance in enumerate(text):
            utterance.sentence.paragraph = bisect_right(doc.user_data["paragraph_starts"], index)
        if len(text) > 1:
            yield text


def read_profiles(
    nlp: Language, corpus: Path, limits: Mapping[str, int] | None = None
) -> dict[str, list[Profiles]]:
    return {
        genre: [
            [utterance.profile for utterance in text]
            for text in read_utterances(nlp, corpus, genre, "train", (limits or {}).get(genre))
        ]
        for genre in TRAINING_GENRES
    }


def read_balanced(
    nlp: Language, corpus: Path, part: str, per_genre: int
) -> tuple[list[list[Utterance]], list[str]]:
    """Texts and their genres. The genres take turns, so any prefix is balanced too."""
    columns = [
        [(text, genre) for text in read_utterances(nlp, corpus, genre, part, per_genre)]
        for genre in TRAINING_GENRES
    ]
    pairs = list(filter(None, chain.from_iterable(zip_longest(*columns))))
    return [text for text, _ in pairs], [genre for _, genre in pairs]


def train_link(nlp: Language, profiles: dict[str, list[Profiles]], epochs: int) -> LinkModel:
    link = new_link_model(nlp.vocab, list(chain(*profiles.values())))
    fit_network(link.networks[0], genre_epochs(link, profiles, epochs))
    return link


def genre_epochs(
    link: LinkModel, profiles: dict[str, list[Profiles]], epochs: int
) -> list[list[Lesson]]:
    rng = random.Random(0)
    schedule: list[list[Lesson]] = [[] for _ in range(epochs)]
    for genre, texts in profiles.items():
        share = _SHARE_PER_EPOCH.get(genre, 1)
        versions = 1 if share < 1 else 2  # with other negatives each
        made = (
            lesson for _ in range(versions) for lesson in make_lessons(texts, link.featurise, rng)
        )
        lessons = list(progress(made, f"{genre} features"))
        size = round(len(lessons) / versions * share)
        for number, epoch in enumerate(schedule):
            epoch += _cycled(lessons, number * size, size)
    return schedule


def train_scorer(nlp: Language, corpus: Path, link: LinkModel) -> Assessor:
    texts, _ = read_balanced(nlp, corpus, "train", _TEXTS_FOR_COUNTS)
    ensemble = Ensemble(
        link, fit_models(texts, content={"topics": 24}), fit_grid(texts[:2800], GridSettings())
    )
    return fit_mixes(ensemble, *read_balanced(nlp, corpus, "validation", TEXTS_FOR_MIXES))


def _cycled(items: Sequence[T], start: int, size: int) -> list[T]:
    return [items[(start + offset) % len(items)] for offset in range(size)]
