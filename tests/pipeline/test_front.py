"""The tidy copy is invisible: whatever works on a tidy text works on an untidy one."""

import random

import numpy as np
import pytest
import spacy
from samples import TEXT
from spacy.tokens import Doc, Span, Token

import spacy_coherence
from spacy_coherence import CoherenceError
from spacy_coherence.pipeline.front import PLAIN_WORD

UNTIDY = f"# Leben\n\n{TEXT}\n\n```\nKessler\n```\n".replace("Otto Brandt", "**Otto**\nBrandt")
PATTERNS = [{"label": "PER", "pattern": "Otto Brandt", "id": "brandt"}]


def run(nlp, doc, between=lambda doc: doc):
    """With one more component at the end of the base."""
    doc = nlp.make_doc(doc) if isinstance(doc, str) else doc
    for name, component in nlp.pipeline:
        doc = component(between(doc) if name == "coherence_restore" else doc)
    return doc


def span_of(doc, text, label, last=False):
    start = doc.text.rindex(text) if last else doc.text.index(text)
    return doc.char_span(start, start + len(text), label, alignment_mode="expand")


@pytest.mark.parametrize("missing", ["parser", "tagger", "morphologizer", "lemmatizer", "tok2vec"])
@pytest.mark.parametrize("text", [TEXT + "\n", UNTIDY], ids=["newline", "markup"])
def test_a_missing_component_is_named(nlp, text, missing):
    with pytest.raises(CoherenceError) as tidy:
        nlp(TEXT, disable=[missing])
    with pytest.raises(CoherenceError) as untidy:
        nlp(text, disable=[missing])
    assert str(untidy.value) == str(tidy.value)


def test_what_a_doc_brings_along_is_seen_and_stays(nlp):
    doc = nlp.make_doc(UNTIDY)
    spans = [span_of(doc, "**Otto**\nBrandt", "PER"), span_of(doc, "Kessler", "CODE", last=True)]
    doc.ents, doc.spans["mine"] = spans, spans
    doc.cats["art"], doc.user_data["id"] = 1.0, 7
    expected = [(span.text, span.label_) for span in spans]

    def look(copy):
        assert [span.text for span in (*copy.ents, *copy.spans["mine"])] == ["Otto Brandt"] * 2
        assert (copy.cats, copy.user_data["id"]) == ({"art": 1.0}, 7)
        return copy

    assert run(nlp, doc, look) is doc
    for kept in (doc.ents, doc.spans["mine"]):
        assert [(span.text, span.label_) for span in kept] == expected


def test_what_the_base_adds_reaches_the_doc(nlp):
    rulers = spacy.blank("de", vocab=nlp.vocab)
    for name in ("entity_ruler", "span_ruler"):
        rulers.add_pipe(name).add_patterns(PATTERNS)
    for kind in (Doc, Span, Token):
        kind.set_extension("front_test", default=None, force=True)

    def annotate(copy):
        [name] = rulers(copy).ents
        copy._.front_test, name._.front_test, name[1]._.front_test = [name], "span", "token"
        copy.cats = {"art": 0.5}
        return copy

    doc = run(nlp, UNTIDY, annotate)
    [name], [ruled], [stored] = doc.ents, doc.spans["ruler"], doc._.front_test
    assert name.text == ruled.text == stored.text == "Otto**\nBrandt"
    assert (name.id_, name._.front_test, name[-1]._.front_test) == ("brandt", "span", "token")
    assert doc.cats == {"art": 0.5}
    assert doc.has_annotation("ENT_IOB", require_complete=True)
    assert Doc(doc.vocab).from_bytes(doc.to_bytes(exclude=["user_data"])).ents[0].label_ == "PER"


def test_the_base_may_merge_and_split_tokens(nlp):
    def retokenise(copy):
        with copy.retokenize() as retokenizer:
            retokenizer.merge(span_of(copy, "Otto Brandt", ""), {"LEMMA": "Brandt"})
            token = span_of(copy, "Uhrmachers", "")[0]
            retokenizer.split(token, ["Uhr", "machers"], [(token, 1), token.head])
        return copy

    doc = run(nlp, UNTIDY, retokenise)
    assert doc.text == UNTIDY
    assert [token.lemma_ for token in doc if "Otto" in token.text] == ["Brandt"]
    assert span_of(doc, "Uhr", "")[0].head.text == "machers"
    assert len(doc._.coherence.sentences) == 7


@pytest.mark.filterwarnings("ignore:.*W10[12]")
def test_the_tensor_stays(nlp):
    tidy, untidy = nlp(TEXT), nlp(TEXT + "\n")
    np.testing.assert_array_equal(untidy.tensor[:-1], tidy.tensor)
    joined = Doc.from_docs([tidy, untidy, nlp("\n"), nlp(UNTIDY)])
    assert len(joined.tensor) == len(joined)


def test_a_parsed_doc_keeps_its_parse_without_the_base(nlp):
    doc = nlp(UNTIDY)
    before = [(t.tag_, t.lemma_, t.dep_, t.head.i) for t in doc], doc._.coherence.score
    nlp(doc, disable=["tok2vec", "tagger", "morphologizer", "parser", "lemmatizer"])
    assert ([(t.tag_, t.lemma_, t.dep_, t.head.i) for t in doc], doc._.coherence.score) == before


def test_a_pipeline_saved_without_the_setting_leaves_the_parser_free(nlp):
    tidy = spacy.blank("de", vocab=nlp.vocab).add_pipe("coherence_tidy")
    assert not tidy(nlp.make_doc(TEXT)).has_annotation("SENT_START")


def test_english_has_the_parsers_sentences():
    text = "# News\n\nThe quake hit at 5 p.m. on Jan. 3 and killed\n12. Rescuers came at once.\n"
    result = spacy_coherence.load("en")(text)._.coherence
    assert [span[0].text for span in result.sentences] == ["The", "Rescuers"]
    assert [warning.code for warning in result.warnings] == ["untrained"]


@pytest.mark.parametrize("lang", ["de", "en"])
def test_plain_words_are_cut_as_by_spacys_own_rules(lang):
    theirs, ours = spacy.blank(lang).tokenizer, spacy.blank(lang).tokenizer
    ours.token_match = PLAIN_WORD.match
    rng = random.Random(0)
    words = [*theirs.rules, *TEXT.split(), "km", "USD", "aB", "ß"]
    marks = ["", " ", " ", " ", *"(.,-'„/5\n"]
    text = "".join(rng.choice(words) + rng.choice(marks) for _ in range(3000))
    assert [(t.text, t.norm_) for t in ours(text)] == [(t.text, t.norm_) for t in theirs(text)]
