import csv
import json
from pathlib import Path

from samples import TEXT

FAULTY = "Die Richterin fuhr nach Ulm. Dort hielt er einen Vortrag."


def test_a_folder_gives_a_sortable_page_that_leads_to_each_text(cli, browser):
    Path("7b/a").mkdir(parents=True)
    for name, text in {"a/x.md": TEXT, "<i>#10%.txt": FAULTY, "x.docx": "kaputt"}.items():
        Path("7b", name).write_text(text, "utf-8")
    for _ in range(2):
        assert cli("report", "7b", "--output", "7b/alle.html", "--messages", "de")[0] == 1
    assert not list(Path("7b").rglob(".*"))
    page = browser.new_page()
    page.goto(Path("7b/alle.html").resolve().as_uri())

    def names():
        return [row.get_attribute("data-value") for row in page.locator("tbody th").all()]

    assert page.locator("tbody tr").first.locator("td").all_inner_texts()[1:] == ["10", "1", "1"]
    assert "beschädigt" in page.inner_text("tbody tr >> nth=2")
    page.click("text=Befunde")
    assert names() == ["a/x.md", "<i>#10%.txt", "x.docx"]
    page.click("text=Befunde")
    assert names() == ["<i>#10%.txt", "a/x.md", "x.docx"]
    page.click("tbody a >> nth=0")
    assert page.title().startswith("<i>#10%.txt") and page.inner_text(".fault") == "er"
    page.click("text=Alle Texte")
    page.wait_for_selector("[aria-sort]")
    assert names() == ["<i>#10%.txt", "a/x.md", "x.docx"]
    page.click("text=Wörter")
    page.click("text=Wörter")
    page.click("tbody a >> nth=0")
    page.go_back()
    assert names() == ["a/x.md", "<i>#10%.txt", "x.docx"]
    page.close()


def test_each_essay_has_a_row_and_a_removed_one_no_page(cli):
    Path("k").mkdir()
    english = "The ferry leaves at seven. They have a long way to go."
    for name, text in {"a.md": FAULTY, "b.doc": "x", "c.rtf": "x", "d.txt": english}.items():
        Path("k", name).write_text(text, "utf-8")
    assert cli("report", "k", "--output", "k.html")[0] == 1
    rows = Path("k.html").read_text("utf-8").split('<th scope="row"')[1:]
    assert ["meter" in row.partition("</tr>")[0] for row in rows] == [True, False, False, False]
    assert all("Save it as .docx" in row for row in rows[1:3]) and "German" in rows[3]
    Path("k/a.md").unlink()
    cli("report", "k", "--output", "k.html")
    assert [page.name for page in Path("k_pages").glob("*.html")] == ["3-d-txt.html"]
    Path("k/d.txt").unlink()
    assert all("2 texts" in cli("report", "k", "--output", "k.html")[2] for _ in range(2))


def test_many_texts_need_an_output_and_spare_a_folder_of_the_user(cli):
    Path("a.jsonl").write_text(f"{json.dumps(FAULTY)}\n" * 2)
    assert "--output" in cli("report", "a.jsonl")[2]
    Path("all_pages").mkdir()
    assert "not ours" in cli("report", "a.jsonl", "--output", "all.html")[2]
    assert cli("report", "a.jsonl", "--output", "out")[0] == 0
    assert len(list(Path("out").rglob("*.html"))) == 3


def test_the_tables_of_score_count_the_findings(cli):
    assert "findings: 1 wrong_pronoun" in cli("score", stdin=FAULTY)[1]
    (row,) = csv.DictReader(cli("score", "--format", "csv", stdin=FAULTY)[1].splitlines())
    assert row["findings"] == "1"
