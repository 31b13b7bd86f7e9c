"""Findings, links and suggestions, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from samples import BIOGRAPHY, TEXT

from spacy_coherence.support.messages import MESSAGES

FAULTY = "Die Ministerin kam nach Kiel 🚢. Er sprach dort über die Werft."
MENDED = FAULTY.replace("Er", "Sie")
PHONE = [340, 640]
MOVE = {"message": "Move it.", "edits": [{"start": 0, "end": 0, "text": "Ja. "}]}

pytestmark = pytest.mark.usefixtures("planted")


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def test_the_empty_page_explains_itself_and_a_finding_is_applied_and_undone(visit, nlp):
    page = visit()
    for words in ("German only", "The score, from 0 to 1", "planted"):
        expect(page.locator("#welcome")).to_contain_text(words, use_inner_text=True)
    page.text.fill(FAULTY)
    card, result = page.get_by_role("dialog"), nlp(FAULTY)._.coherence
    expect(page.locator("#score")).to_have_text(f"{result.score:.2f}")
    expect(page.locator("#factors li").first).to_contain_text(f"Order{result.scores['order']:.2f}")
    page.click(".finding")
    expect(card).to_contain_text("Who is <b>he</b>?")
    expect(page.locator(".related")).to_have_text("Die Ministerin")
    press(card, "Sie")
    expect(page.text).to_have_text(MENDED)
    expect(page.locator(".finding")).to_have_count(0)
    page.click("#undo")
    expect(page.text).to_have_text(FAULTY)


def test_of_two_equal_findings_the_chosen_one_is_meant(visit):
    page = visit("Die Frau kam. Er ging. Die Frau kam. Er ging. Er ging.")
    page.locator(".finding").nth(1).click()
    press(page.get_by_role("dialog"), "Sie")
    expect(page.text).to_have_text("Die Frau kam. Er ging. Die Frau kam. Sie ging. Er ging.")
    expect(page.locator(".finding")).to_have_count(2)
    press(page, "Dismiss")
    expect(page.locator(".finding")).to_have_count(1)


def test_the_verdict_names_a_kind_of_finding_until_its_last_one_is_dismissed(visit):
    page = visit(f"{FAULTY} Er ging.")
    for _ in range(2):
        expect(page.locator("#verdict")).to_contain_text("to check")
        press(page, "Dismiss")
    expect(page.locator(".finding")).to_have_count(0)
    expect(page.locator("#verdict")).to_have_text(re.compile(r"^[^;]+$"))
    press(page, "Show 2 dismissed")
    expect(page.locator("#verdict")).to_contain_text("to check")


def test_a_dismissal_is_undone_and_outlasts_edits_and_a_reload(visit):
    page = visit(FAULTY)
    press(page, "Dismiss")
    expect(page.locator(".finding")).to_have_count(0)
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator(".finding")).to_have_text("Er")
    expect(page.text).to_have_text(FAULTY)
    press(page, "Dismiss")
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.press("ArrowLeft")
    page.keyboard.insert_text(" am Hafen")
    page.keyboard.press("ControlOrMeta+Home")
    page.keyboard.insert_text("Es regnete. ")
    page.reload()
    press(page, "Show 1 dismissed")
    expect(page.locator(".finding")).to_have_text("Er")


def test_a_check_is_switched_on_and_unifies_a_spelling_in_one_step(visit, spelling):
    text = "Die Email 🚢 kam an. Er las die Email. Dann ging eine Email zurück."
    page = visit(text)
    expect(page.locator(".finding")).to_have_text(["Er"])
    press(page, "Checks")
    page.get_by_label("Spelling").check()
    page.get_by_label("planted").uncheck()
    page.reload()
    expect(page.locator(".finding")).to_have_text(["Email"] * 3)
    page.locator(".finding").last.click()
    press(page.get_by_role("dialog"), "E-Mail in 3 places")
    expect(page.text).to_have_text(text.replace("Email", "E-Mail"))
    page.keyboard.press("ControlOrMeta+z")
    expect(page.text).to_have_text(text)


def test_by_keyboard_in_german_with_a_dead_key(visit):
    page = visit(FAULTY, language="de-CH")
    expect(page.locator("#findings")).to_contain_text("Wer ist das?")
    page.keyboard.press("F8")
    expect(page.get_by_role("dialog").get_by_role("button", name="Sie")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Streichen")
    page.keyboard.press("Enter")
    expect(page.text).to_have_text(FAULTY.replace("Er ", ""))
    page.keyboard.press("ControlOrMeta+z")

    # The accent waits for its letter, while a reply comes in.
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type(" Er sitzt im Caf")
    accent = {"text": "´", "selectionStart": 1, "selectionEnd": 1}
    page.devtools.send("Input.imeSetComposition", accent)
    expect(page.locator("#findings li")).to_have_count(2)
    page.keyboard.insert_text("é")
    expect(page.locator(".finding")).to_have_count(2)
    page.keyboard.type(".")
    expect(page.text).to_have_text(f"{FAULTY} Er sitzt im Café.")


def test_on_a_phone_a_tap_opens_a_card_and_the_controls_stay_in_view(visit):
    def tap(target):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        page.devtools.send(
            "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]}
        )
        page.wait_for_timeout(100)
        page.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page = visit(size=PHONE)
    page.devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    page.route("**/suggestions", lambda route: route.fulfill(json=[MOVE]))
    page.text.fill(f"{FAULTY}\n\n{TEXT}")
    page.keyboard.press("ControlOrMeta+Home")
    tap(page.locator(".finding").first)
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)

    tap(page.get_by_role("tab", name="Transitions"))
    tap(page.locator("#links i").last)
    expect(page.locator(".linked").last).to_be_in_viewport()
    expect(page.locator("#links")).to_be_in_viewport(ratio=1)
    tap(page.get_by_role("tab", name="Suggestions 1"))
    tap(page.get_by_role("button", name="Preview"))
    expect(page.locator("#editor ins")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Apply")).to_be_in_viewport(ratio=1)
    size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
    assert size == PHONE


def test_a_late_reply_leaves_a_newer_text_alone(visit):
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
    expect(page.text).to_have_text(f"Ja. Nun gut. {MENDED}")


def test_links_chains_and_a_move(visit, nlp):
    shuffled = " ".join([*BIOGRAPHY[1:], BIOGRAPHY[0]])
    result = nlp(shuffled)._.coherence
    moved = result.suggestions()[0].apply()
    page = visit(shuffled)
    press(page, "Transitions", "tab")
    expect(page.locator("#links i")).to_have_count(len(result.links))
    page.locator("#links").press("ArrowRight")
    expect(page.get_by_role("dialog")).to_contain_text(f"1 to 2: {result.links[0].score:.2f}")
    expect(page.locator(".linked")).to_have_text(BIOGRAPHY[1:3])

    press(page, "Suggestions", "tab")
    press(page, "Preview")
    expect(page.locator("#editor ins")).to_have_count(1)
    press(page, "Apply")
    expect(page.text).to_have_text(moved)

    page.text.fill("Die Ministerin kam nach Kiel. Sie lobte ihren Plan.")
    page.keyboard.press("ControlOrMeta+Home")
    expect(page.locator("#chain li")).to_have_text(["Die Ministerin", "Sie", "ihren"])
    expect(page.locator(".mention")).to_have_count(3)


def test_a_long_text_has_an_outline_and_its_weak_places_say_why(visit):
    def with_two_weak_links(route):
        reply = route.fetch().json()
        for index, link in enumerate(reply["links"]):
            score = {20: 0.2, 200: 0.01}.get(index, 0.9)
            link |= {
                "score": score,
                "is_weak": score < 0.3,
                "reasons": [{"message": f"Why {index}."}],
            }
        route.fulfill(json=reply | {"cause": reply["sentences"][0] if reply["links"] else None})

    page, part = visit(), " ".join(["Es regnet."] * 115)
    page.route("**/review", with_two_weak_links)
    page.route("**/suggestions", lambda route: route.fulfill(json=[]))
    page.text.fill(f"# Herbst\n\n{part}\n\n## Winter\n\n{part} Er fror. Er ging.")
    press(page, "Transitions 2", "tab")
    expect(page.locator("#weak-links p")).to_have_text(["Why 200.", "Why 20."])
    chart, bar = (
        page.locator("#links").bounding_box(),
        page.locator("#links .weak").last.bounding_box(),
    )
    page.mouse.click(bar["x"] + 2.5, chart["y"] + 2)
    card = page.get_by_role("dialog")
    expect(card).to_contain_text("Why 200.")
    page.keyboard.press("F9")
    expect(card).to_contain_text("Why 20.")

    press(page, "Outline", "tab")
    expect(page.locator("#outline .section")).to_have_text(["Herbst", "Winter"])
    winter = page.locator("#outline li").last
    press(winter, "1 weak place")
    expect(card).to_contain_text("Why 200.")
    press(winter, "2 findings")
    expect(page.locator(".chosen")).to_be_in_viewport()
    press(page, "Show where")
    expect(page.locator(".linked")).to_be_in_viewport()


def test_suggestions_arrive_in_view_and_a_card_keeps_the_focus(visit):
    page, held = visit(size=(1280, 600)), []
    page.route("**/suggestions", lambda route: held.append(route))
    with page.expect_request("**/suggestions"):
        page.click("#example")
    page.keyboard.press("F8")
    first = page.get_by_role("dialog").get_by_role("button").first
    expect(first).to_be_focused()
    held[0].fulfill(json=[MOVE])
    expect(page.get_by_role("tab", name="Suggestions 1")).to_be_in_viewport(ratio=1)
    expect(first).to_be_focused()


def test_english_gets_no_verdict_and_markup_stays_text(visit):
    page = visit("The minister came to the harbour. She spoke there about the future of the yard.")
    expect(page.locator("#warnings")).to_contain_text("German")
    expect(page.locator("#score")).to_have_text("–")
    expect(page.locator("#verdict")).to_have_text(MESSAGES["en"].VERDICTS["wrong_language"])
    expect(page.locator("#no-findings")).to_be_hidden()

    marked = (
        '# <img src=x onerror="ran=1"> A\n\nDie <b>Frau</b> kam. Er <script>ran=1</script> ging.'
    )
    page.text.fill(marked)
    expect(page.locator("#findings li")).to_have_count(1)
    assert (
        page.evaluate("[window.ran, document.querySelector('main img[src], main script')]")
        == [None] * 2
    )


def test_a_server_that_is_away_is_asked_again(visit):
    page = visit(FAULTY)
    expect(page.locator(".finding")).to_have_text("Er")
    page.route("**/review", lambda route: route.abort(), times=1)
    page.keyboard.insert_text(" Er ging.")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    expect(page.locator(".finding")).to_have_count(2)
    expect(page.get_by_role("alert")).to_be_hidden()
