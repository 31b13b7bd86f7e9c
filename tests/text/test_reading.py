import random
import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import BIOGRAPHY, TEXT
from text_kinds import KINDS, unmarked

from spacy_coherence.text import language
from spacy_coherence.text.plain import read_text
from spacy_coherence.text.segmentation import find_rows

CASES = [
    pytest.param(text, id=f"{kind} {number}")
    for kind, texts in KINDS.items()
    for number, text in enumerate(texts)
]


def texts(text):
    return [sentence.text for sentence in read_text(text).sentences]


def codes(text):
    return [caveat.code for caveat in read_text(text).caveats]


def ranges(spans):
    return [(span.start_char, span.end_char) for span in spans]


@pytest.mark.parametrize("marked", CASES)
def test_each_kind_with_and_without_a_parser(nlp, marked):
    text, expected = unmarked(marked)
    reading, result = read_text(text), nlp(text)._.coherence
    assert [sentence[:2] for sentence in reading.sentences] == expected
    assert ranges(result.sentences) == expected
    assert result.coverage == reading.coverage
    assert [w.code for w in result.warnings] == [caveat.code for caveat in reading.caveats]


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\u2028"])
def test_any_line_ends(line_end):
    for text in (unmarked(marked)[0] for kind in KINDS.values() for marked in kind):
        assert texts("\ufeff" + text.replace("\n", line_end)) == texts(text)


@pytest.mark.parametrize("marked", KINDS["citations"] + KINDS["forgotten spaces"])
def test_the_parser_is_given_the_sentences(nlp, marked):
    text, expected = unmarked(marked)
    assert ranges(nlp(text).sents) == expected


def test_a_colon_ends_no_scored_sentence():
    assert len(texts("Eines ist klar: Die Stadt muss sparen; sie tut es nicht.")) == 1


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Streit ums Geld Die Stadt muss sparen.", 2),
        ("Teure Pläne Nun muss die Stadt sparen.", 2),
        ("Die Partei Die Linke will sparen.", 1),
        ("Kafkas Der Prozess ist ein Roman.", 1),
        ("Sie las gestern im Zug den Roman Er ist wieder da.", 1),
        ("Entkalken Sie die Maschine oft.", 1),
    ],
)
def test_a_headline_that_lost_its_line(text, count):
    assert len(texts(text)) == count


@pytest.mark.parametrize("gap", ["\f", "\n\f", "\n\n7\n\n\f", "\n\f8\n\n", "\n\n– 7 –\n\n\f"])
def test_a_page_may_break_after_any_word(gap):
    spaces = [i for i, character in enumerate(TEXT) if character == " "]
    for i in spaces[9:]:
        assert texts(TEXT[:i] + gap + TEXT[i + 1 :]) == BIOGRAPHY, TEXT[:i]


def test_wrapping_at_any_width_changes_nothing():
    text = f"{TEXT} Am 1. Juli - es war heiß - zog sie um. Das war 1912. Sie blieb."
    for width in range(25, 120):
        assert texts(textwrap.fill(text, width, break_on_hyphens=False)) == texts(text), width


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        *((f"Die Wer{gap}ke sind alt.", "Die Werke sind alt.") for gap in ("- ", "‐\n", "¬\n")),
        ("Die Kin- der wer-\n\n3\n\n\fden groß.", "Die Kinder werden groß."),
        ("Ein- und Aus-\ngang sind zu.", "Ein- und Ausgang sind zu."),
        ("Vom Agrar- zum Industrie‐Staat.", "Vom Agrar- zum Industrie-Staat."),
        ("Die E-\nMail kam[3] an¹.", "Die E-Mail kam an."),
        ("Es sind 3 km² und x² Teile.", "Es sind 3 km² und x² Teile."),
        ("Sieh ![Bild](a.png) das `Haus` &amp; den ~~Park~~ Hof.", "Sieh das Haus & den Hof."),
        ("~~Er kam. Er *ging*.~~ Er <del>aß</del> trank.", "Er trank."),
        (
            "Die öko-fairen Hosen sind öko-\nfair ge-\nnäht.",
            "Die öko-fairen Hosen sind öko-fair genäht.",
        ),
    ],
)
def test_tidy_forms(text, tidy):
    assert texts(text) == [tidy]


def test_a_long_paragraph_with_footnotes_or_without_spaces_is_not_skipped():
    for gap in ("[1] ", "7 ", ""):
        assert texts(gap.join(BIOGRAPHY * 10)) == BIOGRAPHY * 10


def test_quoted_mail_is_a_section_of_its_own():
    text = "Das geht.\n\nAm 2.6.25 schrieb Tim:\n> Geht es?\n>> Es eilt.\nJa, es geht. Komm nur."
    sections = [sentence.section for sentence in read_text(text).sentences]
    assert [a != b for a, b in pairwise(sections)] == [True] * 3 + [False]


def test_an_indented_line_opens_a_paragraph():
    text = "  Es war spät, als sie\nheimkam.\n  Am Morgen ging sie\nwieder fort."
    assert [sentence.paragraph for sentence in read_text(text).sentences] == [0, 1]


def test_front_matter_that_is_never_closed_is_read_at_once():
    text = "---\nThema: Sitzung\n" + "-Frage: offen\n" * 500 + "\nSie begann. Sie war kurz."
    assert texts(text)[-2:] == ["Sie begann.", "Sie war kurz."]


def test_coverage_counts_words():
    assert read_text(TEXT).coverage == read_text("").coverage == 1
    assert read_text("# Ein Titel\n\nAnna kam spät. Sie ging früh.").coverage == 6 / 8


@pytest.mark.parametrize(
    "rest", ["```\n" + TEXT, "<!-- Noch offen", "".join(f"- Punkt {c}\n" for c in "abcdefgh")]
)
def test_a_warning_says_how_much_was_left_out(rest):
    reading = read_text(f"Anna kam spät. Sie ging früh.\n\n{rest}")
    [caveat] = reading.caveats
    assert caveat.code == "low_coverage"
    assert f"{1 - reading.coverage:.0%}" in caveat.message


@pytest.mark.parametrize(
    "text",
    [
        "De burgemeester was er ook. Die man is al jaren in dienst.",
        "Il pleut des cordes. On reste ici.",
        "Der er en hund i haven. Den er sulten.",
        "Hunden skäller. Den är hungrig.",
        "Der Hund hat großen Hunger. He has not been fed since Monday.",
    ],
)
def test_other_languages(text):
    assert codes(text) == ["wrong_language"]


@pytest.mark.parametrize(
    "text",
    [
        "Anna kam. Paul ging.",
        "Zwiebeln schälen. Butter erhitzen. Alles gut anbraten.",
        "Das Velo steht draussen. Grosse Strassen meidet Urs.",
        "Das Team deployt das Feature per Pull Request. Der Product Owner checkt das Backlog.",
        "Anna kam spät. Laut Roth ist das „the best of all the boats that they have ever built“.",
        "Anna kam spät. Roth schreibt: „This is the best of all the boats that they have built.“",
        "Tore: Petrov (12.), Okafor (71.). Gelb: Silva, Johnson.",
        "Ich weiß nicht, ob er kommt. Das hat er mir nicht gesagt. Die wissen es auch nicht.",
    ],
)
def test_sound_german_gets_no_warning(text):
    assert codes(text) == []


ENGLISH = "This paper looks at old ferries. We count them. The results show that they are slow."
FRENCH = "Le bateau quitte le port chaque matin. Il revient le soir avec les ouvriers de la ville."


@pytest.mark.parametrize("foreign", [ENGLISH, FRENCH, ENGLISH.partition(" We")[0]])
@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_only_the_foreign_sentences_are_left_out(nlp, foreign, gap):
    for place in range(4):
        text = gap.join([*BIOGRAPHY[:place], foreign, *BIOGRAPHY[place:3]])
        assert texts(text) == BIOGRAPHY[:3]
    result = nlp(text)._.coherence
    assert [span.text for span in result.sentences] == BIOGRAPHY[:3]
    assert [w.span.text for w in result.warnings if w.code == "foreign_part"] == [foreign]
    assert result.coverage == pytest.approx(1 - len(foreign.split()) / len(text.split()), abs=0.05)


@pytest.mark.parametrize("copies", [1, 9])
def test_the_german_of_a_mixed_text_keeps_its_findings(nlp, copies):
    german = "Die Richterin fuhr nach Ulm. Dort hielt er einen Vortrag."
    result = nlp("\n\n".join([*[ENGLISH] * copies, german]))._.coherence
    assert [finding.span.text for finding in result.findings] == ["er"]
    assert ("wrong_language" in [w.code for w in result.warnings]) == (copies > 1)


def test_a_foreign_text_has_no_score(nlp):
    assert nlp(ENGLISH)._.coherence.score is None


def test_plain_german_does_not_load_the_identifier(monkeypatch):
    monkeypatch.delattr(language, "_identifier")
    assert codes(TEXT) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (TEXT.encode().decode("cp1252"), "damaged_characters"),
        (TEXT.encode().decode("mac_roman"), "damaged_characters"),
        (TEXT.encode("cp1252").decode(errors="replace"), "damaged_characters"),
        (TEXT.encode("ascii", errors="replace").decode(), "damaged_characters"),
        (" ".join(map(str.capitalize, BIOGRAPHY)), "no_capitals"),
        ("Der hund bellt. Die katze schläft.", "no_capitals"),
    ],
    ids=range(6),
)
def test_damaged_text_is_never_scored_in_silence(text, code):
    assert codes(text) == [code]


SCRAPS = [
    *'\n\n\n\r\f \t.,:?"»()*_`#->|\\¹•😀\xad\u0308\ufb01\ufeff\x00',
    *("```", "~~~", "1. ", "2. ", "Anna ", "kam", " Der ", ". ", "ab-\n", "- ", "> ", "    "),
    *("<p>", "<!--", "-->", "<br>", "&amp;", "[1]", "[^1]: ", "7", "---", "== ", "Hallo Tim,"),
]


@given(st.integers())
def test_a_doc_has_the_sentences_of_its_string(nlp, seed):
    rng = random.Random(seed)
    for _ in range(5):
        text = "".join(rng.choices(SCRAPS, k=rng.randint(1, 20)))
        doc = nlp.make_doc(text)
        rows = [(doc[r.tokens[0] : r.tokens[-1] + 1], r) for r in find_rows(doc)]
        assert doc.text == text
        assert [(s.start_char, s.end_char, r.paragraph, r.section) for s, r in rows] == [
            (s.start, s.end, s.paragraph, s.section) for s in read_text(text).sentences
        ]
