"""A sentence from another text, such as one left over from an earlier draft."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from ...detectors.openers import connective_of
from ...models.utterance import Discourse
from ..analysed import AnalysedText
from ..check import Check, Example, Learning, Suspect, deletion
from ..injection import Damage, inserted
from ..scale import bent, flags
from ..topics import LOG_ODDS, link_logits, nouns_by_sentence, shared_with, standing_out

_FEWEST_SENTENCES = 3
_NEARBY = 10
# A short text says each thing once, so that sound sentences stand out too.
_SHORT_TEXT, _FLOOR_IF_SHORT = 7, 0.75


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    n = len(text.utterances)
    if text.assessment is None or text.assessment.strays is None or n < _FEWEST_SENTENCES:
        return
    strays, links = text.assessment.strays, text.shared(link_logits)
    for row in np.flatnonzero(strays >= np.median(strays)).tolist():
        around = [text.sentences[r] for r in (row - 1, row + 1) if 0 <= r < n]
        # The opening sets the topic, and a heading announces another.
        if row and any(other.section == text.sentences[row].section for other in around):
            cues = standing_out(strays, row) | bent("link before", links[row - 1], LOG_ODDS)
            cues |= bent("link after", links[row], LOG_ODDS) if row < n - 1 else {}
            yield Suspect(
                text.whole(row),
                cues | flags(*_ties(text, row)),
                fixes=deletion(text, row),
                signs=[("link", row - 1), ("link", row)],
                floor=_FLOOR_IF_SHORT * (n <= _SHORT_TEXT),
            )


def _ties(text: AnalysedText, row: int) -> Iterator[str]:
    nouns, sentence, n = text.shared(nouns_by_sentence), text.sentences[row], len(text.utterances)
    own, before, after = (
        [nouns[row]],
        nouns[max(row - _NEARBY, 0) : row],
        nouns[row + 1 : row + 1 + _NEARBY],
    )
    yield f"sentences {min(n.bit_length(), 6)}"
    yield f"last {row == n - 1}"
    yield f"length {min(len(sentence) // 5, 6)}"
    yield f"shares {min(shared_with(own, before), 2)} {min(shared_with(own, after), 2)}"
    yield f"shares next door {min(shared_with(own, before[-1:] + after[:1]), 2)}"
    yield f"bypassed {min(shared_with(before[-1:], after[:1]), 2)}"
    yield f"nouns {min(len(nouns[row]), 5)}"
    yield f"connective {connective_of(text.utterances[row]) is not None}"
    yield f"quotation {text.quoted[row][0]} {text.quoted[row][-1]}"
    yield f"ends with {sentence.words[-1] if not sentence.words[-1].isalnum() else ''}"
    yield f"opens a paragraph {sentence.paragraph != text.sentences[row - 1].paragraph}"
    yield f"open pronoun {any(i == row for i, _ in text.merged.unresolved)}"


def _inject(
    text: AnalysedText, others: Sequence[Discourse], rng: random.Random
) -> Iterator[Damage]:
    """A sentence of another text of the source, anywhere after the first."""
    for _ in range(3):
        other = rng.choice(others)
        if other is not text.utterances:
            yield inserted(text, rng.randint(1, len(text.utterances)), rng.choice(other))


_MESSAGES = {
    "en": {
        "plain": (
            "This sentence has little to do with the text around it. Delete it, or tie it in."
        ),
    },
    "de": {
        "plain": (
            "Dieser Satz hat wenig mit dem übrigen Text zu tun. Streichen Sie ihn, "
            "oder stellen Sie den Bezug her."
        ),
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
        [""],
        None,
    ),
    learning=Learning(1, _inject, 1.4, 80, per_text=1, least_confidence=0.55, is_assessed=True),
)
