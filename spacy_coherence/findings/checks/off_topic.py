"""A sentence from another text, such as one left over from an earlier draft."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log

import numpy as np

from ...entities.lexicon import words
from ...score.models.utterance import Discourse, Utterance
from ..analysed import AnalysedText
from ..check import Check, Cues, Example, Learning, Suspect
from ..injection import Damage, inserted
from ..scale import flags
from ..topics import belonging, cosine_of, cosines, nearness, points_back, topics_of, unit

# In a shorter text, sound sentences stand out too.
_FEWEST_OTHERS = 4
_NEARBY = 12
_FEWEST_NOUNS = 2
# A sentence whose topic has a higher cosine with the rest is no plain stray.
_RELATED = 0.2
# Longer texts take no fault in training. They digress on purpose, and so need more evidence.
_LONGEST_HOST = 16
# These mark an example, a term or a conclusion.
_REMARKS = words(
    "beispiel beispielsweise übrigens hier spricht nennt genannt bezeichnet fazit insgesamt"
)


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    if not (topics := text.shared(topics_of)):
        return
    uses = Counter(lemma for nouns in topics.nouns for lemma in nouns)
    for row, nouns in enumerate(topics.nouns):
        if len(nouns) < _FEWEST_NOUNS or any(uses[lemma] > 1 for lemma in nouns):
            continue
        section = text.sentences[row].section
        near = range(max(row - _NEARBY, 0), min(row + _NEARBY + 1, len(text.sentences)))
        others = [r for r in near if r != row and text.sentences[r].section == section]
        # The opening of a text or a section sets its topic.
        has_company = len(others) >= _FEWEST_OTHERS and others[0] < row
        if (
            has_company
            and any(topics.nouns[r] for r in others)
            and _stands_alone(text.utterances[row])
            and not any(text.quoted[row])
            and cosine_of(topics, [row], others) < _RELATED
        ):
            cues = nearness(text, [row], others) | _setting(text, row, others) | _own(text, row)
            yield Suspect(text.whole(row), cues, signs=[("link", row - 1), ("link", row)])


def _stands_alone(utterance: Utterance) -> bool:
    """Whether it is a statement in running text that does not say how it belongs there."""
    sentence = utterance.sentence
    return (
        sentence.kind == "prose"
        and sentence.words[-1] == "."
        and not sentence.opaque
        and not points_back(utterance)
        and _REMARKS.isdisjoint(sentence.lowers)
    )


def _setting(text: AnalysedText, row: int, others: list[int]) -> Cues:
    """How tight the rest is."""
    topics = text.shared(topics_of)
    assert topics
    rest = belonging(topics.vectors[others])
    uses = Counter(lemma for r in others for lemma in topics.nouns[r])
    tied = np.mean([any(uses[lemma] > 1 for lemma in topics.nouns[r]) for r in others])
    beside = [r for r in (row - 1, row + 1) if r in others]
    own, neighbours = unit(topics.vectors[row]), unit(topics.vectors[beside])
    paragraphs = [text.sentences[r].paragraph == text.sentences[row].paragraph for r in beside]
    return (
        {"sentences": log(len(text.sentences)), "tied": float(tied)}
        | cosines(rest=rest.mean(), loosest=rest.min(), neighbours=(neighbours @ own).max())
        | flags(f"paragraph={all(paragraphs)}", f"last={len(beside) == 1}")
    )


def _own(text: AnalysedText, row: int) -> Cues:
    """A sentence that says little, or says it in unknown words, is near to nothing."""
    topics, sentence = text.shared(topics_of), text.sentences[row]
    assert topics and text.lexicon
    unknown = sum(word.isalpha() and word not in text.lexicon.vectors for word in sentence.words)
    speaks = any(mention.kind == "participant" for mention in text.utterances[row].mentions)
    return {
        "substance": min(float(np.linalg.norm(topics.vectors[row])), 4),
        "length": log(len(sentence)),
        "unknown": min(unknown, 2),
        "speaker": speaks,
        "names": min(sentence.pos.count("PROPN"), 2),
        "adverbs": min(sum(tag in ("ADV", "PROAV", "PDS") for tag in sentence.tags), 2),
    }


def _inject(
    text: AnalysedText, others: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """A statement of another text of the source, anywhere after the first sentence."""
    for _ in range(6 * (len(text.utterances) <= _LONGEST_HOST)):
        other = rng.choice(others)
        if other is not text.utterances and _stands_alone(stray := rng.choice(other)):
            yield inserted(text, rng.randint(1, len(text.utterances)), stray)


_MESSAGES = {
    "en": {
        "plain": "This sentence seems to have another topic than the text around it. "
        "Does it belong here? If so, say how."
    },
    "de": {
        "plain": "Dieser Satz scheint ein anderes Thema zu haben als der Text um ihn herum. "
        "Gehört er hierher? Dann stellen Sie den Bezug her."
    },
}

CHECK = Check(
    "off_topic",
    _MESSAGES,
    _suspects,
    lang=None,
    titles={"en": "Stray sentence", "de": "Fremder Satz"},
    example=Example(
        (
            "Marta Kessler war eine deutsche Malerin und Bildhauerin. Sie wurde 1871 "
            "als Tochter eines Uhrmachers in Görlitz geboren. Nach der Schule "
            "studierte Kessler an einer Akademie in Dresden. [Der Motor verbraucht "
            "etwa sechs Liter Diesel auf hundert Kilometer.] Dort lernte sie den "
            "Verleger Otto Brandt kennen, den sie 1899 heiratete. Das Paar zog 1905 "
            "nach München, wo Kessler ein Atelier eröffnete. In diesem Atelier "
            "entstanden ihre bekanntesten Bilder. Kessler starb 1948 nach langer "
            "Krankheit."
        ),
    ),
    learning=Learning(2, _inject, 0.2, 300, strength=1, rate=0.2, ceiling=0.8),
)
