"""The reader teaches a link network what it says of each two sentences of short excerpts."""

import random
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, islice, zip_longest

import numpy as np

from ...score.models.link.model import LinkModel
from ...score.models.link.network import Scores, features_of
from ...score.models.link.profile import Profile
from ...score.models.utterance import Discourse, Utterance
from ...score.reader.reader import Reader as LanguageReader
from ...support.checkpoints import Checkpoints
from ...training.link import LinkExample, draw_mixtures, fit_network
from ..corpora.catalogue import TRAINING_GENRES, corpora_of
from .parsed_corpora import Reader
from .shipped import HELD_OUT_TEXTS

# By an excerpt's text, the reader's log-odds for its pairs.
Lessons = Mapping[str, np.ndarray]

_SENTENCES, _MOST_WORDS = 4, 90
_PASSAGES = 450  # of each corpus
# Longer and mixed texts, on which the network is held to its earlier scores.
_REPEATED_SHARE = 0.3


def read_lessons(
    read: Reader, reader: LanguageReader, count: int, checkpoints: Checkpoints
) -> Lessons:
    excerpts, pairs = _excerpts(read)[:count], ~np.eye(_SENTENCES, dtype=bool)
    judged = checkpoints.map_each("lessons", lambda e: reader.judge_pairs(e, pairs), excerpts)
    return dict(zip(map(_text, excerpts), judged, strict=True))


def teach(
    link: LinkModel, profile: Callable[[Utterance], Profile], read: Reader, lessons: Lessons
) -> None:
    """The true orders are left out: on so few texts, the network would learn them by heart."""
    if not lessons:
        return
    network = link.networks[0]

    def example(item: tuple[Sequence[Utterance], np.ndarray | None]) -> LinkExample:
        bag = link.bag(list(map(profile, item[0])))
        own = link.scores(bag)
        taught = own if item[1] is None else _blended(own, *item[1])
        return LinkExample(features_of(network).inputs(bag).halved(), [], {}, taught)

    items: list[tuple[Sequence[Utterance], np.ndarray | None]]
    items = [(e, lessons[_text(e)]) for e in _excerpts(read) if _text(e) in lessons]
    sources = [([*read(name, "train", _PASSAGES)], 1.0) for name in corpora_of("training")]
    items += [
        (m.sentences, None) for m in draw_mixtures(sources, int(_REPEATED_SHARE * len(items)))
    ]
    random.Random(0).shuffle(items)
    fit_network(network, [*map(example, items)], lambda e: e, learn_rate=0.0008, cue_decay=0)


def _blended(own: Scores, follows: np.ndarray, later: np.ndarray, opens: np.ndarray) -> Scores:
    """Midway between the network and the reader. The shares were set on the development half."""
    precedes = later + follows / 3
    return own._replace(
        follows=(own.follows + follows / 2) / 1.5,
        before=(own.before + precedes - precedes.T) / 2,
        start=(own.start + opens.sum(axis=1) / (_SENTENCES - 1)) / 2,
    )


def _excerpts(read: Reader) -> list[Discourse]:
    """The corpora take turns. The large ones have texts that no model or scale is fitted on."""
    rng, columns = random.Random(0), []
    for name in corpora_of("training"):
        part, first = ("validation", HELD_OUT_TEXTS) if name in TRAINING_GENRES else ("train", 0)
        passages = islice(read(name, part, _PASSAGES), first, None)
        texts = [passage.sentences for passage in passages if len(passage.sentences) >= _SENTENCES]
        starts = (rng.choice([0, rng.randint(0, len(text) - _SENTENCES)]) for text in texts)
        cut = (text[start : start + _SENTENCES] for text, start in zip(texts, starts, strict=True))
        columns.append([e for e in cut if sum(len(u.sentence) for u in e) < _MOST_WORDS])
    return list(filter(None, chain(*zip_longest(*columns))))


def _text(excerpt: Discourse) -> str:
    return " ".join(utterance.text for utterance in excerpt)
