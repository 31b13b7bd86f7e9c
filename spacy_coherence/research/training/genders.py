"""The genders that each form of a noun can have, from the determiners that stand before it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
from scipy.special import softmax

from ...entities.nouns import by_head

# The genders that each determiner allows: masculine, feminine, neuter, plural.
_ALLOWED = {
    word: genders
    for genders, words in {
        "mfp": "der dieser",
        "fp": "die diese keine seine ihre",
        "n": "das ins ans jedes",
        "mp": "den diesen keinen seinen ihren",
        "mn": "dem im am vom zum beim einem diesem seinem ihrem ein kein des eines dieses",
        "m": "einen jeden",
        "f": "eine einer zur jede",
        "p": "zwei drei vier viele vielen mehrere mehreren einige einigen alle allen beiden",
    }.items()
    for word in words.split()
}
# What one form can be: "Lehrer" is masculine or plural, and "Hauses" shows only "des".
_CLASSES = ("m", "f", "n", "p", "mp", "np", "fp", "mn")
# After a comma, the word may be a relative pronoun.
_PHRASE = re.compile(
    rf"(?<!, )\b((?i:{'|'.join(_ALLOWED)})) "
    r"(?:(?!d(?:ie|e[mnrs]) |(?:k?ein|sein|ihr|dies)e\w? |ohne |\w*(?:über|unter) |gegen |zwischen "
    r"|neben |oder |aber |wie )[a-zäöü]\w+e[mnrs]? ){0,2}"
    r"(?:\w+-)*([A-ZÄÖÜ][a-zäöüß]+)(?![\w-])"
)
_NOISE = 0.004
_ROUNDS = 8
_FEWEST_SIGHTINGS, _FEWEST_DETERMINERS = 3, 2
_POSSIBLE = 0.03


def fit_genders(sentences: Iterable[str]) -> dict[str, str]:
    """By lower-case form, the letters of its genders. A compound like its head is left out."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for determiner, noun in _PHRASE.findall(sentence):
            seen[noun.lower()][determiner.lower()] += 1
    forms = sorted(
        (
            w
            for w in seen
            if seen[w].total() >= _FEWEST_SIGHTINGS and len(seen[w]) >= _FEWEST_DETERMINERS
        ),
        key=lambda w: (len(w), w),
    )
    counts = np.array([[seen[form][word] for word in _ALLOWED] for form in forms], float)
    genders: dict[str, str] = {}
    for form, chances in zip(forms, _classify(counts) if forms else (), strict=True):
        found = {
            g for name, p in zip(_CLASSES, chances, strict=True) if p > _POSSIBLE for g in name
        }
        inherited = set(by_head(genders, form) or "")
        # Few sightings leave much open, which the compound's head then settles.
        if not inherited or not inherited <= found:
            genders[form] = "".join(g for g in "mfnp" if g in found)
    return genders


def _classify(counts: np.ndarray) -> np.ndarray:
    """A mixture of multinomials. The root keeps a word's favourite phrase from deciding alone."""
    counts = np.sqrt(counts)
    fits = np.array([[not set(c).isdisjoint(g) for g in _ALLOWED.values()] for c in _CLASSES])
    chances = np.ones((len(counts), len(_CLASSES)))
    for _ in range(_ROUNDS):
        usage = (chances.T @ counts + 1) * fits
        usage = usage / usage.sum(axis=1, keepdims=True) + _NOISE / len(_ALLOWED)
        chances = softmax(counts @ np.log(usage).T + np.log(chances.mean(axis=0) + 1e-3), axis=1)
    return chances
