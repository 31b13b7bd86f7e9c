import gc
import io
import re

import pytest
import spacy
import udapi
from hypothesis import given
from hypothesis import strategies as st
from samples import ROOT
from spacy.tokens import Doc
from udapi.block.read.conllu import Conllu
from udtools.validator import Validator

import spacy_coherence
from spacy_coherence import CoherenceError, to_conllu
from spacy_coherence.formats.conllu import Bracketed, entity_marks
from spacy_coherence.research.corpora.treebanks.formats import read_treebank

PLAIN = "Die Ministerin lobte ihren Fahrer, weil er pünktlich kam. Sie sagte: Er hilft mir."
TEXTS = {
    "plain": PLAIN,
    "spaces": "\n  Die  Ministerin\tkam\r\nnach Kiel.Sie lobte\u00a0ihren   Fahrer.\n\n\nEr ging.\n",
    "markdown": "# Plan\n\nDie **neue** Lehrer*in ruft `a | b` auf.\n\n- Sie nennt [es](x.md) „gut“.\n",
    "latex": '\\section{A}\nDie W\\"{a}rme $a +\nb$ steigt~\\cite{x}. Sie ist \\emph{sehr} gro\\ss{}.\n',
}


def read(text):
    document = udapi.Document()
    gc.disable()  # or the reader collects the whole session's heap after each document
    try:
        Conllu(filehandle=io.StringIO(text), strict=True).apply_on_document(document)
    finally:
        gc.enable()
    return document


def characters(mention):
    first, last = (mention.words[i].misc["TokenRange"].split(":") for i in (0, -1))
    return int(first[0]), int(last[1])


def chains_read(text):
    return sorted(sorted(map(characters, e.mentions)) for e in read(text).coref_entities)


def chains_of(doc):
    entities = doc._.coherence.entities
    return [sorted((m.span.start_char, m.span.end_char) for m in e.mentions) for e in entities]


@pytest.mark.parametrize("kind", TEXTS)
def test_udapi_reads_the_same_chains_and_fields(nlp, kind):
    doc = nlp(TEXTS[kind])
    text = to_conllu(doc)
    assert chains_read(text) == sorted(chains_of(doc))
    assert max(map(len, chains_of(doc))) > 1
    assert to_conllu(Doc(spacy.blank("de").vocab).from_bytes(doc.to_bytes())) == text
    rows = [line.split("\t") for line in text.splitlines() if line and line[0] != "#"]
    assert all(len(row) == 10 and all(c and c == c.strip() for c in row) for row in rows)
    assert text.endswith("\n\n")
    paths = {str(token.idx): "-".join(token._.fields) for token in doc}
    for tree in read(text).trees:
        assert (len(tree.children), tree.compute_text()) == (1, tree.text)
        for node in tree.descendants:
            assert node.misc["TopoField"] == paths[node.misc["TokenRange"].partition(":")[0]]


def complaints(text, folder, lang="de"):
    (folder / "a.conllu").write_text(text, "utf-8")
    output = io.StringIO()
    state = Validator(lang=lang, level=2, output=output).validate_files([str(folder / "a.conllu")])
    return "" if state.passed() else output.getvalue()


def test_the_validator_of_universal_dependencies_accepts_it_at_level_2(nlp, tmp_path):
    files = [path.read_text("utf-8") for path in sorted((ROOT / "examples").glob("*.*"))]
    odd = "Er sagte:„Nein“…Sie_ging (z.\u202fB. um 9|10 Uhr). _ Cafe\u0301 😀 gibt’s nicht!?"
    text = to_conllu(nlp.pipe([*TEXTS.values(), *files, odd]))
    assert complaints(text, tmp_path) == ""
    assert "unknown-udeprel" in complaints(text.replace("\tnsubj\t", "\tsb\t"), tmp_path)


def test_the_parsers_labels_stay_beside_the_relations(nlp):
    doc = nlp(PLAIN)
    nodes = list(read(to_conllu(doc)).nodes)
    assert [node.misc["Label"] for node in nodes] == [token.dep_ for token in doc]
    assert [node.deprel for node in nodes[:5]] == ["dep", "nsubj", "root", "dep", "obj"]


def test_words_are_as_typed_but_without_markup(nlp):
    text = to_conllu(nlp.pipe([TEXTS["markdown"], TEXTS["latex"]]))
    assert re.findall("# text = (.*)", text) == [
        "Die neue Lehrer*in ruft `a | b` auf.",
        "Sie nennt es „gut“.",
        "Die Wärme $a + b$ steigt.",
        "Sie ist sehr groß.",
    ]
    opaque = [node for node in read(text).nodes if node.misc["Opaque"]]
    assert [node.lemma for node in opaque] == ["`a | b`", "$a + b$"]


def test_documents_share_no_id(nlp):
    doc = nlp(PLAIN)
    text = to_conllu([doc, nlp(""), doc])
    assert chains_read(text) == sorted(2 * chains_of(doc))
    assert len(set(re.findall("# sent_id = .*", text))) == 4
    assert read(text).coref_entities[0].mentions[0].head.form == "Ministerin"


def test_convert_reads_the_fields_back(nlp, tmp_path):
    doc = nlp("Die Ministerin lobte ihren Fahrer, weil er pünktlich kam.")
    (tmp_path / "a.conllu").write_text(to_conllu(doc), "utf-8")
    (article,) = read_treebank(tmp_path / "a.conllu")
    assert article.sentences[0].fields == [(s.label_, s.start, s.end) for s in doc.spans["fields"]]


def round_trip(mentions):
    lines = ["# newdoc", "# global.Entity = eid-etype-head-other"]
    for number, mark in enumerate(entity_marks([Bracketed(*m, m[1]) for m in mentions], 6), 1):
        lines.append(f"{number}\tx\t_\t_\t_\t_\t0\t_\t_\t{f'Entity={mark}' if mark else '_'}")
    found = read("\n".join(lines) + "\n\n").coref_mentions
    return {(m.entity.eid, m.words[0].ord - 1, m.words[-1].ord - 1) for m in found}


@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 5), st.integers(0, 5)), min_size=1)
)
def test_nested_and_crossing_mentions_come_back(drawn):
    spans = {(entity, min(ends), max(ends)) for entity, *ends in drawn}
    mentions = {
        (e, a, b) for e, a, b in spans if not any(e == f and c < a < d < b for f, c, d in spans)
    }
    assert round_trip(mentions) == mentions


def test_of_two_crossing_mentions_of_one_entity_the_later_is_cut():
    assert round_trip([("a", 0, 3), ("a", 2, 5)]) == {("a", 0, 3), ("a", 2, 3)}


def test_english_has_chains_and_no_fields(tmp_path):
    doc = spacy_coherence.load("en")("The minister came to Kiel. She praised the city.")
    assert chains_read(to_conllu(doc)) == sorted(chains_of(doc))
    assert complaints(to_conllu(doc), tmp_path, "en") == ""
    assert "TopoField" not in to_conllu(doc)
    assert "fields" not in doc._.coherence.to_dict(fields=True)


def test_what_has_no_parse_is_refused(nlp):
    fast = spacy.blank("de", vocab=nlp.vocab)
    fast.add_pipe("coherence_fast")
    doc = fast(PLAIN)
    for export in (to_conllu, lambda doc: doc._.coherence.to_dict(fields=True)):
        with pytest.raises(CoherenceError, match="need a parse"):
            export(doc)
    for wrong in (nlp.make_doc(PLAIN), PLAIN, "", None):
        with pytest.raises(CoherenceError, match="not a Doc with"):
            to_conllu(wrong)


def test_to_dict_has_fields_and_clauses_on_request(nlp):
    result = nlp("Anna schläft. Träumt sie?")._.coherence
    assert result.to_dict(fields=True) == result.to_dict() | {
        key: [dict(zip(("label", "start", "end"), row, strict=True)) for row in rows]
        for key, rows in {
            "fields": [("VF", 0, 4), ("LK", 5, 12), ("LK", 14, 20), ("MF", 21, 24)],
            "clauses": [("V2", 0, 12), ("V1", 14, 24)],
        }.items()
    }
    assert "fields" not in result.to_dict()
