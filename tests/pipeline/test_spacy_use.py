import json
import pickle
import subprocess
import sys
import textwrap
from importlib.metadata import distribution

import pytest
import spacy
from samples import BIOGRAPHY, TEXT
from spacy.tokens import Doc, DocBin

import spacy_coherence
from spacy_coherence import CoherenceError

OURS = ("topo_fields", "entity_merger", "coherence")


def run_python(code, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(textwrap.dedent(code))
    return subprocess.run(
        [sys.executable, script], check=True, stdout=subprocess.PIPE, text=True, cwd=tmp_path
    ).stdout


def test_every_entry_point_and_public_name_loads():
    for entry in distribution("spacy-coherence").entry_points:
        assert callable(entry.load())
    for name in spacy_coherence.__all__:
        assert getattr(spacy_coherence, name).__doc__


def test_entry_points_suffice_and_stay_light(tmp_path):
    code = """
        import sys, spacy
        from importlib.metadata import entry_points
        # Other packages' entry points may load anything.
        for entry in entry_points(group="spacy_factories"):
            if entry.module.startswith("spacy_coherence"):
                entry.load()
        print([name for name in ("scipy", "sklearn", "spacy_coherence.score.models") if name in sys.modules])
        print(type(spacy.blank("de").add_pipe("coherence")).__name__)
    """
    assert run_python(code, tmp_path).split() == ["[]", "CoherenceComponent"]


def test_shipped_weights_survive_initialize_and_assembly(nlp, tmp_path):
    blank = spacy.blank("de", vocab=nlp.vocab)
    for name in OURS:
        blank.add_pipe(name)
    assembled = spacy.util.load_model_from_config(blank.config, vocab=nlp.vocab, auto_fill=True)
    assembled.initialize()
    assert (
        assembled(nlp(TEXT, disable=OURS))._.coherence.to_dict() == nlp(TEXT)._.coherence.to_dict()
    )


def test_saved_pipelines_and_docs_open_in_a_new_process_and_under_spawn(nlp, tmp_path):
    texts = [TEXT, "", "Die Kund:innen\nwarten. Sie zahlen.", " ".join(BIOGRAPHY[::-1])]
    docs = list(nlp.pipe(texts))
    nlp.to_disk(tmp_path / "pipeline")
    meta = json.loads((tmp_path / "pipeline/meta.json").read_text())
    (tmp_path / "pipeline/meta.json").write_text(
        json.dumps(meta | {"name": "other", "version": "3.8.9"})
    )
    DocBin(docs=docs, store_user_data=True).to_disk(tmp_path / "docs.spacy")
    code = f"""
        import json, multiprocessing, spacy
        if __name__ == "__main__":
            multiprocessing.set_start_method("spawn")
            stored = spacy.tokens.DocBin().from_disk("docs.spacy").get_docs(spacy.blank("de").vocab)
            fresh = spacy.load("pipeline").pipe({texts!r}, n_process=2, batch_size=1)
            print(json.dumps([[doc._.coherence.to_dict() for doc in docs] for docs in (stored, fresh)]))
    """
    assert (
        json.loads(run_python(code, tmp_path)) == [[doc._.coherence.to_dict() for doc in docs]] * 2
    )


def test_forked_processes_and_contexts(nlp):
    texts = [(TEXT, 1), ("Anna\nkam. Sie ging.", 2), ("", 3)]
    found = [
        (doc._.coherence.to_dict(), n)
        for doc, n in nlp.pipe(texts, as_tuples=True, n_process=2, batch_size=2)
    ]
    assert found == [(nlp(text)._.coherence.to_dict(), n) for text, n in texts]


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        Doc.copy,
    ],
)
def test_copies_of_a_doc(nlp, copy):
    doc = nlp(TEXT)
    other = copy(doc)
    assert other._.coherence.to_dict() == doc._.coherence.to_dict()
    assert [token._.field for token in other] == [token._.field for token in doc]
    assert [span.text for span in other.spans["fields"]] == [
        span.text for span in doc.spans["fields"]
    ]


def test_spans_stay_on_their_words_after_retokenising(pieces):
    doc = pieces(TEXT)
    before, fields, n = (
        doc._.coherence.to_dict(),
        [span.text for span in doc.spans["fields"]],
        len(doc),
    )
    spacy.pipeline.merge_entities(doc)
    assert len(doc) < n
    assert doc._.coherence.to_dict() == before
    for version in (doc, Doc(doc.vocab).from_bytes(doc.to_bytes())):
        assert [span.text for span in version.spans["fields"]] == fields


@pytest.mark.filterwarnings("ignore:.*W10[12]")
def test_parts_and_joins_of_docs_have_no_result(nlp):
    doc = nlp(TEXT)
    assert doc[4:].as_doc(copy_user_data=True)._.coherence is None
    assert Doc.from_docs([doc, nlp(TEXT)])._.coherence is None


def test_changes_between_components_are_seen(nlp):
    doc = nlp("Der Hund bellt. Die Katze schläft.", disable=OURS[1:])
    doc[5].lemma_ = "Hund"
    assert (
        len(nlp.get_pipe("coherence")(nlp.get_pipe("entity_merger")(doc))._.coherence.entities) == 1
    )


@pytest.mark.parametrize(
    "missing", ["parser", "tagger", "morphologizer", "lemmatizer", "topo_fields", "entity_merger"]
)
def test_a_missing_component_is_named(nlp, missing):
    with pytest.raises(CoherenceError, match=missing):
        nlp(TEXT, disable=[missing])


def test_missing_context_layer_or_vectors_are_named(nlp):
    with pytest.raises(CoherenceError, match="tok2vec"):
        nlp(TEXT, disable=["tok2vec"])
    blank = spacy.blank("de")
    with pytest.raises(CoherenceError, match="vectors"):
        blank.add_pipe("coherence")(nlp(TEXT))
    with pytest.raises(CoherenceError, match="parser"):
        blank(TEXT)


def test_another_package_on_the_same_extension(nlp):
    theirs = nlp.make_doc(TEXT)
    theirs._.coherence = {"first_order": 0.5}
    assert theirs._.coherence == {"first_order": 0.5}
    with pytest.raises(CoherenceError, match="extension"):
        nlp(theirs)
    with pytest.raises(CoherenceError, match="extension"):
        nlp(TEXT)._.coherence = {}
    renamed = spacy_coherence.load(
        config={"coherence": {"extension": "cohesion"}, "topo_fields": {"extension": "feld"}}
    )
    doc = renamed(TEXT)
    doc._.coherence = {"first_order": 0.5}
    assert (doc._.cohesion.score, doc[0]._.feld) == (nlp(TEXT)._.coherence.score, "VF")


def test_unknown_pipelines_and_missing_bases_are_named(monkeypatch):
    with pytest.raises(CoherenceError, match="no pipeline"):
        spacy_coherence.load("fr")
    monkeypatch.setattr(spacy.util, "is_package", lambda name: False)
    with pytest.raises(CoherenceError, match="python -m spacy download de_core_news_md"):
        spacy_coherence.load()


def test_an_error_handler_drops_only_the_doc_that_fails(nlp):
    component, failed = nlp.get_pipe("coherence"), []
    docs = [nlp(TEXT), nlp.make_doc("Ohne Analyse."), nlp(TEXT)]
    with pytest.raises(CoherenceError, match="lacks"):
        list(component.pipe(docs))
    component.set_error_handler(lambda name, _, lost, error: failed.append((name, lost)))
    try:
        assert list(component.pipe(docs, batch_size=2)) == docs[::2]
    finally:
        component.set_error_handler(spacy.util.raise_error)
    assert failed == [("coherence", [docs[1]])]
