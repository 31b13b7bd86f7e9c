"""The contract of feature sets, over all of them."""

import json
from dataclasses import replace
from zlib import crc32

import numpy as np
import pytest
from contextual import contextual_space
from samples import BIOGRAPHY, FIXTURES, STRANGER, toy_topics

from spacy_coherence import CoherenceError
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.score.models.link import cues
from spacy_coherence.score.models.link.bag import Bag, Lexicon, count_rarity
from spacy_coherence.score.models.link.feature_set import feature
from spacy_coherence.score.models.link.network import build_link_network
from spacy_coherence.score.models.link.sets import FEATURE_SETS, LINK_V2, SURFACE_V1
from spacy_coherence.score.models.link.surface import surface_profile
from spacy_coherence.score.models.utterance import Utterance
from spacy_coherence.text.encoding import Encoding
from spacy_coherence.text.vectors import WordVectors

# What each set gave when weights were first trained on it. Add to the file; never change it.
FROZEN = FIXTURES / "feature_sets.json"
SENTENCES = [*BIOGRAPHY, STRANGER, "„Aber warum hat er das nicht gesagt?“", "Ach!"]


@pytest.fixture(scope="module")
def utterances(nlp):
    found, rng = analyse_sentences(nlp, SENTENCES), np.random.default_rng(0)
    for utterance in found:
        vectors = rng.normal(size=(len(utterance.sentence), 4)).astype("f")
        utterance.sentence.encoding = Encoding(vectors, np.ones(4, "f"))
    return found


@pytest.fixture(scope="module")
def lexicon(nlp, utterances):
    profiles = [utterance.profile for utterance in utterances]
    rarity = count_rarity([profile] for profile in profiles)
    return Lexicon(WordVectors.fit(nlp.vocab), rarity, toy_topics(), contextual_space(profiles))


def profiles_for(features, utterances):
    if features is SURFACE_V1:
        return list(map(surface_profile, SENTENCES))
    return [utterance.profile for utterance in utterances]


def summary(features, bag):
    inputs = features.inputs(bag)
    found = {"cues": crc32(np.sort(inputs.cues).astype("<u4").tobytes())}
    for level in ("sentences", "pairs"):
        values = np.abs(getattr(inputs, level), dtype=float).reshape(
            -1, len(features.columns(level))
        )
        places = np.arange(values.size).reshape(values.shape)
        found[level] = [values.shape[1], *((values * np.cos(places * k)).sum() for k in range(3))]
    return found


@pytest.mark.parametrize("features", FEATURE_SETS.values(), ids=FEATURE_SETS)
class TestEachSet:
    def test_it_gives_what_its_weights_were_trained_on(self, features, utterances, lexicon):
        found = summary(features, Bag(profiles_for(features, utterances), lexicon))
        expected = json.loads(FROZEN.read_text())[features.name]
        assert found.pop("cues") == expected.pop("cues")
        for level, values in expected.items():
            assert found[level] == pytest.approx(values, abs=0.03)

    @pytest.mark.parametrize("rows", [[9], [9, 9], [0, 1], range(10)])
    def test_it_has_the_widths_that_it_declares(self, features, utterances, lexicon, rows):
        profiles, n = profiles_for(features, utterances), len(rows)
        inputs = features.inputs(Bag([profiles[row] for row in rows], lexicon))
        assert inputs.sentences.shape == (n, len(features.columns("sentences")))
        assert inputs.pairs.shape == (n, n, len(features.columns("pairs")))
        assert np.isfinite(inputs.sentences).all() and np.isfinite(inputs.pairs).all()
        assert inputs.counts.sum() == len(inputs.cues)

    def test_it_cannot_see_the_order_of_the_bag(self, features, utterances, lexicon):
        profiles, order = profiles_for(features, utterances), [3, 9, 0, 7, 4, 2, 8, 1, 6, 5]
        straight = features.inputs(Bag(profiles, lexicon))
        shuffled = features.inputs(Bag([profiles[i] for i in order], lexicon))
        np.testing.assert_allclose(straight.sentences[order], shuffled.sentences, atol=1e-4)
        np.testing.assert_allclose(straight.pairs[np.ix_(order, order)], shuffled.pairs, atol=1e-4)

    def test_its_features_have_names_of_their_own(self, features):
        assert len({member.name for member in features.features}) == len(features.features)


def test_new_features_reach_only_the_set_that_names_them(utterances, lexicon, monkeypatch):
    before = LINK_V2.inputs(Bag([u.profile for u in utterances], lexicon))
    registered = list(cues.CUE_FAMILIES)
    try:
        shouting = cues.cue_family()(lambda found: [("shouts", "!" in found.sentence.words)])
        lengths = feature("sentences", 1)(lambda bag: [[len(p.text)] for p in bag.profiles])
        extended = LINK_V2.extended("trial.v1", lengths, cues=[shouting])
        monkeypatch.setitem(FEATURE_SETS, extended.name, extended)
        profiles = [Utterance(replace(u.sentence)).profile for u in utterances]
        old, new = (features.inputs(Bag(profiles, lexicon)) for features in (LINK_V2, extended))
        [scores] = build_link_network("trial.v1", rows=50).initialize().predict([new])
    finally:
        cues.CUE_FAMILIES[:] = registered
    for was, now in zip(before, old, strict=True):
        np.testing.assert_array_equal(was, now)
    assert (new.counts == old.counts + 1).all()
    assert new.sentences[-1, -1] == len("Ach !")
    assert scores.follows.shape == (10, 10)


def test_a_set_of_a_later_release_asks_for_an_upgrade():
    with pytest.raises(CoherenceError, match=r"link\.v99.*Upgrade"):
        build_link_network("link.v99")
