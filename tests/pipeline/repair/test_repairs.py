import pytest
import spacy
from samples import BIOGRAPHY, HARBOUR, POORLY_OPENED, TEXT, reports
from spacy.tokens import DocBin

import spacy_coherence as sc
from spacy_coherence.ordering.constituents.features import precedence_features, vorfeld_features
from spacy_coherence.ordering.constituents.rewording import rewordings
from spacy_coherence.pipeline.repair.clause_order import describe, read_utterances
from spacy_coherence.pipeline.repair.edits import move_edits, reword
from spacy_coherence.pipeline.results.suggestion import apply_edits
from spacy_coherence.score.models.permutations import moved
from spacy_coherence.text.tidy import Tidied

DISPLACED = " ".join(BIOGRAPHY[i] for i in moved(range(7), 0, 4))


def texts(spans):
    return [span.text for span in spans]


def test_clauses_and_their_constituents(nlp):
    main, subordinate = sc.order_constituents(
        nlp("Gestern gab er dem Kind einen Ball, weil ihn das Spiel freute.")
    )
    assert (main.is_main, subordinate.is_main) == (True, False)
    assert texts(main.written) == [
        "Gestern",
        "er",
        "dem Kind",
        "einen Ball",
        "weil ihn das Spiel freute",
    ]
    assert sorted(main.predicted) == main.written
    assert texts(subordinate.written) == ["ihn", "das Spiel"]


def test_the_written_order_does_not_leak(nlp):
    versions = [
        "Der Lehrer hat gestern dem Schüler einen Ball geschenkt.",
        "Gestern hat der Lehrer dem Schüler einen Ball geschenkt.",
        "Dem Schüler hat der Lehrer gestern einen Ball geschenkt.",
    ]
    seen = []
    for version in versions:
        doc = nlp(f"Die Schule begann. {version}")
        problem = describe(read_utterances(doc), nlp.vocab)[-1]
        items = sorted(problem.items, key=lambda item: item.text)
        features = [
            sorted(vorfeld_features(problem, item, history))
            for item in items
            for history in ("classes", "chains")
        ]
        features += [
            sorted(precedence_features(problem, a, b, "chains")) for a in items for b in items
        ]
        seen.append(
            (features, [span.text.lower() for span in sc.order_constituents(doc)[-1].predicted])
        )
    assert seen[0] == seen[1] == seen[2]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Er zog 1905 nach München.", ["1905 zog er nach München."]),
        (
            "Die Malerin hat sich danach ein Atelier gemietet.",
            ["Danach hat sich die Malerin ein Atelier gemietet."],
        ),
        ("Danach mietete die Malerin ein Atelier.", ["Die Malerin mietete danach ein Atelier."]),
        ("Kessler hat es später gekauft.", ["Später hat es Kessler gekauft."]),
        ("Sie treffen sich am Montag, dem 18. Februar, in Kiel.", []),
        ("Der Mann wurde gestern Abend entlassen.", []),
        ("Es regnete gestern den ganzen Tag.", []),
        ("Er kam nicht gestern an.", []),
        ("Er kam gestern an und blieb lange.", []),
        ("Wer kam gestern an?", []),
    ],
)
def test_rewordings_are_grammatical(nlp, sentence, expected):
    doc = nlp(sentence)
    found = [
        reword(doc, p.clause.sentence, r)
        for p in describe(read_utterances(doc), nlp.vocab)
        for r in rewordings(p)
    ]
    assert found == expected


def test_a_displaced_sentence_is_put_back_with_the_gain_that_was_promised(de_trf):
    result = de_trf(DISPLACED)._.coherence
    suggestions = result.suggestions()
    assert (suggestions[0].kind, suggestions[0].span.text, suggestions[0].apply()) == (
        "move",
        BIOGRAPHY[0],
        TEXT,
    )
    for suggestion in suggestions:
        assert de_trf(suggestion.apply())._.coherence.score - result.score == pytest.approx(
            suggestion.gain
        )
    assert de_trf(TEXT)._.coherence.suggestions() == []


@pytest.mark.parametrize(
    ("opening", "pronoun"),
    [
        ("Marta Kessler war eine Malerin.", "sie"),
        ("Paul Berger war ein deutscher Politiker.", "er"),
        ("Anna Roth war eine deutsche Ärztin.", "sie"),
        ("Karl Weiß war ein Bildhauer.", "er"),
    ],
)
def test_a_poor_opening_is_reworded(nlp, opening, pronoun):
    poor = f"In Görlitz wurde {pronoun}"
    text = (
        f"{opening} {poor} geboren. "
        f"In Dresden studierte {pronoun} Kunst. In München eröffnete {pronoun} ein Atelier."
    )
    best, *others = (s.apply() for s in nlp(text)._.coherence.suggestions())
    assert best == text.replace(poor, f"{pronoun.title()} wurde in Görlitz")
    # The last sentence opens with a place too, and reads as well with its subject first.
    last = f"In München eröffnete {pronoun}", f"{pronoun.title()} eröffnete in München"
    assert set(others) <= {text.replace(*last)}


@pytest.mark.parametrize(("lead", "expected"), [(0.2, []), (3, [TEXT])])
def test_no_move_is_offered_where_another_would_do_as_well(de_trf, monkeypatch, lead, expected):
    def log_odds(_, utterances):
        text = " ".join(u.text for u in utterances).replace(" .", ".").replace(" ,", ",")
        return {DISPLACED: 0, TEXT: 9}.get(text, 9 - lead)

    result = de_trf(DISPLACED)._.coherence
    monkeypatch.setattr("spacy_coherence.score.assessor.Assessor.log_odds", log_odds)
    assert [found.apply() for found in result.suggestions() if found.kind == "move"] == expected


def test_a_long_text_gets_no_move(de_trf):
    text = (
        f"{DISPLACED}\n\n# Hafen\n\n{' '.join(HARBOUR)}\n\n# Bericht\n\n{' '.join(reports(1)[0])}"
    )
    result = de_trf(text)._.coherence
    assert len(result.sentences) > 7
    assert "move" not in [suggestion.kind for suggestion in result.suggestions()]


def test_a_pipeline_without_a_reader_offers_no_move(nlp):
    assert nlp(DISPLACED)._.coherence.suggestions() == []


def test_a_stored_doc_gets_the_same_suggestions(nlp, de_trf):
    docs = DocBin(docs=[nlp(POORLY_OPENED), de_trf(DISPLACED)], store_user_data=True)
    reworded, displaced = (doc._.coherence for doc in docs.get_docs(spacy.blank("de").vocab))
    assert reworded.suggestions()[0].replacement == "Sie wurde in Görlitz geboren."
    assert displaced.suggestions()[0].apply() == TEXT


def test_every_move_keeps_the_sentences_and_the_paragraphs(nlp):
    text = "# Titel\n\n" + " ".join(BIOGRAPHY[:2]) + "\n\n" + "\n".join(BIOGRAPHY[2:5]) + "\n"
    sentences = nlp(text)._.coherence.sentences
    for source in range(5):
        for target in set(range(5)) - {source}:
            edits = move_edits(Tidied(text), sentences, source, target, is_before=target < source)
            changed = apply_edits(text, edits)
            assert changed.split() == [
                "#",
                "Titel",
                *" ".join(BIOGRAPHY[i] for i in moved(range(5), source, target)).split(),
            ]
            assert changed.count("\n\n") == 2


def test_the_predicted_order_is_the_usual_one(nlp):
    (_, clause) = sc.order_constituents(nlp("Ich weiß, dass einen Ball gestern er gekauft hat."))
    assert texts(clause.predicted) == ["er", "gestern", "einen Ball"]


def test_an_apostrophe_does_not_hold_back_a_move(de_trf):
    def moves(owner):
        text = DISPLACED.replace("eines Uhrmachers", f"eines Uhrmachers aus {owner} Werkstatt")
        return [
            (s.span.text, s.index)
            for s in de_trf(text)._.coherence.suggestions()
            if s.kind == "move"
        ]

    assert moves("Moritz’")[0] == moves("Peters")[0] == (BIOGRAPHY[0], 0)


def test_suggestions_are_worded_in_the_language_of_the_messages(de_trf, monkeypatch):
    monkeypatch.setattr(de_trf.get_pipe("coherence"), "messages", "de")
    assert de_trf(DISPLACED)._.coherence.suggestions()[0].message.endswith("an den Anfang.")
