import json
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import BIOGRAPHY, TEXT, entity_texts, is_nested
from spacy.tokens import Doc

from spacy_coherence import CoherenceError
from spacy_coherence.pipeline.repair.clause_order import read_utterances
from spacy_coherence.pipeline.results.keys import result_key

TWO_PARAGRAPHS = " ".join(BIOGRAPHY[:4]) + "\n\n" + " ".join(BIOGRAPHY[4:])
SPOILERS = {
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "soft hyphens": lambda text: text.replace("ss", "s\xads").replace("Atelier", "Ate\xadlier"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "doubled spaces": lambda text: text.replace(" ", "  "),
    "zero width": lambda text: text.replace(" ", " \u200b"),
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "CR": lambda text: text.replace("\n", "\r"),
    "ligature": lambda text: text.replace("ff", "\ufb00"),
    "hyphenated": lambda text: text.replace("Uhrmachers", "Uhr-\nmachers"),
    "emphasis": lambda text: text.replace("Atelier", "**Atelier**").replace(
        "Görlitz", "[Görlitz](x.md)"
    ),
    "quoted": lambda text: textwrap.indent(text, "> ", lambda line: True),
    **{
        f"wrapped at {width}": lambda text, w=width: "\n\n".join(
            textwrap.fill(p, w) for p in text.split("\n\n")
        )
        for width in (20, 47, 72)
    },
}


def sentences(doc):
    return [span.text for span in doc._.coherence.sentences]


def warnings(doc):
    return [warning.code for warning in doc._.coherence.warnings]


@pytest.mark.parametrize("name", SPOILERS)
def test_untidy_text_scores_as_the_tidy_one(nlp, pieces, name):
    text = SPOILERS[name](TWO_PARAGRAPHS)
    doc, expected = nlp(text), nlp(TWO_PARAGRAPHS)._.coherence
    result = doc._.coherence
    assert doc.text == text
    assert (result.score, result.warnings) == (expected.score, [])
    assert [(e.name, len(e.mentions)) for e in result.entities] == [
        (e.name, len(e.mentions)) for e in expected.entities
    ]
    assert result.sentences[-1].text.endswith("Krankheit.")
    assert doc.has_annotation("DEP", require_complete=True)
    assert warnings(pieces(text)) == ["untidy_text"]


def test_every_special_case_of_the_tokenizer_is_analysed_as_in_tidy_text(nlp):
    cases = [case for case in nlp.tokenizer.rules if case[0].isalpha() and " " not in case]
    tidy = " ".join(f"Er sagt {case} oft." for case in cases)
    analyses = [
        [(t.text, t.norm_, t.tag_, t.dep_, t.head.text) for t in nlp(text) if not t.is_space]
        for text in (tidy, tidy.replace(" oft", "\noft"))
    ]
    assert analyses[0] == analyses[1]


def test_both_routes_agree_on_tidy_text(nlp, pieces):
    text = f"{TWO_PARAGRAPHS} „Das reicht“, sagte sie u. a. am 3. Mai."
    assert pieces(text)._.coherence.to_dict() == nlp(text)._.coherence.to_dict()


@pytest.mark.parametrize("text", ["", " \n", "Ja.", "?! …", "\ufeff", "```\ncode\n```", "---"])
def test_too_little_text_has_no_score(nlp, pieces, text):
    for pipeline in (nlp, pieces):
        result = pipeline(text)._.coherence
        assert (result.score, result.links, result.suggestions()) == (None, [], [])
        assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["score"] is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Anna kam.\r\n \r\nSie ging.\n", ["Anna kam.", "Sie ging."]),
        (
            "Es war im Jahr 2014. Das Buch kam am 3. Mai heraus, u. a. in Wien.",
            ["Es war im Jahr 2014.", "Das Buch kam am 3. Mai heraus, u. a. in Wien."],
        ),
        (
            "Streik bei der Bahn\n\nDie Gewerkschaft ruft auf. Sie fordert\nmehr Geld.",
            ["Die Gewerkschaft ruft auf.", "Sie fordert\nmehr Geld."],
        ),
        (
            "Streik\nDie Gewerkschaft ruft zum Streik auf. Sie will Geld.",
            ["Die Gewerkschaft ruft zum Streik auf.", "Sie will Geld."],
        ),
        ("1. Mai ist ein Feiertag. Er ist alt.", ["1. Mai ist ein Feiertag.", "Er ist alt."]),
        ("Anna kam\n\nSie ging", ["Anna kam", "Sie ging"]),
        (
            "---\ntitle: X\n---\n# Brot\n\nBrot ist alt.\n\n- Mehl\n- Salz\n\n1. "
            "Man knetet den Teig.\n2. Dann ruht er.\n\n"
            "```python\nx = 1. Y = 2.\n\nz = 3\n```\n\n| a | b "
            "|\n|---|---|\n\nEnde\n====\n\nEs schmeckt gut.",
            ["Brot ist alt.", "Man knetet den Teig.", "Dann ruht er.", "Es schmeckt gut."],
        ),
    ],
)
def test_sentences(nlp, text, expected):
    assert sentences(nlp(text)) == expected


def test_any_quotation_marks(nlp):
    scores = []
    for a, b in ("»«", "„“", '""', "«»"):
        expected = [f"{a}Komm her{b}, sagte Paul.", f"{a}Ich zeige dir etwas.{b}"]
        doc = nlp(" ".join(expected))
        assert sentences(doc) == expected
        scores.append(doc._.coherence.score)
    assert max(scores) - min(scores) < 0.05


@pytest.mark.parametrize(
    "form", ["Kund:innen", "Kund*innen", "KundInnen", "Kund_innen", "Kund/innen", "Kund/-innen"]
)
def test_gender_marks(nlp, form):
    doc = nlp(f"Die Kund:innen warten. Die {form} gehen. Die Kundinnen zahlen.")
    assert len(sentences(doc)) == 3
    assert entity_texts(doc) == [["Die Kund:innen", f"Die {form}", "Die Kundinnen"]]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("DER HUND BELLT LAUT. ER HAT HUNGER.", "all_capitals"),
        (TEXT.lower(), "no_capitals"),
        ("The dog barks. It is hungry.", "wrong_language"),
        ("Le chien aboie très fort dans le jardin. Il a faim depuis ce matin.", "wrong_language"),
        ("Собака лает. Она голодна.", "wrong_language"),
        (f"{TEXT} {'und weiter ' * 25_000}", "skipped_text"),
        (f"{TEXT} {'(' * 50_000}. Ja.", "skipped_text"),
    ],
    ids=range(7),
)
def test_doubtful_text_is_never_scored_in_silence(nlp, text, code):
    assert code in warnings(nlp(text))


def test_given_tokens_and_sentence_starts_are_kept(nlp):
    words = ["Ein", "Titel", "Anna", "kam", ".", "Sie", "ging", "."]
    doc = nlp(Doc(nlp.vocab, words, sent_starts=[word in ("Ein", "Anna") for word in words]))
    assert [token.text for token in doc] == words
    assert sentences(doc) == ["Ein Titel", "Anna kam . Sie ging ."]


def test_a_lone_surrogate_is_named(nlp):
    with pytest.raises(CoherenceError, match="surrogate at character 4"):
        nlp("Anna\udc80 kam.")


FRAGMENTS = [
    *'\n\n\r \t.,:?"»()*_`#->|\xad\u0308\ufb01\ufeff\x00',
    "```",
    "1. ",
    "2. ",
    "Anna ",
    "kam ",
    "sie ",
    "dass ",
    "Innen",
    "z.B.",
    "geht's",
    "[a](b)",
    "ab-\n",
]


@given(st.text(max_size=60) | st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_any_text_gives_a_sound_result(nlp, pieces, text):
    for pipeline in (nlp, pieces):
        doc = pipeline(text)
        result = doc._.coherence
        assert doc.text == text
        assert is_nested(list(doc.spans["fields"]))
        assert len(result.links) == max(len(result.sentences) - 1, 0)
        assert (result.score is None) == (not result.links)
        json.dumps(result.to_dict(), allow_nan=False)


def test_a_stored_result_keeps_the_sentences_that_it_had(nlp):
    doc = nlp("(1) Anna kam spät. Sie ging früh.")
    ranges = [[0, 3, 0], [4, 33, 0]]
    doc.user_data[result_key("coherence")] |= {"sentences": ranges}
    assert ["".join(u.sentence.words) for u in read_utterances(doc)] == [
        "(1)",
        "Annakamspät.Siegingfrüh.",
    ]
