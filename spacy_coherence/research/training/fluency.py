"""Training the model of fluency: real sentences, careless ones too, against broken ones."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import SGDClassifier

from ...score.models.fluency import ROWS, TOKEN, Fluency

_COMMON_WORDS = 1500
_STEPS = 32  # of a weight, in one unit. So sums are exact, whatever the order of the sentences.


def train_fluency(sentences: Sequence[str]) -> Fluency:
    rng = random.Random(0)
    tokens = [TOKEN.findall(sentence) for sentence in sentences]
    counts = Counter(token.lower().replace("ß", "ss") for own in tokens for token in own)
    model = Fluency([word for word, _ in counts.most_common(_COMMON_WORDS)], np.zeros(ROWS))
    sound, broken = [], []
    for own in filter(None, tokens):
        written = str.lower if rng.random() < 0.15 else str
        own = _careless(own, rng)
        sound.append(written(" ".join(own)))
        broken.append(written(" ".join(_broken(own, rng))))
    parts = [model.windows(texts)[0] for texts in (sound, broken)]
    rows = np.vstack(parts)
    starts = np.arange(len(rows) + 1, dtype=np.int32) * rows.shape[1]
    values = np.ones(rows.size, np.float32)
    inputs = csr_matrix((values, rows.ravel().astype(np.int32), starts), (len(rows), ROWS))
    # The last steps alone would shift all log-odds by chance, and the threshold on them is set.
    fitted = SGDClassifier("log_loss", alpha=2e-6, fit_intercept=False, average=True)
    fitted.set_params(max_iter=5, tol=None, random_state=0)
    fitted.fit(inputs, np.repeat([1, 0], list(map(len, parts))))
    return Fluency(model.words, (np.rint(fitted.coef_[0] * _STEPS) / _STEPS).astype(np.float32))


def _careless(tokens: list[str], rng: random.Random) -> list[str]:
    """Now and then without commas, or with many words that no lexicon has."""
    if rng.random() < 0.15:
        tokens = [token for token in tokens if token != ","] or tokens
    share = rng.choice([0, 0, 0, 0, 0.1, 0.4])
    return [_misspelt(t, rng) if t.isalpha() and rng.random() < share else t for t in tokens]


def _misspelt(word: str, rng: random.Random) -> str:
    place = rng.randint(1, len(word))
    return word[:place] + rng.choice(["", *"aeihnst"]) + word[place + 1 :]


def _broken(tokens: list[str], rng: random.Random) -> list[str]:
    """Mostly a salad of the words; or keywords; or a phrase that a machine repeats."""
    [kind] = rng.choices(["salad", "keywords", "loop"], [0.9, 0.07, 0.03])
    if kind == "loop":
        start = rng.randrange(len(tokens))
        return (tokens[start : start + rng.randint(1, 2)] * len(tokens))[: len(tokens)]
    if kind == "keywords":
        keywords = [token for token in tokens if token[0].isupper() or len(token) > 6] or tokens
        return rng.choices(keywords, k=len(tokens))
    first, *others = rng.sample(tokens, len(tokens))
    return [first.title() if rng.random() < 0.5 else first, *others]
