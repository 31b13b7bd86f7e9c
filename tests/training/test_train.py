import pytest
from samples import reports

import spacy_coherence as sc
from spacy_coherence.training import adaptation

TEXTS = [" ".join(sentences) for sentences in reports(32)]


@pytest.fixture(autouse=True)
def few_passes(monkeypatch):
    monkeypatch.setattr(adaptation, "_PASSES", (2, 6))


def test_a_narrow_domain_is_learned_and_a_failed_run_leaves_the_model(tmp_path, monkeypatch):
    output = tmp_path / "model"
    figures = sc.train(TEXTS, output)
    assert figures["after"]["tau"] > max(figures["before"]["tau"], 0.9)
    files = {path: path.read_bytes() for path in output.rglob("*") if path.is_file()}

    def interrupted(nlp, folder):
        folder.mkdir()
        raise KeyboardInterrupt

    monkeypatch.setattr(adaptation, "save", interrupted)
    monkeypatch.setattr(adaptation, "_PASSES", (2, 2))
    with pytest.raises(KeyboardInterrupt):
        sc.train(TEXTS[:20], output)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == files

    trained, (unseen,) = sc.load(output), reports(1, seed=1)
    assert sc.order(trained, sorted(unseen))[0].sentences == unseen
    assert (
        trained(" ".join(unseen))._.coherence.score
        > trained(" ".join(unseen[::-1]))._.coherence.score
    )
    assert not trained.config["components"]["coherence"]["shipped_weights"]
    weights = output / "coherence/weights.zip"
    weights.write_bytes(weights.read_bytes()[:1000])
    with pytest.raises(sc.CoherenceError, match="truncated"):
        sc.load(output)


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
