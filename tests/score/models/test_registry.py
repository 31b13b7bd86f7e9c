"""The contract of term models, over all of them."""

import pickle
import random

import numpy as np
import pytest

from spacy_coherence import CoherenceError, Terms, register_model
from spacy_coherence.score.models import registry
from spacy_coherence.score.models.permutations import shuffles
from spacy_coherence.support import weights


class Longer:
    """Has only `before` terms."""

    @classmethod
    def fit(cls, texts):
        return cls()

    def terms(self, sentences):
        sizes = np.array([len(sentence.words) for sentence in sentences])
        return Terms.of(len(sizes), before=np.sign(sizes - sizes[:, None]))

    def to_state(self):
        return {}

    @classmethod
    def from_state(cls, state):
        return cls()


@pytest.fixture(scope="module", params=list(registry.MODELS))
def fitted(request, report_utterances):
    entry = registry.MODELS[request.param]
    return registry.Fitted(entry.name, entry.model.fit(report_utterances[:30], **entry.settings))


def test_each_model_learns_the_order_of_unseen_texts(fitted, report_utterances):
    wins = [
        fitted.model.terms(text).centred().lead()
        > fitted.model.terms([text[i] for i in order]).centred().lead()
        for text in report_utterances[30:]
        for order in shuffles(5, random.Random(0), 6)
    ]
    assert np.mean(wins) > (0.65 if fitted.name.startswith("entity") else 0.9)


def test_each_model_ignores_the_order_of_its_bag_and_survives_saving(fitted, report_utterances):
    state = weights.loads(weights.dumps(fitted.model.to_state()))
    text, order = report_utterances[-1], [3, 0, 4, 2, 1]
    expected = fitted.model.terms(text).score(order)
    for copy in (registry.restore_model(fitted.name, state), pickle.loads(pickle.dumps(fitted))):
        found = copy.model.terms([text[i] for i in order]).score(range(5))
        assert found == pytest.approx(expected, abs=1e-3)


def test_each_model_takes_a_single_sentence(fitted, report_utterances):
    assert np.isfinite(fitted.model.terms(report_utterances[0][:1]).score([0]))


def test_a_lead_is_the_score_less_that_of_the_average_order():
    from itertools import permutations

    rng = np.random.default_rng(0)
    shapes = {"start": 4, "end": 4, "follows": (4, 4), "before": (4, 4)}
    for name, shape in shapes.items():
        terms = Terms.of(4, **{name: rng.normal(size=shape)})
        average = np.mean([terms.score(order) for order in permutations(range(4))])
        assert terms.centred().lead() == pytest.approx(terms.score(range(4)) - average), name


def test_the_latest_version_is_fitted_and_an_unknown_one_is_named(report_utterances, monkeypatch):
    monkeypatch.setattr(registry, "MODELS", {})
    for name in ("longer.v10", "longer.v2"):
        register_model(name, Longer)
    assert [fitted.name for fitted in registry.fit_models(report_utterances).values()] == [
        "longer.v10"
    ]
    with pytest.raises(CoherenceError, match=r"longer\.v1'.*register_model"):
        registry.restore_model("longer.v1", {})


@pytest.mark.parametrize(
    ("name", "model", "message"),
    [
        ("longer", Longer, "version"),
        ("unity.v1", Longer, "other than"),
        ("content.v1", Longer, "already"),
        ("longer.v1", dict, "lacks fit"),
    ],
)
def test_bad_registrations(name, model, message):
    with pytest.raises(CoherenceError, match=message):
        register_model(name, model)
