import random
import shutil
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from samples import FIXTURES, reports

import spacy_coherence as sc
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.score.models import registry
from spacy_coherence.support import weights as weights_format
from spacy_coherence.training import adaptation, user_ensemble

TEXTS = [" ".join(sentences) for sentences in reports(32)]


@pytest.fixture(autouse=True)
def few_passes(monkeypatch):
    monkeypatch.setattr(user_ensemble, "_PASSES", (2, 6))


class Census:
    """A user's model with `before` terms alone, which notes the texts that it is fitted on."""

    fitted_on = []  # noqa: RUF012

    @classmethod
    def fit(cls, texts):
        cls.fitted_on.append({tuple(u.text for u in text) for text in texts})
        return cls()

    def terms(self, sentences):
        is_first = np.array(["Kosten" in sentence.words for sentence in sentences], float)
        return sc.Terms.of(len(sentences), before=is_first[:, None] - is_first)

    def to_state(self):
        return {}

    @classmethod
    def from_state(cls, state):
        return cls()


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    output, measured, measure = tmp_path_factory.mktemp("run") / "model", [], adaptation._measure
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(user_ensemble, "_PASSES", (2, 12))
        patch.setattr(registry, "MODELS", dict(registry.MODELS))
        patch.setattr(adaptation, "_measure", lambda a, s: measured.append(s) or measure(a, s))
        sc.register_model("census.v1", Census)
        np.random.seed(7), random.seed(7)
        figures = sc.train(TEXTS, output)
        draws = np.random.random(), random.random()
        trained = sc.load(output)
        trained("Erst so. Dann so.")
    return SimpleNamespace(
        output=output, figures=figures, nlp=trained, tested=measured[-1], draws=draws
    )


def test_a_narrow_domain_is_learned(run):
    assert run.figures["after"]["tau"] > max(run.figures["before"]["tau"], 0.9)
    (unseen,) = reports(1, seed=1)
    assert sc.order(run.nlp, sorted(unseen))[0].sentences == unseen
    written, backwards = (run.nlp(" ".join(text))._.coherence for text in (unseen, unseen[::-1]))
    assert written.score > 0.6 > 0.3 > backwards.score
    assert {"order", "belonging", "unity", "variety"} < set(written.scores)
    assert written.scores["link"] > 0 > backwards.scores["link"]
    assert not run.nlp.config["components"]["coherence"]["shipped_weights"]


def test_it_learns_what_tells_two_texts_of_the_domain_apart(run):
    first, second = next(
        pair for pair in pairwise(reports(9, seed=2)) if pair[0][1][:8] != pair[1][1][:8]
    )
    spliced = run.nlp(" ".join([*first[:3], *second[3:]]))._.coherence
    assert spliced.score < run.nlp(" ".join(first))._.coherence.score
    assert run.nlp(" ".join([*first, *second]))._.coherence.score < 0.3


def test_the_link_network_itself_learns(run, nlp):
    (unseen,) = reports(1, seed=3)
    only_link = {"link": 1.0, "precedence": 1.0}
    assert sc.order(run.nlp, unseen[::-1], weights=only_link)[0].sentences == unseen
    assert sc.order(nlp, unseen[::-1], weights=only_link)[0].sentences != unseen


def test_the_figures_are_of_held_out_texts_and_the_result_has_seen_all(run):
    measured, final = Census.fitted_on
    tested = {tuple(u.text for u in sample.sentences) for sample in run.tested}
    assert len(tested) == 4 and tested.isdisjoint(measured) and tested < final
    assert len(final) == len(TEXTS)
    kept = assessor_of(run.nlp).ensemble.others["ibm1"].model
    refitted = type(kept).fit([analyse_sentences(run.nlp, text) for text in reports(32)])
    np.testing.assert_allclose(np.sort(kept.unigram), np.sort(refitted.unigram), atol=1e-6)


def test_a_model_with_only_before_terms_counts(run):
    (unseen,) = reports(1, seed=1)
    # It puts the first sentence before four others: 4 for this order, and 0 by chance.
    assert run.nlp(" ".join(unseen))._.coherence.scores["census"] == pytest.approx(4 / 4)
    with pytest.raises(sc.CoherenceError, match=r"census\.v1"):
        sc.load(run.output)


def test_the_callers_random_numbers_are_left_alone(run):
    assert run.draws == (np.random.RandomState(7).random(), random.Random(7).random())


def test_a_failed_run_leaves_the_model_and_a_damaged_one_is_refused(run, tmp_path, monkeypatch):
    output = shutil.copytree(run.output, tmp_path / "model")
    files = {path: path.read_bytes() for path in output.rglob("*") if path.is_file()}

    def interrupted(nlp, folder):
        folder.mkdir()
        raise KeyboardInterrupt

    monkeypatch.setattr(adaptation, "save", interrupted)
    monkeypatch.setattr(adaptation, "adapt", lambda *_, **__: {})
    with pytest.raises(KeyboardInterrupt):
        sc.train(TEXTS[:20], output)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == files
    weights = output / "coherence/weights.zip"
    weights.write_bytes(weights.read_bytes()[:1000])
    with pytest.raises(sc.CoherenceError, match="truncated"):
        sc.load(output)


def test_weights_in_format_1_can_be_trained_further(nlp):
    old = weights_format.read(FIXTURES / "format_1/coherence/weights.zip")
    pipeline = sc.load()
    pipeline.get_pipe("coherence").from_bytes(weights_format.dumps(old))
    adaptation.adapt(pipeline, TEXTS[:20])
    assert pipeline(TEXTS[-1])._.coherence.scores["unity"] > 0.5


def test_english(tmp_path):
    untrained = sc.load("en")
    result = untrained("The pilot landed. The pilot left.")._.coherence
    assert (result.score, result.warnings[0].code, result.grid[1, 0]) == (None, "untrained", "subj")
    with pytest.raises(sc.CoherenceError, match="train"):
        sc.order(untrained, ["One.", "Two."])

    def report(n):
        return [
            f"A plane left gate {n}.",
            "The engine lost power.",
            "The pilot turned back.",
            f"Repairs took {n} days.",
        ]

    figures = sc.train(
        [" ".join(report(n)) for n in range(2, 26)], tmp_path / "en", lang="en", salience=2
    )
    assert figures["before"]["tau"] is None
    assert sc.order(sc.load(tmp_path / "en"), report(40)[::-1])[0].indices == [3, 2, 1, 0]


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (TEXTS[:3] * 10, {}, "found 3 among 30"),
        (TEXTS[0], {}, "list of texts"),
        (TEXTS, {"lang": "fr"}, "no language"),
    ],
)
def test_bad_arguments(tmp_path, texts, options, message):
    with pytest.raises(sc.CoherenceError, match=message):
        sc.train(texts, tmp_path / "model", **options)


def test_a_folder_of_other_things_is_not_replaced(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(sc.CoherenceError, match="not replaced"):
        sc.train(TEXTS, tmp_path)
