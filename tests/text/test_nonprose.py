from itertools import permutations

import pytest

from spacy_coherence.text.blocks import MADE_UP_NAME
from spacy_coherence.text.directives import unread
from spacy_coherence.text.layout import find_layout
from spacy_coherence.text.plain import read_text

BEFORE, AFTER = "Die Fähre legt am Morgen ab.", "Am Abend kommt sie zurück."


def texts(text):
    return [MADE_UP_NAME.sub("X", sentence.text) for sentence in read_text(text).sentences]


@pytest.mark.parametrize(
    ("kind", "part"),
    [
        ("code", "summe = 0;\n\nfor (i = 0; i < n; i++) {\n\nelse\n\n// Das zählt hoch.\n\n}"),
        ("code", "def mitte(a, b):\n\nwert = a + b"),
        ("code", "```{r}\n#| echo: false\nDas ist Code.\n```"),
        ("formula", "$$\na\n- b.\n$$ {#eq-a}"),
        ("formula", "$$a = b.$$"),
        ("caption", "Abbildung 3: Die Fähre liegt im Hafen."),
        ("caption", "*Tab. 2.1. Die Zeiten stehen fest.*"),
        ("caption", "Quelle: Das Bild stammt vom Verfasser."),
        ("caption", "::: caption\nDie Fähre liegt im Hafen.\n\nSie ist alt.\n:::"),
        ("reference", "Roth, Eva (2011): Wer fährt, der bleibt. Kiel: Nordverlag."),
        ("reference", "Roth, E.; Lang, U.: Fähren im Wandel. Frankfurt am Main: Uferverlag."),
        ("front", "Der Hafen ........ 12"),
        ("front", "Hiermit erkläre ich, dass ich diese Arbeit selbstständig verfasst habe."),
        (
            "front",
            "Ich versichere, die Thesis ohne fremde Hilfe verfasst zu haben. Alle Quellen sind genannt.\n\nSie lag keiner Prüfungsbehörde vor.",
        ),
        ("note", "[^a]: Sie fährt oft.\n\n    Er steht."),
        (
            "front",
            "# Erklärung\nIch versichere, die Arbeit eigenständig verfasst zu haben. Das ist wahr.",
        ),
        ("note", "[1] Sie fährt oft."),
        ("table", "| a | b |\n|---|---|\n| Sie fährt. | Er steht. |"),
    ],
)
def test_what_is_no_prose_has_its_kind(kind, part):
    text = f"{BEFORE}\n\n{part}\n\n{AFTER}"
    assert texts(text) == [BEFORE, AFTER]
    assert {block.kind for block in find_layout(text).unscored} == {kind}


@pytest.mark.parametrize(
    "sentence",
    [
        "Abbildung 3 zeigt die Fähre im Hafen.",
        "Mit n = 40 ist die Stichprobe klein; sie reicht aber;",
        "Hamburg, Kiel und Lübeck: Alle drei hatten Fähren, sagt Roth 2011.",
        "Roth (2011) nennt drei Gründe.",
        "Das Ticket kostet 5 $ oder US$6, die Fahrt 7$.",
        "Schreib an @anna oder eva@example.org.",
        "Es gilt:",
    ],
)
def test_prose_that_resembles_it_stays(sentence):
    assert texts(f"{BEFORE}\n\n{sentence}\n\n{AFTER}") == [BEFORE, sentence, AFTER]


@pytest.mark.parametrize(
    "line", ["Hiermit erkläre ich, dass ich die Arbeit selbständig schrieb.", "Quelle: das Amt."]
)
def test_a_line_that_is_no_prose_takes_no_other_with_it(line):
    for lines in permutations([line, BEFORE, AFTER]):
        assert {BEFORE, AFTER} <= set(texts("\n".join(lines)))


def test_a_list_of_references_ends_where_prose_goes_on():
    entries = "- Hafenamt Kiel. Jahresbericht 2019.\n- Fahrplan, online unter https://example.org."
    prose = "Im Jahr 2020 kam dann noch eine zweite Fähre hinzu."
    assert texts(f"{BEFORE}\n\n5 Literaturverzeichnis\n\n{entries}\n\n{prose}") == [BEFORE, prose]


def test_a_label_that_recurs_is_a_heading():
    assert texts(f"Ziel der Fahrt:\n\n{BEFORE}\n\nZiel der Fahrt:\n\n{AFTER}") == [BEFORE, AFTER]


def test_a_title_page_is_no_prose():
    page = "Facharbeit\n\nLohnt sich die Fähre?\n\nvorgelegt von Eva R.\n\nAbgabetermin: 3.5."
    assert texts(f"{page}\n\n{BEFORE}") == [BEFORE]


@pytest.mark.parametrize("title", ["2.1 Warum Fähren?", "**Was kostet es?**"])
def test_a_heading_may_end_in_a_mark(title):
    assert texts(f"{BEFORE}\n\n{title}\n\n{AFTER}") == [BEFORE, AFTER]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Es gilt $a. B_1 * c_2$ für `x = f(y). Z` immer.", "Es gilt X für X immer."),
        ("Es gilt\n\n$$\na\n$$\n\nfür jede Fähre.", "Es gilt X für jede Fähre."),
        ("Mit\n\n```\nmake\n```\n\nwird gebaut.", "Mit X wird gebaut."),
        ("Sie fährt [vgl. @roth, S. 3] oft^[Nie. Doch.] aus [Ro11, S. 4].", "Sie fährt oft aus."),
        ("Laut [3] zeigt @fig-a, was @Roth.2011 meint.", "Laut X zeigt X, was X meint."),
        ("::: {.callout-note}\nSie [fährt]{.mark} **o**ft.\n:::", "Sie fährt oft."),
        ('+++\ntitle = "Ja. Nein."\n+++\nSie [fährt]({{< ref "a" >}}) oft.', "Sie fährt oft."),
        ("Wie geht`s, und was gibt`s dort?", "Wie geht`s, und was gibt`s dort?"),
    ],
)
def test_a_sentence_stays_whole_around_what_is_opaque(text, expected):
    assert texts(text) == [expected]


@pytest.mark.parametrize(
    ("part", "named"),
    [
        (".. note:: Sie fährt oft.", "reStructuredText"),
        ("image::hafen.png[]", "AsciiDoc"),
        ('#set text(lang: "de")', "Typst"),
        ("#+TITLE: Fähren", "Org"),
        (unread("pages", "2, 3 --> {0}"), "2, 3"),
    ],
)
def test_what_is_not_read_gets_a_warning(part, named):
    (caveat,) = read_text(f"{BEFORE}\n\n{part}\n\n{AFTER}").caveats
    assert caveat.code == "unread_part"
    assert named in caveat.message
    assert not read_text(f"{BEFORE} {AFTER}\n\n```\n{part}\n```").caveats
