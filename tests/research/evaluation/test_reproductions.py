"""The papers' experiments that no workflow's test runs, on reports that follow one pattern."""

from samples import reports

from spacy_coherence.research.evaluation.reproduction import ordering
from spacy_coherence.support.checkpoints import NO_CHECKPOINTS


def test_the_mixes_order_formulaic_reports_and_a_star_makes_no_search_error(
    nlp, tmp_path, monkeypatch
):
    texts = [sentences[:4] for sentences in reports(13)]
    for number, sentences in enumerate(texts):
        file = tmp_path / "apws" / ("train" if number > 2 else "test") / str(number)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(f"id {sentence}\n" for sentence in sentences), "latin-1")
    (tmp_path / "ntsb").symlink_to(tmp_path / "apws")
    monkeypatch.setattr("spacy_coherence.training.user_ensemble._PASSES", (1, 1))
    monkeypatch.setattr("spacy_coherence.ordering.mert._ROUNDS", 2)
    searches, mixes, overall = ordering.reproduce_ordering(nlp, tmp_path, None, NO_CHECKPOINTS)
    for corpus in ("EARTHQUAKES", "ACCIDENTS"):
        errors = [cells[f"{corpus} errors"] for row, cells in searches.rows.items() if "A*" in row]
        assert errors == [0] * 4
        tau = mixes.rows["mix trained for tau"][f"{corpus} τ"]
        assert tau == overall.rows["ours: mix trained for tau"][corpus] and tau.value > 0.8
