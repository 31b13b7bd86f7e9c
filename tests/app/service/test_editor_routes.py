import gzip

import pytest

from spacy_coherence.app.service.editor.review import headings_of
from spacy_coherence.text.tidy import Tidied

PROSE = "Die Größe der Bühne überraschte die Gäste. Später saßen sie müde in der Küche."


def save(client, original, text):
    query = {"kind": "text", "size": len(original)}
    return client.post("/editor/save", params=query, content=original + text.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", f"# Titel  \r\n\r\n{PROSE}\r\n"),
        ("a.tex", f"\\input{{b}}\n% Notiz\n{PROSE}"),
        ("a.tex", f"% Notiz\n{PROSE}\n"),
        ("LIESMICH", f"{PROSE}\r\r{PROSE}"),
    ],
    ids=range(4),
)
def test_a_text_file_comes_back_as_itself(client, name, source, encoding):
    original = source.encode(encoding)
    opened = client.post("/editor/open", params={"name": name}, content=original).json()
    assert (opened["kind"], opened["name"], opened["text"]) == ("text", name, source)
    typed = source.replace("\r\n", "\n").replace("\r", "\n").replace("Küche", "Höhle")
    assert save(client, original, typed).content == source.replace("Küche", "Höhle").encode(
        encoding
    )


def test_a_character_that_the_files_encoding_lacks_is_named(client):
    refused = save(client, PROSE.encode("cp1252"), f"Łódź. {PROSE}").json()
    assert refused["code"] == "unencodable"
    assert [place["start"] for place in refused["ranges"]] == [0, 3]


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.json", f'{{"text": "{PROSE}"}}'.encode()), ("a.gz", gzip.compress(PROSE.encode()))],
    ids=range(2),
)
def test_a_text_that_is_only_part_of_its_file_is_not_saved_under_that_name(client, name, data):
    opened = client.post("/editor/open", params={"name": name}, content=data).json()
    assert (opened["kind"], opened["name"], opened["text"]) == ("other", "a.md", PROSE)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("# Anfang\n\n{0}\n\nKeine Überschrift\n\n{0}\n\n### **Ende**\n\n{0}", ["Anfang", "Ende"]),
        ("Anfang\n======\n\n{0}\n\nEnde\n----\n\n{0}", ["Anfang", "Ende"]),
        (
            "\\section*{{Anfang}}\n{0}\n\n\\subsection[E]{{Das \\emph{{Ende}}}}\n{0}",
            ["Anfang", "Das Ende"],
        ),
        ("1 Anfang\n\n1.1 Ende\n\n{0}\n\nMit freundlichen Grüßen", ["1 Anfang", "1.1 Ende"]),
    ],
    ids=["Markdown", "underlined", "LaTeX", "plain"],
)
def test_the_outline_has_the_headings_by_level(text, titles):
    first, second = headings_of(Tidied(text.format(PROSE)))
    assert [first["title"], second["title"]] == titles
    assert (first["level"], second["level"]) == (0, 1)


def test_the_pages_example_shows_both_of_its_faults(client):
    text = client.get("/static/words/example.js").text.split("`")[1]
    findings = client.post("/editor/review", json={"text": text}).json()["findings"]
    assert [finding["code"] for finding in findings] == ["off_topic", "wrong_pronoun"]
