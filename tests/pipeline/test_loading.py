import json

import pytest
import spacy
import srsly
from samples import TEXT

import spacy_coherence as sc
from spacy_coherence.entities.resolver import shipped_resolver
from spacy_coherence.pipeline.base import MissingBaseError, load_base, own_base
from spacy_coherence.support import weights

OURS = ("topo_fields", "entity_merger", "coherence")
UNTIDY = "# Leben\n\n" + TEXT.replace(" in ", "\nin ")


def test_a_language_as_the_base_gets_our_front_and_is_left_as_it_is(nlp, tmp_path):
    base = spacy.load("de_core_news_md")
    names, meta, tokenizer = base.pipe_names, json.dumps(base.meta), base.tokenizer
    ours = sc.load(base=base)
    assert (base.pipe_names, json.dumps(base.meta), base.tokenizer) == (names, meta, tokenizer)
    assert ours.disabled == ["senter"]
    ours.to_disk(tmp_path)
    for pipeline in (ours, sc.load(tmp_path)):
        doc = pipeline(UNTIDY)
        assert doc._.coherence.to_dict() == nlp(UNTIDY)._.coherence.to_dict()
        assert "Görlitz" in [entity.text for entity in doc.ents]
    assert [token.dep_ for token in base(TEXT)] == [token.dep_ for token in nlp(TEXT)]


def test_a_base_that_does_not_fit_is_refused_at_once(nlp, tmp_path):
    other_vectors = spacy.blank("de")
    other_vectors.vocab.set_vector("Haus", nlp.vocab.get_vector("Baum"))
    spacy.blank("de").to_disk(tmp_path)
    for base, message in (
        (other_vectors, "vectors"),
        (tmp_path, "vectors"),
        (spacy.blank("fr"), "'fr'"),
        (tmp_path / "absent", "no pipeline"),
        (3, "not int"),
    ):
        with pytest.raises(sc.CoherenceError, match=message):
            sc.load(base=base)
    with pytest.raises(MissingBaseError):
        sc.load(base="de_absent_md")
    with pytest.raises(sc.CoherenceError, match="has its base"):
        sc.load(tmp_path, base="de_core_news_md")


def test_the_meta_is_ours(nlp):
    meta = nlp.meta
    assert (meta["name"], meta["version"]) == ("coherence_md", sc.__version__)
    assert meta["license"] == "CC BY-SA 4.0"
    assert "Explosion" not in meta["author"] + meta["url"] + meta["email"]
    assert not {"tag_acc", "ents_f", "speed"} & set(meta["performance"])


@pytest.mark.parametrize("through", ["disk", "bytes"])
def test_saved_components_need_no_shipped_file(nlp, tmp_path, monkeypatch, through):
    expected = nlp(TEXT)
    orders = [[part.text for part in c.predicted] for c in sc.order_constituents(expected)]
    if through == "disk":
        for name in OURS:
            nlp.get_pipe(name).to_disk(tmp_path / name)
    data = {name: nlp.get_pipe(name).to_bytes() for name in OURS}
    monkeypatch.setattr(weights, "SHIPPED", tmp_path / "absent")
    shipped_resolver.cache_clear()
    restored = spacy.blank("de", vocab=nlp.vocab)
    for name in OURS:
        component = restored.add_pipe(name)
        component.from_disk(tmp_path / name) if through == "disk" else component.from_bytes(
            data[name]
        )
    doc = restored(nlp(TEXT, disable=OURS))
    assert doc._.coherence.to_dict() == expected._.coherence.to_dict()
    assert [[part.text for part in c.predicted] for c in sc.order_constituents(doc)] == orders


def test_the_constituent_model_of_a_saved_pipeline_is_the_one_that_is_used(nlp):
    files = srsly.msgpack_loads(nlp.get_pipe("coherence").to_bytes())
    state = weights.loads(files["constituents.zip"])
    for name in ("vorfeld", "precedence"):
        state["model"][name] = -state["model"][name]
    own = spacy.blank("de")
    own.vocab.vectors = nlp.vocab.vectors
    own.add_pipe("coherence").from_bytes(
        srsly.msgpack_dumps(files | {"constituents.zip": weights.dumps(state)})
    )
    doc = nlp("Die Ministerin besuchte die Werft.")
    copy = spacy.tokens.Doc(own.vocab).from_bytes(doc.to_bytes())
    shipped, negated = (
        [s.text for s in sc.order_constituents(d)[0].predicted] for d in (doc, copy)
    )
    assert negated == shipped[::-1] == ["die Werft", "Die Ministerin"]


def test_a_merger_that_was_saved_without_weights_keeps_the_rules(nlp, tmp_path):
    def chains(merger):
        doc = merger(nlp("Die Ministerin kam nach Kiel. Er sprach dort lange.", disable=OURS[1:]))
        return [[span.text for span in chain] for chain in doc._.merger_chains]

    rules = chains(
        spacy.blank("de", vocab=nlp.vocab).add_pipe(
            "entity_merger", config={"shipped_weights": False}
        )
    )
    old = (
        spacy.blank("de", vocab=nlp.vocab).add_pipe("entity_merger").from_disk(tmp_path / "absent")
    )
    again = spacy.blank("de", vocab=nlp.vocab).add_pipe("entity_merger").from_bytes(old.to_bytes())
    assert chains(old) == chains(again) == rules != chains(nlp.get_pipe("entity_merger"))


def test_analyze_pipes_names_a_missing_merger(nlp):
    assert not any(nlp.analyze_pipes()["problems"].values())
    with nlp.select_pipes(disable=["entity_merger"]):
        assert nlp.analyze_pipes()["problems"]["coherence"] == ["doc._.merger_chains"]
    doc = nlp("Die Ministerin kam nach Kiel. Sie lachte.")
    assert [[span.text for span in chain] for chain in doc._.merger_chains] == [
        ["Die Ministerin", "Sie"],
        ["Kiel"],
    ]


@pytest.fixture
def light_base(nlp, monkeypatch):
    """`load` builds on the session's components, and reads no base from disk."""
    base = spacy.blank("de", vocab=nlp.vocab, meta={"name": "core_news_md"})
    for name in nlp.pipe_names[1 : nlp.pipe_names.index("coherence_restore")]:
        base.add_pipe(name, source=nlp)
    monkeypatch.setattr("spacy_coherence.pipeline.loading.load_base", lambda _: own_base(base))


def test_without_checks_only_the_findings_are_missing(nlp, light_base):
    text = TEXT.replace("Sie wurde", "Er wurde")
    quiet = sc.load(config={"coherence": {"checks": False}})
    expected = nlp(text)._.coherence.to_dict()
    assert expected["findings"]
    assert quiet(text)._.coherence.to_dict() == expected | {"findings": []}
    assert quiet.get_pipe("coherence")._checker._model is None
    assert sc.load("de_fast", config={"coherence": {"checks": False}})(text)._.coherence.score


def test_components_are_disabled_and_excluded_as_in_spacy(light_base):
    ours = sc.load(disable="entity_merger", exclude=["coherence", "ner"])
    assert (ours.disabled, ours.component_names[-1]) == (["entity_merger"], "entity_merger")
    doc = ours(TEXT)
    assert doc[0]._.field == "VF" and doc._.coherence is None and "mentions" not in doc.spans
    ours.enable_pipe("entity_merger")
    assert ours(TEXT)._.merger_chains


def test_so_are_those_of_a_saved_pipeline(tmp_path):
    blank = spacy.blank("de")
    for name in ("sentencizer", "entity_merger", "coherence"):
        blank.add_pipe(name, config={} if name == "sentencizer" else {"shipped_weights": False})
    blank.to_disk(tmp_path)
    # What is excluded is not read.
    (tmp_path / "entity_merger/weights.zip").write_bytes(b"damaged")
    ours = sc.load(tmp_path, disable=["coherence"], exclude="entity_merger")
    assert (ours.pipe_names, ours.disabled) == (["sentencizer"], ["coherence"])


def test_a_base_that_is_not_ours_is_loaded_as_it_is(monkeypatch):
    monkeypatch.setattr(spacy, "load", lambda *_, **__: spacy.blank("de"))
    assert load_base("spacy").tokenizer.token_match is None
