"""Training the resolver on text without any labels.

The network learns to predict each pronoun's gender from the mentions before it. It can do so only
by finding the antecedent, and a pronoun with one agreeing candidate shows it which that is.
"""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import softmax
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Adam

from ...entities import traits
from ...entities.candidates import Describer
from ...entities.mention import ANAPHORS
from ...entities.network import Network, Question
from ...entities.nouns import Nouns
from ...entities.resolution import HINT_ROWS, PAIR_ROWS, read
from ...entities.resolver import Resolver
from ...german.agreement import GENDERS
from ...score.models.utterance import Discourse
from ...support.progress import progress
from ...support.weights import halve_precision
from ..corpora.catalogue import corpora_of
from .nouns import fit_nouns
from .parsed_corpora import Reader, texts_of

# Fiction has the most pronouns, but few that stand for things.
_TEXTS = {"wikipedia": 4000, "bundestag": 2500, "klexikon": 1500, "eltec": 400, "grimm": 80}
_OTHER_TEXTS = 700
_WIDTH = 32
_FEWEST_SIGHTINGS = 25
_BATCH = 256
_RATE = 0.006
_DECAY = 0.001


class Batch(NamedTuple):
    """Indicator matrices: `own` has a row for each pronoun, the others for each candidate."""

    own: csr_matrix
    salience: csr_matrix
    pairs: csr_matrix
    genders: csr_matrix
    hints: csr_matrix
    owners: csr_matrix
    agreement: np.ndarray
    written: np.ndarray


def train_resolver(vocab: Vocab, read: Reader) -> Resolver:
    texts = [
        text
        for name in corpora_of("training")
        for text in texts_of(read, name, "train", _TEXTS.get(name, _OTHER_TEXTS))
    ]
    random.Random(0).shuffle(texts)
    return fit_resolver(texts, fit_nouns(vocab, texts))


def fit_resolver(texts: Sequence[Discourse], nouns: Nouns, epochs: int = 8) -> Resolver:
    """The traits of a pair depend on the chains so far, so a first network supplies those."""
    rng = np.random.default_rng(0)
    trait_names, gender_names = _frequent_traits(texts, nouns)
    network = new_network(len(trait_names) + 1, len(gender_names) + 1, rng)
    describer = Describer(nouns, trait_names, gender_names)
    for part, rounds in ((texts[::5], 3), (texts, epochs)):
        _fit(network, batches_of(describer, network, part, rng), rounds, rng)
    return Resolver(describer, Network(**{k: halve_precision(v) for k, v in vars(network).items()}))


def new_network(n_traits: int, n_genders: int, rng: np.random.Generator) -> Network:
    def noise(scale: float, *shape: int) -> np.ndarray:
        return rng.normal(0, scale, shape).astype(np.float32)

    return Network(
        noise(0.03, n_traits, _WIDTH),
        noise(0.1, PAIR_ROWS, _WIDTH),
        noise(0.2, _WIDTH),
        np.zeros((_WIDTH, len(GENDERS)), np.float32),
        np.zeros((n_genders, len(GENDERS)), np.float32),
        np.zeros((HINT_ROWS, len(GENDERS)), np.float32),
    )


def _frequent_traits(texts: Sequence[Discourse], nouns: Nouns) -> tuple[list[str], list[str]]:
    salience: Counter[str] = Counter()
    genders: Counter[str] = Counter()
    describer = Describer(nouns, (), ())
    for utterance in (utterance for text in texts for utterance in text):
        if pronouns := [m for m in utterance.mentions if m.kind in ANAPHORS]:
            for candidate in describer.candidates(utterance):
                salience.update(candidate.salience_traits())
                genders.update(candidate.gender_traits())
            for pronoun in pronouns:
                slot = traits.slot_of(utterance.sentence, pronoun)
                salience.update(traits.pronoun_traits(utterance.sentence, pronoun, slot, nouns))
    first, second = (
        sorted(name for name, count in counts.items() if count >= _FEWEST_SIGHTINGS)
        for counts in (salience, genders)
    )
    return first, second


def batches_of(
    describer: Describer, network: Network, texts: Iterable[Discourse], rng: np.random.Generator
) -> list[Batch]:
    examples = [
        (weighing.question, weighing.own)
        for text in progress(texts, "pronouns")
        for weighing in read(describer, network, None, text).weighings.values()
    ]
    shuffled = (examples[i] for i in rng.permutation(len(examples)))
    return [_batch(network, part) for part in minibatch(shuffled, _BATCH)]


def _batch(network: Network, examples: Sequence[tuple[Question, list[int]]]) -> Batch:
    def indicators(rows: np.ndarray, width: int) -> csr_matrix:
        starts = np.arange(len(rows) + 1) * rows.shape[1]
        return csr_matrix(
            (np.ones(rows.size, np.float32), rows.ravel(), starts), (len(rows), width)
        )

    own, salience, pairs, genders, hints, agreement = zip(*(q for q, _ in examples), strict=True)
    owners = np.repeat(np.arange(len(examples)), list(map(len, hints)))
    return Batch(
        indicators(np.array(own), len(network.traits)),
        indicators(np.concatenate(salience), len(network.traits)),
        indicators(np.concatenate(pairs), PAIR_ROWS),
        indicators(np.concatenate(genders), len(network.genders)),
        indicators(np.concatenate(hints).astype(int)[:, None], HINT_ROWS),
        indicators(owners[:, None], len(examples)),
        np.concatenate(agreement),
        np.array([[n in written for n in range(len(GENDERS))] for _, written in examples]),
    )


def loss_and_gradient(network: Network, batch: Batch) -> tuple[float, Network]:
    """The negative log-likelihood of the written genders, summed over all possible antecedents."""
    owners = batch.owners
    own = batch.own @ network.traits
    hidden = np.maximum(
        batch.salience @ network.traits + batch.pairs @ network.pairs + owners @ own, 0
    )
    own = np.maximum(own, 0)
    odds, none = np.exp(hidden @ network.output), np.exp(own @ network.none)
    genders = softmax(
        batch.genders @ network.genders + batch.hints @ network.hints + batch.agreement, axis=1
    )
    fitting = odds[:, None] * genders * batch.written[owners.indices]
    fits, none_fits = fitting.sum(axis=1), none * batch.written
    total = owners.T @ odds + none.sum(axis=1)
    explained = owners.T @ fits + none_fits.sum(axis=1)

    d_scores = odds / (owners @ total) - fits / (owners @ explained)
    d_none = none / total[:, None] - none_fits / explained[:, None]
    # Men and women are equally likely to go unnamed, whatever the corpus has more of.
    d_none[:, :2] = d_none[:, :2].mean(axis=1, keepdims=True)
    d_genders = (genders * fits[:, None] - fitting) / (owners @ explained)[:, None]
    d_hidden = d_scores[:, None] * network.output * (hidden > 0)
    d_own = owners.T @ d_hidden + (d_none @ network.none.T) * (own > 0)
    gradient = Network(
        batch.salience.T @ d_hidden + batch.own.T @ d_own,
        batch.pairs.T @ d_hidden,
        d_scores @ hidden,
        own.T @ d_none,
        batch.genders.T @ d_genders,
        batch.hints.T @ d_genders,
    )
    return float(np.log(total / explained).sum()), gradient


def _fit(network: Network, batches: Sequence[Batch], epochs: int, rng: np.random.Generator) -> None:
    # A large epsilon keeps rare traits from moving as fast as frequent ones.
    optimiser = Adam(_RATE, L2=_DECAY / _RATE, eps=0.05, grad_clip=0, use_averages=False)
    schedule = np.concatenate([rng.permutation(len(batches)) for _ in range(epochs)])
    for step, index in enumerate(progress(schedule, "resolver")):
        optimiser.learn_rate = _RATE * (1 - step / len(schedule))
        gradient = loss_and_gradient(network, batches[index])[1]
        for name, values in vars(network).items():
            change = np.ascontiguousarray(getattr(gradient, name), np.float32)
            setattr(network, name, optimiser((0, name), values, change)[0])
