import pytest

from spacy_coherence.score.verdicts import FACTORS, verdict_code
from spacy_coherence.support.messages import en

SOUND = dict.fromkeys(FACTORS, 0.9) | {"grid": -3.0}


@pytest.mark.parametrize(
    ("score", "scores", "code"),
    [
        (None, {}, "none"),
        (0.8, SOUND, "high"),
        (0.3, SOUND | {"order": 0.4}, "middling"),
        (0.1, {"grid": 0.0}, "low"),
        (0.01, SOUND | {"order": 0.05, "belonging": 0.2}, "belonging"),
        *((0.25, SOUND | {name: 0.35}, name) for name in FACTORS),
    ],
)
def test_the_words_name_the_cause(score, scores, code):
    assert verdict_code(score, scores) == code
    assert code in en.VERDICTS
