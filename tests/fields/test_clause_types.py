import re

import pytest
import spacy
import treebank_writer as writer
from hypothesis import given
from hypothesis import strategies as st
from samples import FIXTURES, bracketed, is_nested
from spacy.tokens import Doc, DocBin, Span, Token

from spacy_coherence.fields.clause_types import clauses_in
from spacy_coherence.fields.scheme import LABELS, from_tags
from spacy_coherence.pipeline.results.fields import write_fields
from spacy_coherence.research.corpora.treebanks.conversion import convert_treebank
from spacy_coherence.text.sentence import Field

TEXT = "Der Rat zahlt, weil er bauen will."
CLAUSES = "[V2 Der Rat zahlt , [VL weil er bauen will]] ."


def shown(doc, key="clauses"):
    return bracketed([t.text for t in doc], [(s.label_, s.start, s.end) for s in doc.spans[key]])


def clauses_of(analysis):
    """Words are form/TAG, or nouns. A sentence starts after each full stop."""
    words, tags, fields, pending = [], [], [], []
    for item in re.findall(r"\[\w+|\]|[^\s\]]+", analysis):
        if item[0] == "[":
            fields.append([item[1:], len(words), None])
            pending.append(fields[-1])
        elif item == "]":
            pending.pop()[2] = len(words)
        else:
            word, _, tag = item.partition("/")
            words.append(word)
            tags.append(tag or ("NN" if word.isalpha() else "$."))
    starts = [0, *(i + 1 for i, word in enumerate(words) if word == ".")]
    return bracketed(words, clauses_in(map(Field._make, fields), tags, starts))


@pytest.mark.parametrize(
    ("fields", "clauses"),
    [
        ("[VF Er] [LK kam/VVFIN] . [LK Kommt/VVFIN] [MF sie]", "[V2 Er kam] . [V1 Kommt sie]"),
        ("[VF Er] [LK kam/VVFIN] , [LK hilf/VVIMP] [MF ihm]", "[V2 Er kam] , [V1 hilf ihm]"),
        ("[VF Er] [LK kam/VVFIN] [KOORD und] [LK ging/VVFIN]", "[V2 Er kam und ging]"),
        (
            "[VF Er] [LK kam/VVFIN] [KOORD und] [VF sie] [LK ging/VVFIN]",
            "[V2 Er kam] [V2 und sie ging]",
        ),
        (
            "[LK ob/KOUS] [MF er] [VC kam/VVFIN] [KOORD und] [MF Tee] [VC trank/VVFIN]",
            "[VL ob er kam und Tee trank]",
        ),
        (
            "[VF Er] [LK wird/VAFIN] , [VF so] [LK hieß/VVFIN] [MF es] , [MF bald] [VC gehen/VVINF]",
            "[V2 Er wird , [V2 so hieß es] , bald gehen]",
        ),
        (
            "[LV [LK Wer/PWS] [VC fragt/VVFIN]] , [VF der] [LK lernt/VVFIN]",
            "[V2 [VL Wer fragt] , der lernt]",
        ),
        (
            "[MF Mut , [VC aufzustehen/VVIZU] , und Lust , [VC zu/PTKZU gehen/VVINF]]",
            "Mut , [INF aufzustehen] , und Lust , [INF zu gehen]",
        ),
        ("[LK ohne/KOUI] [VC zu/PTKZU fragen/VVINF]", "[INF ohne zu fragen]"),
        ("[MF Vom Regen] [VC überrascht/VVPP] . Guten Tag", "Vom Regen überrascht . Guten Tag"),
    ],
)
def test_the_clauses_of_given_fields(fields, clauses):
    assert clauses_of(fields) == clauses


@given(st.data())
def test_any_fields_give_nested_clauses_that_cut_no_field(data):
    part = st.sampled_from([f"{mark}-{label}" for mark in "BI" for label in LABELS])
    stacks = data.draw(st.lists(st.lists(part, max_size=3), max_size=14))
    fields = from_tags(enumerate("|".join(stack) or "O" for stack in stacks))
    tag = st.sampled_from(["VVFIN", "KOUS", "VVIZU", "NN", "$,"])
    clauses = clauses_in(fields, [data.draw(tag) for _ in stacks], [0, 7])
    assert is_nested([*clauses, *fields])


def test_the_pipeline_gives_clauses_and_paths_that_survive_storage(nlp):
    made = nlp(f"{TEXT} Hätte er Geld, käme er, um zu helfen.")
    for doc in (made, Doc(nlp.vocab).from_bytes(made.to_bytes())):
        assert shown(doc) == f"{CLAUSES} [V2 [V1 Hätte er Geld] , käme er , [INF um zu helfen]] ."
        assert [doc[i]._.fields for i in (0, 3, 5)] == [("VF",), (), ("NF", "MF")]
    made.spans["fields"] = [Span(made, 0, 2, "LV")]
    assert made[0]._.fields == ("LV",)


def test_a_released_doc_has_paths(nlp):
    (doc,) = DocBin().from_disk(FIXTURES / "format_1/doc.spacy").get_docs(nlp.vocab)
    assert [(None, *token._.fields)[-1] for token in doc] == [token._.field for token in doc]
    assert doc._.coherence.to_dict(fields=True)["clauses"][0]["label"] == "V2"


def test_the_names_follow_the_settings(nlp):
    config = {"spans_key": "topo", "extension": "slot"}
    tagger = spacy.blank("de", vocab=nlp.vocab).add_pipe("topo_fields", config=config)
    doc = tagger(nlp(TEXT, disable=nlp.pipe_names[-3:]))
    assert set(doc.spans) == {"topo", "topo_clauses"}
    assert shown(doc, "topo_clauses") == CLAUSES
    assert (doc[5]._.slot_path, doc[5]._.fields) == (("NF", "MF"), ())


def test_a_program_keeps_its_own_use_of_the_names(nlp):
    doc = nlp.make_doc(TEXT)
    doc.spans["clauses"] = [Span(doc, 0, 2, "mine")]
    assert [span.label_ for span in nlp(doc).spans["clauses"]] == ["mine"]
    try:
        write_fields(doc, [("VF", 0, 2)], "fields", "fields")
        assert (doc[0]._.fields, nlp(TEXT)[0]._.field) == ("VF", "VF")
    finally:
        Token.remove_extension("fields")
        write_fields(doc, [], "fields", "field")


@pytest.mark.parametrize("write", [writer.negra, writer.export_xml, writer.conllu])
def test_a_converted_treebank_has_the_clauses_of_its_trees(nlp, tmp_path, write):
    (tmp_path / "trees").write_text(write(1), "utf-8")
    convert_treebank(tmp_path / "trees", tmp_path / "out.spacy")
    (doc,) = DocBin().from_disk(tmp_path / "out.spacy").get_docs(nlp.vocab)
    assert shown(doc).partition(" . ")[2] == (
        "[V2 Er hört nicht , [VL weil er schläft]] . [V2 Im Garten sucht sie und findet ihn] ."
    )
    assert doc[10]._.fields == ("NF", "MF")
