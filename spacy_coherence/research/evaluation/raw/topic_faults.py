"""Putting a stray sentence or a seam into a real text."""

import random
from collections.abc import Iterator, Sequence

from ....findings.analysed import AnalysedText, Place
from ....findings.checks.off_topic import stands_alone
from ....findings.injection import Damage
from ....score.models.utterance import Discourse, Utterance

# Longer texts digress on purpose.
_LONGEST_HOST = 16


def stray_sentence(
    text: AnalysedText, others: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """A statement of another text of the source, anywhere after the first sentence."""
    for _ in range(6 * (len(text.utterances) <= _LONGEST_HOST)):
        other = rng.choice(others)
        if other is not text.utterances and stands_alone(stray := rng.choice(other)):
            yield _inserted(text, rng.randint(1, len(text.utterances)), stray)


def _inserted(text: AnalysedText, row: int, new: Utterance) -> Damage:
    utterances, paragraphs = list(text.utterances), [s.paragraph for s in text.sentences]
    utterances.insert(row, new)
    paragraphs.insert(row, paragraphs[max(row - 1, 0)])
    return Damage(utterances, paragraphs, Place(row, 0, len(new.sentence)))


def second_text(
    text: AnalysedText, others: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """The text or its first part, and then another text. Half have no break between them."""
    for _ in range(3):
        other, n = rng.choice(others), len(text.utterances)
        if other is text.utterances:
            continue
        if rng.randrange(2):
            n, other = rng.randint(min(n, 3), n), other[: rng.randint(3, 12)]
        paragraphs = [sentence.paragraph for sentence in text.sentences[:n]]
        offset = paragraphs[-1] - other[0].sentence.paragraph + rng.randrange(2)
        paragraphs += [utterance.sentence.paragraph + offset for utterance in other]
        yield Damage(
            [*text.utterances[:n], *other], paragraphs, Place(n, 0, len(other[0].sentence))
        )
