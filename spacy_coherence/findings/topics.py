"""What the checks of topic share: how near sentences are in what they speak of."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..entities.detectors.openers import connective_of
from ..entities.lexicon import TIME_NOUNS
from ..entities.mention import ANAPHORS
from ..score.models.topic import words_of
from ..score.models.utterance import Utterance
from .analysed import AnalysedText
from .check import Cues


class Topics(NamedTuple):
    """For each sentence. A vector is as long as its sentence tells much of a topic."""

    vectors: np.ndarray
    nouns: list[dict[str, str]]  # by lemma, without those of time


def topics_of(text: AnalysedText) -> Topics | None:
    """None if the score's weights have no vectors of topics."""
    lexicon = text.lexicon and text.lexicon.topics
    if not (lexicon and lexicon.table):
        return None
    nouns = [
        {
            lemma: sentence.words[index]
            for index, pos in enumerate(sentence.pos)
            if pos in ("NOUN", "PROPN") and index not in sentence.opaque
            if (lemma := sentence.lemmas[index].lower()) not in TIME_NOUNS
        }
        for sentence in text.sentences
    ]
    return Topics(lexicon.embed([words_of(u.text) for u in text.utterances]), nouns)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)


def belonging(vectors: np.ndarray) -> np.ndarray:
    """For each, its cosine with the others as a whole."""
    return (unit(vectors) * unit(vectors.sum(axis=0) - vectors)).sum(axis=1)


def nearness(text: AnalysedText, these: Sequence[int], those: Sequence[int]) -> Cues:
    """What two sets of sentences have in common: topics, related nouns, and parts of words."""
    topics, lexicon = text.shared(topics_of), text.lexicon
    assert topics and lexicon and lexicon.topics
    ours, theirs = topics.vectors[list(these)], topics.vectors[list(those)]
    nouns = [
        [pair for row in rows for pair in topics.nouns[row].items()] for rows in (these, those)
    ]
    by_topic = [lexicon.topics.embed([words_of(word) for _, word in side]) for side in nouns]
    by_use = [
        lexicon.vectors[[lexicon.vectors.row(word, lemma.title()) for lemma, word in side]]
        for side in nouns
    ]
    wholes = [np.linalg.norm(t, axis=1) @ u for t, u in zip(by_topic, by_use, strict=True)]
    passages = [" ".join(text.utterances[row].text for row in rows) for rows in (these, those)]
    letters = lexicon.topics.read(passages).gram_cosines[0, 1]
    return cosines(
        topic=cosine_of(topics, these, those),
        nearest_sentence=_nearest(ours, theirs),
        nouns=_nearest(*wholes),
        nearest_noun_by_topic=_nearest(*by_topic),
        nearest_noun_by_use=_nearest(*by_use),
        letters=letters**0.5,
    )


def cosines(**values: float) -> Cues:
    """In tenths, so that their weights are about as large as those of other cues."""
    return {name: 10 * float(value) for name, value in values.items()}


def cosine_of(topics: Topics, these: Sequence[int], those: Sequence[int]) -> float:
    return _nearest(*(topics.vectors[list(rows)].sum(axis=0) for rows in (these, those)))


def _nearest(these: np.ndarray, those: np.ndarray) -> float:
    return float(np.max(unit(these) @ unit(those).T))


def points_back(utterance: Utterance) -> bool:
    """Whether it is tied to what came before by a pronoun or an opening connective."""
    sentence = utterance.sentence
    mentions = [m for m in utterance.mentions if m.kind != "participant"]
    leading = mentions[:1] + [m for m in mentions if m.role == "subj"][:1]
    is_anaphoric = sentence.tags[0] == "PDS" or any(
        m.kind in ANAPHORS and m.key != "es" for m in leading
    )
    has_demonstrative = any(
        m.determiner == "demonstrative" and m.key not in TIME_NOUNS for m in utterance.mentions
    )
    return is_anaphoric or has_demonstrative or connective_of(utterance) is not None
