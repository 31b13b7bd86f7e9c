"""Each reader on a scrap in its source's format, with the pitfalls of that source."""

import re

import pytest

from spacy_coherence.research.corpora.genres import everyday, factual, fiction, unseen


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content, "utf-8")
        return tmp_path

    return write


def texts(documents):
    return [[passage.text for passage in document.passages()] for document in documents]


def tei(body):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{body}</body><back><p>Literatur.</p></back></text></TEI>'


def test_papers_lose_notes_figures_and_english(folder):
    german = tei(
        '<div><head>Ziel</head><p>Wir zählen <hi>Briefe</hi> .<ref n="1">1</ref><note>Eine Fußnote.</note> Das dauert.</p>'
        "<figure><p>Ein Bild.</p></figure><p>Abbildung 1: Die Briefe.</p><p>Es lohnt sich.</p></div>"
    )
    english = tei("<p>We count all of the letters that they have sent.</p>")
    root = folder({"dhd_2019/XML-files/a.xml": german, "dhd_2022/XML-Files/b.xml": english})
    assert texts(factual.read_papers(root / "dhd")) == [
        ["Wir zählen Briefe. Das dauert.\n\nEs lohnt sich."]
    ]


def test_posts_lose_their_markup_and_a_list_ends_a_passage(folder):
    post = (
        "---\ntitle: Treffen\n---\nWir treffen uns *am* [Freitag](/termin).[^1] {% include karte.html %}\n\n"
        "![Saal](saal.png)\n\nFoto: Jemand.\n\nAlle sind willkommen.\n\n- Kabel.\n- Kekse.\n\n"
        "<aside><p>Ein Zitat.</p></aside>\n\n**Anfahrt**\n\nDer Bus hält davor.\n\n```\nDas ist Code.\n```\n\n[^1]: Oder später.\n"
    )
    others = {
        "b.md": "Dieser Artikel erschien zuerst in einer Zeitung.",
        "c.markdown": "We will meet again after the break, and all of you can come.",
    }
    [document] = factual.read_posts(folder({"2020/a.md": post, **others}))
    first = "Wir treffen uns am Freitag.\n\nAlle sind willkommen."
    assert texts([document]) == [[first, "Der Bus hält davor."]]
    assert document.whole(40).text == f"{first}\n\nAnfahrt\n\nDer Bus hält davor."


@pytest.mark.parametrize(
    ("licence", "is_kept"), [("cc-by-40", True), ("cc-by-nc-40", False), ("cc-by-nd-40", False)]
)
def test_pages_under_a_closed_licence_are_left_out(folder, licence, is_kept):
    root = folder({"a.md": f'{{"license": "{licence}"}}\n\nDu darfst fragen.'})
    assert texts(factual.read_licensed_pages(root)) == [["Du darfst fragen."]] * is_kept


def test_a_recipe_is_its_instructions(folder):
    root = folder(
        {"a.md": "## Zutaten\n\nEin Ei.\n\n## Zubereitung\n\n1. Das Ei kochen.\n2. Es schälen.\n"}
    )
    assert texts(factual.read_recipes(root)) == [["Das Ei kochen.\n\nEs schälen."]]


def test_asciidoc_loses_listings_comments_and_index_marks(folder):
    chapter = (
        "== Pakete ==\n\n// Noch prüfen.\n(((Paket)))\nEin 'Paket' hat einen Namen{empty}footnote:[Meistens.] und `dpkg` zeigt ihn (siehe <<namen>>).\n\n"
        ".Ein Aufruf\n----\nDas ist Code.\n----\n\nDanach geht es weiter.\n"
    )
    root = folder({"teil/teil.adoc": "include::pakete.adoc[]\n", "teil/pakete.adoc": chapter})
    found = [text for chapter in texts(factual.read_asciidoc_book(root)) for text in chapter]
    assert found == ["Ein Paket hat einen Namen und dpkg zeigt ihn.", "Danach geht es weiter."]


def test_laws_are_recent_and_lose_the_numbers_of_their_subsections(folder):
    law = (
        "# Teichgesetz\n\nAusfertigungsdatum\n:   {}-03-01\n\n## Eingangsformel\n\nEs wird verordnet.\n\n## § 1 Zweck\n\n"
        "(1) Ein Teich braucht\n\n1.  Wasser und\n\n2.  ein Ufer.\n\n(2) Enten sind zu dulden.\n"
    )
    root = folder({"t/neu/index.md": law.format(2002), "t/alt/index.md": law.format(2001)})
    assert texts(factual.read_laws(root)) == [
        ["Ein Teich braucht Wasser und ein Ufer.\n\nEnten sind zu dulden."]
    ]


@pytest.mark.parametrize(
    ("greeting", "closing"),
    [
        ("Sehr geehrte Frau Ott,", "Mit freundlichen Grüßen\nJan Roth"),
        ("Hallo Ute!", "LG Jan"),
        ("Ute,", "Bis bald!"),
    ],
)
def test_emails_lose_what_gives_their_order_away(folder, greeting, closing):
    root = folder(
        {"a.txt": f"{greeting}\n\nder Schlüssel liegt\nim Flur. Bitte schließ ab.\n\n{closing}\n"}
    )
    assert texts(everyday.read_emails(root)) == [["Der Schlüssel liegt im Flur. Bitte schließ ab."]]


def test_plain_language_is_open_and_of_one_site(folder):
    rows = [
        "website,license,simple_url,simple_title,simplification",
        "alumniportal,CC BY 4.0,a,Im Park,Im Park Wir gehen los. Es ist warm.",
        "alumniportal,CC BY-NC-SA 4.0,b,X,Das ist gesperrt.",
        "bible,CC BY-SA 3.0,c,X,Das steht woanders.",
    ]
    root = folder({"all.csv": "\n".join(rows)})
    assert texts(everyday.read_plain_language(root, "alumniportal")) == [
        ["Wir gehen los. Es ist warm."]
    ]


def test_storybooks_are_open_and_have_a_paragraph_for_each_page(folder):
    story = "# Die Ziege\n\n##\nDie Ziege hat\nHunger.\n\n##\nSie frisst.\n\n##\n* License: [{}]\n"
    root = folder({"de/01.md": story.format("CC-BY"), "de/02.md": story.format("CC-BY-NC")})
    assert texts(fiction.read_storybooks(root)) == [["Die Ziege hat Hunger.\n\nSie frisst."]]


def test_novels_lose_front_and_back_matter(folder):
    book = (
        "<h1>Vorwort</h1><p>Danke an alle.</p><h1>Teil 1</h1><h2>Start</h2><p>Das Schiff hob ab.</p>"
        "<h2>Ziel</h2><p>Es landete.</p><h1>Bonusmaterial</h1><h2>Skizzen</h2><p>Hier ist mehr.</p>"
    )
    found = texts(fiction.read_web_novels(folder({"01-a/html/index.html": book})))
    assert list(filter(None, found)) == [["Das Schiff hob ab."], ["Es landete."]]


def test_old_spelling_becomes_todays_and_todays_stays():
    assert (
        fiction.modernised("Er wußte, daß die Thür am Fluß Mißtrauen giebt.")
        == "Er wusste, dass die Tür am Fluss Misstrauen gibt."
    )
    modern = "Draußen saß ein großer weißer Hund mit süßen Füßen auf der Straße zum Theater."
    assert fiction.modernised(modern) == modern


def test_older_fiction_is_chosen_by_novel_and_mended(folder):
    novel = tei("<div><head>Eins</head><p>Sie {} schloß das Thor.</p></div>")
    tales = "Inhalt\n1. Der Wolf\nDer Wolf sprach:\n»Ich muß fort.«\nDann lief er.\n2. Die Gans\nDie Gans blieb.\n"
    root = folder(
        {
            "level1/A.xml": novel.format("selbst"),
            "level1/B.xml": novel.format("nie"),
            "input/de-grimm.txt": tales,
        }
    )
    assert texts(fiction.read_eltec(root, {"A"})) == [["Sie selbst schloss das Tor."]]
    assert texts(fiction.read_fairy_tales(root)) == [
        ["Der Wolf sprach: »Ich muss fort.«\n\nDann lief er."],
        ["Die Gans blieb."],
    ]


def test_travel_blogs_get_their_spaces_back(folder):
    tokens = re.sub(r"(\S+) ?", r"<w>\1</w>", "Wir sahen „ Rom “ ( kurz ) , dann Pisa .")
    root = folder(
        {"Korpus/blog/10.xml": tei(f"<div><head><w>Tag</w><w>1</w></head><p>{tokens}</p></div>")}
    )
    [post] = unseen.read_travel_blogs(root)
    assert post.whole(40).text == "Tag 1\n\nWir sahen „Rom“ (kurz), dann Pisa."


def test_rated_summaries_know_their_maker(folder):
    header = "\ufeffsentence;sprachliche logik\n"
    root = folder(
        {
            "d/ats-merged_folds.csv": header + "Es  regnet.;5.5\nEs taut.;2\n",
            "d/ats-new_folds.csv": header + "Es taut.;2\n",
        }
    )
    assert unseen.read_rated_summaries(root) == [
        unseen.RatedText("Es regnet.", 5.5, False),
        unseen.RatedText("Es taut.", 2, True),
    ]
