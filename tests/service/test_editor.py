import io

import docx
import pytest
from playwright.sync_api import expect
from samples import BIOGRAPHY, TEXT

expect.set_options(timeout=15_000)

FAULTY = "Die Ministerin kam nach Kiel 🚢. Er sprach dort über die Werft."
MENDED = FAULTY.replace("Er", "Sie")


@pytest.fixture
def visit(browser, url):
    contexts, faults = [], []

    def visit(text="", **options):
        contexts.append(browser.new_context(**{"locale": "en-GB"} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: url in request.url or faults.append(request.url))
        page.goto(url)
        page.get_by_role("textbox").fill(text)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def test_a_finding_is_shown_applied_undone_and_dismissed(visit, nlp, planted):
    page = visit(FAULTY)
    text, card = page.get_by_role("textbox"), page.get_by_role("dialog")
    expect(page.locator(".finding")).to_have_text("Er")
    expect(page.locator("#score")).to_have_text(f"{nlp(FAULTY)._.coherence.score:.2f}")
    page.click(".finding")
    expect(card).to_contain_text("Who is <b>he</b>?")
    expect(page.locator(".related")).to_have_text("Die Ministerin")
    card.get_by_role("button", name="Sie").click()
    expect(text).to_have_text(MENDED)
    expect(page.locator(".finding")).to_have_count(0)
    page.click("#undo")
    expect(text).to_have_text(FAULTY)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator(".finding")).to_have_count(0)

    page.reload()
    expect(text).to_have_text(FAULTY)
    page.get_by_role("button", name="Show 1 dismissed").click()
    expect(page.locator(".finding")).to_have_count(1)


def test_by_keyboard_in_german_on_a_phone(visit, planted):
    page = visit(FAULTY, locale="de-CH", viewport={"width": 340, "height": 640})
    expect(page.locator("#findings")).to_contain_text("Wer ist das?")
    page.keyboard.press("F8")
    expect(page.get_by_role("dialog").get_by_role("button", name="Sie")).to_be_focused()
    box = page.get_by_role("dialog").bounding_box()
    assert 0 <= box["x"] <= box["x"] + box["width"] <= 340
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Streichen")
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox")).to_have_text(FAULTY.replace("Er ", ""))
    page.keyboard.press("ControlOrMeta+z")
    expect(page.get_by_role("textbox")).to_have_text(FAULTY)


def test_a_late_reply_leaves_a_newer_text_alone(visit, planted):
    page, held = visit(FAULTY), []
    expect(page.locator(".finding")).to_have_text("Er")
    page.route("**/review", lambda route: held.append(route))
    page.keyboard.press("ControlOrMeta+Home")
    with page.expect_request("**/review"):
        page.keyboard.insert_text("Ja. ")
    with page.expect_request("**/review"):
        page.keyboard.insert_text("Nun gut. ")
    page.evaluate("0")
    held[0].fulfill(response=held[0].fetch())
    # The finding from before has moved with its word, and so has its replacement.
    expect(page.locator(".finding")).to_have_text("Er")
    page.locator("#findings").get_by_role("button", name="Sie", exact=True).click()
    expect(page.get_by_role("textbox")).to_have_text(f"Ja. Nun gut. {MENDED}")


def test_links_chains_and_a_move(visit, nlp):
    shuffled = " ".join([*BIOGRAPHY[1:], BIOGRAPHY[0]])
    result = nlp(shuffled)._.coherence
    moved = result.suggestions()[0].apply()
    page = visit(shuffled)
    expect(page.locator("#links i")).to_have_count(len(result.links))
    page.locator("#links").press("ArrowRight")
    expect(page.locator("#link")).to_contain_text(f"Sentence 1 to 2: {result.links[0].score:.2f}")
    expect(page.locator(".linked")).to_have_text(BIOGRAPHY[1:3])

    page.get_by_role("button", name="Preview").first.click()
    expect(page.locator("#editor ins")).to_have_count(1)
    page.get_by_role("button", name="Apply").first.click()
    expect(page.get_by_role("textbox")).to_have_text(moved)

    page.get_by_role("textbox").fill("Die Ministerin kam nach Kiel. Sie lobte ihren Plan.")
    page.keyboard.press("ControlOrMeta+Home")
    expect(page.locator("#chain li")).to_have_text(["Die Ministerin", "Sie", "ihren"])
    expect(page.locator(".mention")).to_have_count(3)


def test_the_example_shows_real_findings_and_a_card_keeps_the_focus(visit):
    page, held = visit(), []
    page.route("**/suggestions", lambda route: held.append(route))
    with page.expect_request("**/suggestions"):
        page.click("#example")
    page.keyboard.press("F8")
    first = page.get_by_role("dialog").get_by_role("button").first
    expect(first).to_be_focused()
    held[0].fulfill(json=[{"message": "Move it.", "edits": [{"start": 0, "end": 1, "text": ""}]}])
    expect(page.locator("#suggestions")).to_contain_text("Move it.")
    expect(first).to_be_focused()


def test_files_hostile_text_and_a_server_that_is_away(visit, planted):
    hostile = (
        '<img src=x onerror="window.ran=1"> Die <b>Frau</b> kam. Er <script>ran=1</script> ging.'
    )
    page = visit(hostile)
    text = page.get_by_role("textbox")
    expect(page.locator("#status")).to_contain_text("sentence")
    expect(text).to_have_text(hostile)
    assert page.evaluate(
        "[window.ran, document.querySelectorAll('main b, main img[src]').length]"
    ) == [None, 0]

    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph(TEXT)
    document.save(file)
    upload = {"name": "Leben.docx", "mimeType": "application/zip", "buffer": file.getvalue()[:99]}
    page.set_input_files("#file", upload)
    expect(page.get_by_role("alert")).to_contain_text("Leben.docx")
    page.set_input_files("#file", upload | {"buffer": file.getvalue()})
    expect(text).to_have_text(TEXT)

    page.route("**/review", lambda route: route.abort(), times=1)
    text.fill(FAULTY)
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    expect(page.locator(".finding")).to_have_text("Er")
    expect(page.get_by_role("alert")).to_be_hidden()
