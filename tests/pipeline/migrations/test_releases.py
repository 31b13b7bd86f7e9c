"""What each release saved, by its own code, with small weights. The fixtures are never rewritten."""

import json
import pickle
import shutil
from pathlib import Path

import de_core_news_md
import numpy as np
import pytest
import spacy
from pins import pinned_texts, read_rows, scores_of
from samples import FIXTURES
from spacy.tokens import DocBin

import spacy_coherence as sc
from spacy_coherence.formats.settings import SettingsFinder
from spacy_coherence.pipeline.migrations.components import upgrade_weights
from spacy_coherence.pipeline.migrations.records import upgrade_record
from spacy_coherence.pipeline.results.keys import find_record
from spacy_coherence.support import weights

SAVED = FIXTURES / "saved"
RELEASES = ["0.1.0", "0.2.0", "0.3.0", "0.4.0"]
BASE = next(Path(de_core_news_md.__file__).parent.glob("de_core_news_md-*"))


def stored_doc(release, vocab):
    (doc,) = DocBin().from_disk(SAVED / release / "doc.spacy").get_docs(vocab)
    return doc


@pytest.mark.filterwarnings("ignore:The check")
@pytest.mark.parametrize("release", [*RELEASES, "0.2.0_fast"])
def test_a_saved_pipeline_opens_and_scores_as_it_did(release, tmp_path):
    folder = shutil.copytree(SAVED / release, tmp_path / "pipeline")
    # The fixtures lack what came from the base pipeline.
    if "fast" in release:
        spacy.blank("de").tokenizer.to_disk(folder / "tokenizer")
    else:
        for part in BASE.iterdir():
            if not (folder / part.name).exists():
                (folder / part.name).symlink_to(part)
    texts, expected = pinned_texts()[::5], read_rows(folder / "scores.jsonl")
    docs = spacy.load(folder).pipe(texts)
    changed = [
        doc.text
        for doc, row in zip(docs, expected, strict=True)
        if scores_of(doc) != pytest.approx(row, abs=1e-3)
    ]
    assert changed == []


@pytest.mark.parametrize("release", RELEASES)
def test_a_stored_doc_shows_what_it_showed(nlp, release):
    doc = stored_doc(release, nlp.vocab)
    assert doc._.coherence.to_dict() == json.loads((SAVED / release / "doc.json").read_bytes())
    assert "Ministerin" in sc.render(doc) and "Ministerin" in sc.to_conllu(doc)
    assert len(sc.order_constituents(doc)) == 3


@pytest.mark.parametrize("release", RELEASES)
def test_pickled_results_open(nlp, release):
    doc = stored_doc(release, nlp.vocab)

    class WithDoc(pickle.Unpickler):
        def persistent_load(self, _):
            return doc

    with (SAVED / release / "results.pickle").open("rb") as file:
        result, order, insertion, expression, error, *terms = WithDoc(file).load()
    assert result.to_dict() == doc._.coherence.to_dict()
    assert isinstance(order, sc.Order) and sorted(order.indices) == [0, 1, 2]
    assert isinstance(insertion, sc.Insertion) and 0 < insertion.score < 1
    assert list(expression.sentences) == ["a", "b", "c"]
    assert isinstance(error, sc.CoherenceError) and str(error) == "why"
    assert [len(found) for found in terms] == [2] * (release != "0.1.0")


def test_removed_checks_may_still_be_named(tmp_path):
    chosen = {"select": ["ambiguous_pronoun"], "ignore": ["wrong_connective", "repetition"]}
    with pytest.warns(UserWarning, match="'ambiguous_pronoun' is gone"):
        selection = spacy.blank("de").add_pipe("coherence", config=chosen).selection
    assert (selection.select, selection.ignore) == ([], ["repetition"])
    (tmp_path / "spacy-coherence.toml").write_text(f"ignore = {json.dumps(chosen['ignore'])}")
    assert SettingsFinder()(tmp_path).component == {"ignore": ["repetition"]}


@pytest.mark.parametrize("release", RELEASES)
def test_a_second_upgrade_changes_nothing(nlp, release):
    record = upgrade_record(find_record(stored_doc(release, nlp.vocab)))
    assert upgrade_record(record) == record
    for file in (SAVED / release).glob("*/weights.zip"):
        state = upgrade_weights(file.parent.name, weights.read(file))
        np.testing.assert_equal(upgrade_weights(file.parent.name, state), state)
