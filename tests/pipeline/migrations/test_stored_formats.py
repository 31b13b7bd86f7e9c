import io
import json
import zipfile

import numpy as np
import pytest
import spacy
from samples import FIXTURES, TEXT
from spacy.tokens import DocBin

from spacy_coherence import CoherenceError
from spacy_coherence.pipeline.results.keys import result_key
from spacy_coherence.support import weights

STATE = {
    "a": [1, "ä"],
    "b": {"exact": np.array([0.1], "f"), "halved": np.array([0.5], "f"), "n": np.arange(3)},
}


def test_arrays_come_back_exactly():
    restored = weights.loads(weights.dumps(STATE))
    assert restored["a"] == STATE["a"]
    for name, array in STATE["b"].items():
        np.testing.assert_array_equal(restored["b"][name], array, strict=True)


def test_any_truncation_or_flipped_byte_is_refused_or_harmless():
    data = weights.dumps(STATE)
    for index in range(len(data)):
        with pytest.raises(CoherenceError, match="truncated"):
            weights.loads(data[:index])
        try:
            restored = weights.loads(data[:index] + bytes([data[index] ^ 0xFF]) + data[index + 1 :])
        except CoherenceError:
            continue
        assert weights.dumps(restored) == data


def test_newer_formats_ask_for_an_upgrade(nlp):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("state.json", json.dumps({"format": 99}))
    with pytest.raises(CoherenceError, match="Upgrade"):
        weights.loads(buffer.getvalue())
    doc = nlp(TEXT)
    doc.user_data[result_key("coherence")] = {"format": 99}
    with pytest.raises(CoherenceError, match="Upgrade"):
        _ = doc._.coherence


def test_a_file_that_borrows_gives_the_same_weights_and_is_saved_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "SHIPPED", tmp_path)
    shared = np.random.default_rng(0).normal(size=5000)
    (tmp_path / "lender.zip").write_bytes(weights.dumps({"a": shared}))
    data = weights.dumps({"own": np.arange(3), "b": shared})
    lean = weights.borrowing(data, "lender.zip")
    saved = weights.whole(lean, "here")
    assert len(lean) < len(data) / 20
    assert weights.dumps(weights.loads(lean)) == data
    (tmp_path / "lender.zip").write_bytes(weights.dumps({"a": shared + 1}))
    assert weights.dumps(weights.loads(saved)) == data
    with pytest.raises(CoherenceError, match="Reinstall"):
        weights.loads(lean)


def test_the_shipped_weights_are_small():
    assert len(weights.dumps(weights.read(weights.SHIPPED / "fast.zip"))) < 8e6
    assert sum(path.stat().st_size for path in weights.SHIPPED.glob("*.zip")) < 40e6


@pytest.mark.parametrize(
    "file",
    [
        *sorted(weights.SHIPPED.glob("coherence*.zip")),
        *sorted(FIXTURES.glob("format_*/**/coherence/weights.zip")),
    ],
    ids=lambda file: file.name,
)
def test_saving_keeps_the_version_of_the_weights(nlp, file):
    component = spacy.blank("de", vocab=nlp.vocab).add_pipe("coherence")
    version = component.from_bytes(file.read_bytes()).weights_version
    assert component.from_bytes(component.to_bytes()).weights_version == version


@pytest.mark.parametrize("folder", ["format_1", "format_2"])
def test_a_stored_doc_opens(folder):
    (doc,) = DocBin().from_disk(FIXTURES / folder / "doc.spacy").get_docs(spacy.blank("de").vocab)
    expected = json.loads((FIXTURES / folder / "expected.json").read_text())
    assert doc._.coherence.to_dict() == expected["doc"]
    assert (doc._.coherence.grid[0, 0], doc[0]._.field) == ("VF", "VF")
    assert doc._.coherence.links[0].boundary is None
    with pytest.raises(CoherenceError, match="Score the text again"):
        doc._.coherence.segments()


@pytest.mark.parametrize("folder", ["format_1", "format_1/transformer"])
def test_models_in_format_1_open_and_score_as_they_did(nlp, folder):
    model = {"width": 16, "depth": 1, "rows": 500}
    if "transformer" in folder:
        pytest.importorskip("spacy_transformers")
        model |= {"@architectures": "spacy_coherence.FieldTransformer.v1", "name": "-", "layers": 2}
    ours = spacy.blank("de", vocab=nlp.vocab)
    tagger = ours.add_pipe("topo_fields", config={"shipped_weights": False, "model": model})
    tagger.from_disk(FIXTURES / folder / "topo_fields")
    # These weights get the chains of the rules, whatever the merger has.
    ours.add_pipe("entity_merger")
    ours.add_pipe("coherence").from_disk(FIXTURES / folder / "coherence")
    result = ours(nlp(TEXT, disable=ours.pipe_names))._.coherence
    expected = json.loads((FIXTURES / folder / "expected.json").read_text())
    assert result.scores == pytest.approx(expected["scores"], abs=1e-4)
    assert result.score == pytest.approx(expected["score"], abs=1e-4)


@pytest.mark.parametrize("factory", ["coherence", "coherence_fast"])
def test_models_in_format_2_open_and_score_as_they_did(nlp, factory):
    folder, ours = FIXTURES / "format_2", spacy.blank("de", vocab=nlp.vocab)
    if factory == "coherence":
        config = {"shipped_weights": False, "model": {"width": 16, "depth": 1, "rows": 500}}
        ours.add_pipe("topo_fields", config=config).from_disk(folder / "topo_fields")
        ours.add_pipe("entity_merger", config={"shipped_weights": False})
    ours.add_pipe(factory).from_disk(folder / factory)
    parsed = nlp(TEXT.replace("Sie wurde", "Er wurde"), disable=nlp.pipe_names[-3:])
    result = ours(parsed)._.coherence
    expected = json.loads((folder / "expected.json").read_text())[factory]
    assert result.score == pytest.approx(expected["score"], abs=1e-4)
    assert result.scores == pytest.approx(expected["scores"], abs=1e-4)
    assert [link.score for link in result.links] == pytest.approx(expected["links"], abs=1e-4)
