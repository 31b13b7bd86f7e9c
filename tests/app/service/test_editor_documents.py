"""No draft is lost, and Save gives the document back, in a real browser."""

import io
import json

import docx
import pytest
from playwright.sync_api import expect

from spacy_coherence.app.service.limits import MOST_FILE_BYTES

FIRST = "Die Ministerin kam nach Kiel. Er sprach dort über die Werft."
SECOND = "Der Bäcker öffnet um sechs Uhr."
STORED = "JSON.stringify([localStorage, sessionStorage])"
STORED_FILES = """new Promise((resolve) => {
    indexedDB.open("spacy-coherence").onsuccess = ({ target }) => {
        const store = target.result.transaction("originals").objectStore("originals");
        store.count().onsuccess = (event) => resolve(event.target.result);
    };
})"""

STORE_AS_RELEASED = """([record, bytes]) => new Promise((resolve) => {
    localStorage[`spacy-coherence.document.${record.id}`] = JSON.stringify(record);
    const opening = indexedDB.open("spacy-coherence", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("originals");
    opening.onsuccess = () => {
        const store = opening.result.transaction("originals", "readwrite").objectStore("originals");
        store.put(new Uint8Array(bytes).buffer, record.file.key).onsuccess = () => resolve();
    };
})"""

pytestmark = pytest.mark.usefixtures("planted")


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def upload(page, **files):
    given = [{"name": n.replace("_", "."), "mimeType": "", "buffer": b} for n, b in files.items()]
    page.set_input_files("#file", given)


def saved(page, button="#save"):
    with page.expect_download() as waiting:
        page.click(button)
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()


def listed(page, list_id="documents"):
    page.click("#show-library")
    names = page.locator(f"#{list_id} b").all_inner_texts()
    page.keyboard.press("Escape")
    return sorted(names)


def keys(page, *names):
    page.text.focus()
    for name in names:
        page.keyboard.press(name.replace("^", "ControlOrMeta+"))


def opened_word_file(visit):
    """With a name, a file and a dismissal, which are what an edit could lose."""
    page = visit()
    upload(page, Besuch_docx=word_file())
    press(page, "Dismiss")
    return page


def expect_whole(page):
    expect(page.locator("#name")).to_have_value("Besuch.docx")
    expect(page.locator("#restore")).to_be_visible()
    name, data = saved(page)
    assert (name, docx.Document(io.BytesIO(data)).paragraphs[1].text) == ("Besuch.docx", FIRST)


def word_file():
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("Besuch")
    paragraph = document.add_paragraph("Die ")
    paragraph.add_run("Ministerin").bold = True
    paragraph.add_run(" kam nach Kiel. Er sprach dort über die Werft.")
    for index, cell in enumerate(document.add_table(2, 2)._cells):
        cell.text = f"Feld{index}"
    document.save(file)
    return file.getvalue()


@pytest.mark.parametrize("is_asleep", [False, True])
def test_a_second_tab_replaces_no_draft(visit, url, is_asleep):
    first = visit(FIRST)
    first.reload()
    expect(first.text).to_have_text(FIRST)
    if is_asleep:
        first.goto(f"{url}/openapi.json")
    second = visit()
    expect(second.text).to_have_text(FIRST)
    second.text.fill(SECOND)
    for page, text in ((first, FIRST), (second, SECOND)):
        page.goto(url)
        expect(page.text).to_have_text(text)
    third = visit()
    first.close(), second.close()
    assert listed(third) == ["Der Bäcker öffnet um sechs Uhr", "Die Ministerin kam nach Kiel"]


def test_each_document_has_its_name_and_dismissals_until_it_is_deleted(visit):
    page = visit(FIRST)
    page.locator("#name").press_sequentially("Rede")
    press(page, "Dismiss")
    upload(page, brief_txt=FIRST.encode())
    expect(page.locator("#name")).to_have_value("brief.txt")
    page.reload()
    expect(page.locator(".finding")).to_have_text("Er")
    press(page, "Documents")
    press(page, "Rede")
    expect(page.locator("#restore")).to_be_visible()
    assert saved(page) == ("Rede.txt", FIRST.encode())

    other = visit()
    expect(other.locator("#name")).to_have_value("brief.txt")
    assert page.evaluate(STORED_FILES) == 1
    page.on("dialog", lambda question: question.accept())
    press(page, "Documents")
    for _ in range(4):
        page.locator("#library li .plain").first.click()
    expect(other.get_by_role("alert")).to_contain_text("Another tab deleted")
    assert "Kiel" not in page.evaluate(STORED) + other.evaluate(STORED)
    assert page.evaluate(STORED_FILES) == 0


@pytest.mark.parametrize("steps", [["^a"], ["^a", "Delete"]], ids=["pasted over", "emptied first"])
def test_another_text_becomes_another_document(visit, steps):
    opened_word_file(visit).close()
    page = visit()
    keys(page, *steps)
    page.keyboard.insert_text(SECOND)
    expect(page.get_by_role("note")).to_contain_text("The earlier text is kept")
    page.reload()
    expect(page.get_by_role("button", name="New document")).to_be_in_viewport()
    assert saved(page) == ("Der Bäcker öffnet um sechs Uhr.txt", SECOND.encode())
    press(page, "Documents"), press(page, "Besuch")
    expect_whole(page)


@pytest.mark.parametrize(
    "steps",
    [
        ["^a", "^x", "^v"],
        ["^a", "^c", "x", "Backspace", "^v"],
        ["^a", "Delete", "^z"],
        ["^End", "x", "Backspace"],
    ],
    ids=" ".join,
)
def test_a_text_that_returns_is_the_same_document(visit, steps):
    page = opened_word_file(visit)
    keys(page, *steps)
    page.reload()
    expect_whole(page)
    assert listed(page) == ["Besuch.docx"]


def test_undo_leads_back_through_several_replaced_texts(visit):
    page = opened_word_file(visit)
    for text in (SECOND, "Morgen regnet es im Norden."):
        page.text.fill(text)
        keys(page, "Home")  # or quick edits would be one step
    keys(page, "^z", "^z")
    expect_whole(page)
    assert len(listed(page)) == 3


def test_an_emptied_text_is_there_after_a_reload(visit):
    page = opened_word_file(visit)
    keys(page, "^a", "Delete")
    page.reload()
    expect(page.locator("#welcome")).to_be_visible()
    press(page, "Documents"), press(page, "Besuch")
    expect_whole(page)


@pytest.mark.parametrize(
    "steps", [["Shift+ArrowUp"] * 3 + ["Delete"], ["^Backspace"] * 20], ids=range(2)
)
def test_a_deleted_passage_is_in_one_earlier_version(visit, steps):
    text = f"{FIRST * 5}\n\n{' '.join(['Donaudampfschiff'] * 30)}"
    page = visit(text)
    keys(page, "^End", *steps)
    page.reload()
    assert len(listed(page, "discarded")) == 1
    press(page, "Documents"), press(page, "Earlier version")
    assert saved(page)[1].decode() == text


def test_two_tabs_share_dismissals_and_the_name_and_a_deletion_has_a_way_back(visit):
    first = visit(f"{FIRST} Er ging. Er kam.")
    second = visit()
    press(first, "Dismiss")
    first.locator("#name").fill("Rede")
    expect(second.locator(".finding")).to_have_count(2)
    press(second, "Dismiss")
    for page in (first, second):
        expect(page.locator("#restore")).to_have_text("Show 2 dismissed")
    second.click("#undo")
    expect(first.locator("#restore")).to_have_text("Show 1 dismissed")
    assert listed(first) == ["Rede"]

    press(first, "Documents"), press(first.locator("#documents"), "Delete")
    expect(second.get_by_role("alert")).to_contain_text("Another tab deleted")
    first.reload()
    assert (listed(first), listed(first, "discarded")) == ([], ["Rede"])
    press(second, "Keep it")
    expect(second.locator("#restore")).to_have_text("Show 1 dismissed")
    assert (listed(second), listed(second, "discarded")) == (["Rede"], [])


def test_a_document_of_the_last_release_opens_whole(visit):
    page, at = visit(), FIRST.index("Er")
    record = {
        "format": 1,
        "id": "1-2",
        "changed": 1,
        "text": FIRST,
        "name": "Besuch.docx",
        "file": {"key": "3-4", "kind": "word", "suffix": ".docx", "trailer": ""},
        "dismissed": [{"code": "planted", "from": at, "to": at + 2}],
    }
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph(), document.add_paragraph(FIRST), document.save(file)
    page.evaluate(STORE_AS_RELEASED, [record, list(file.getvalue())])
    expect_whole(visit())


def test_the_drafts_of_the_released_editor_open(visit):
    page = visit()
    old = {
        "localStorage": {"text": SECOND},
        "sessionStorage": {
            "text": FIRST,
            "dismissed": ["planted 0 Er sprach dort über die Werft."],
        },
    }
    for area, values in old.items():
        for key, value in values.items():
            page.evaluate(f"(v) => {area}['spacy-coherence.{key}'] = v", json.dumps(value))
    for _ in range(2):
        page.reload()
        expect(page.text).to_have_text(FIRST)
        expect(page.locator("#restore")).to_be_visible()
        assert len(listed(page)) == 2


def test_a_full_storage_is_said_and_loses_nothing_meanwhile(visit):
    page = visit(SECOND * 3)
    page.evaluate("""() => {
        for (let size = 2 ** 22; size >= 1; size /= 2) {
            try { localStorage[size] = "x".repeat(size); } catch {}
        }
    }""")
    press(page, "New document")
    page.text.fill(FIRST)
    expect(page.locator(".finding")).to_have_count(1)
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    page.on("dialog", lambda question: question.accept())
    page.reload()
    press(page, "Documents"), press(page, "Der Bäcker"), press(page, "Documents")
    press(page.locator("#documents li", has_text="Bäcker"), "Delete")
    expect(page.locator(".notice")).to_have_count(0)
    expect(visit().text).to_have_text(FIRST)


def test_a_word_file_comes_back_with_the_fix_and_names_what_cannot_go_back(visit):
    page = visit()
    upload(page, Besuch_docx=word_file())
    expect(page.get_by_role("note")).to_contain_text("It cannot if you change tables")
    page.reload()
    press(page.locator("#findings"), "Sie")
    name, data = saved(page)
    document = docx.Document(io.BytesIO(data))
    heading, paragraph = document.paragraphs
    assert (name, heading.style.name, len(document.tables)) == ("Besuch.docx", "Heading 1", 1)
    assert paragraph.text == FIRST.replace("Er ", "Sie ")
    assert [run.text for run in paragraph.runs if run.bold] == ["Ministerin"]

    page.keyboard.press("Escape")
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.press("Home")
    page.keyboard.insert_text("| Neu ")
    page.click("#save")
    expect(page.get_by_role("alert")).to_contain_text("Besuch.docx was not saved")
    expect(page.locator(".unsaved").first).to_be_visible()
    name, data = saved(page, "text=Save the text alone")
    assert (name, "| Neu " in data.decode()) == ("Besuch.txt", True)


def test_a_file_that_cannot_go_back_says_so_at_once(visit):
    page = visit()
    upload(page, a_txt=SECOND.encode(), seite_html=f"<html><p>{FIRST}</p></html>".encode())
    expect(page.locator("#notices")).to_contain_text("cannot go back into a file of this kind")
    expect(page.locator("#notices")).to_contain_text("2 files were opened")
    assert listed(page) == ["a.txt", "seite.md"]
    assert saved(page) == ("seite.md", FIRST.encode())


def test_a_refusal_stays_and_names_its_cause_in_the_pages_language(visit, tmp_path):
    page, held = visit(language="de-DE"), []
    alert = page.get_by_role("alert")
    page.route("**/review", lambda route: held.append(route))
    with page.expect_request(lambda request: "Kiel" in (request.post_data or "")):
        page.text.fill(FIRST)
    upload(page, kaputt_docx=word_file()[:999])
    expect(alert).to_contain_text("kaputt.docx wurde nicht geöffnet. Die Datei ist beschädigt")
    held[-1].continue_()
    expect(page.locator(".finding")).to_have_text("Er")
    expect(alert).to_be_visible()

    with (tmp_path / "Foto.docx").open("wb") as large:
        large.truncate(MOST_FILE_BYTES + 1)
    for path, cause in ((large.name, "größer als 20 MB"), (str(tmp_path), "Das ist ein Ordner")):
        data = {"items": [], "files": [path], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            page.devtools.send(
                "Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": data}
            )
        expect(alert).to_contain_text(cause)
    expect(page.text).to_have_text(FIRST)


def test_both_languages_have_every_word(visit):
    english, german = visit().evaluate("""() => Promise.all(["en", "de"].map(async (language) => {
        const words = (await import(`./static/words/${language}.js`)).default({ number: String, counted: String });
        return [words, words.refusals, words.savedAs, words.search, words.discarded].flatMap(Object.keys);
    }))""")
    assert english == german
    assert "scanned" in german
