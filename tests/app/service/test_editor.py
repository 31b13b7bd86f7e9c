"""Findings, links and suggestions, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from samples import BIOGRAPHY, TEXT

from spacy_coherence.app.service.jobs import Jobs
from spacy_coherence.support.messages import MESSAGES

FAULTY = "Die Ministerin kam nach Kiel 🚢. Er sprach dort über die Werft."
MENDED = FAULTY.replace("Er", "Sie")
PHONE = [340, 640]
MOVE = {
    "message": "Move it.",
    "start": 0,
    "end": 3,
    "edits": [{"start": 0, "end": 0, "text": "Ja. "}],
}
IMPATIENT = """() => {
    const later = (window.patiently = setTimeout);
    window.setTimeout = (run, delay, ...rest) => later(run, Math.min(delay, 300), ...rest);
}"""

pytestmark = pytest.mark.usefixtures("planted")


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


@pytest.fixture
def rated(monkeypatch):
    """In the place of the models: a score of 0.71, and links of 0.9 but for those in this dict."""
    scores, judge = {}, Jobs.score

    def score(*args, **settings):
        result = judge(*args, **settings)
        for index, link in enumerate(result["links"]):
            value = scores.get(index, 0.9)
            reasons = [{"code": "planted", "message": f"Why {index}."}] * (value < 0.3)
            link |= {"score": value, "is_weak": value < 0.3, "reasons": reasons}
        return result | {"score": 0.71, "cause": None}

    monkeypatch.setattr(Jobs, "score", score)
    return scores


def test_the_empty_page_explains_itself_and_a_finding_is_applied_and_undone(visit, nlp):
    page = visit()
    for words in ("German only", "The score, from 0 to 1", "planted", "de_coherence_md", "de_trf"):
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
    result, end, page = nlp(shuffled)._.coherence, len(shuffled), visit()
    edits = [
        {"start": 0, "end": 0, "text": f"{BIOGRAPHY[0]} "},
        {"start": end - len(BIOGRAPHY[0]) - 1, "end": end, "text": ""},
    ]
    page.route("**/suggestions", lambda route: route.fulfill(json=[MOVE | {"edits": edits}]))
    page.text.fill(shuffled)
    press(page, "Transitions", "tab")
    expect(page.locator("#links i")).to_have_count(len(result.links))
    page.locator("#links").press("ArrowRight")
    expect(page.get_by_role("dialog")).to_contain_text(f"1 to 2: {result.links[0].score:.2f}")
    expect(page.locator(".linked")).to_have_text(BIOGRAPHY[1:3])

    press(page, "Suggestions", "tab")
    press(page, "Preview")
    expect(page.locator("#editor ins")).to_have_count(1)
    press(page, "Apply")
    expect(page.text).to_have_text(TEXT)

    page.text.fill("Die Ministerin kam nach Kiel. Sie lobte ihren Plan.")
    page.keyboard.press("ControlOrMeta+Home")
    expect(page.locator("#chain li")).to_have_text(["Die Ministerin", "Sie", "ihren"])
    expect(page.locator(".mention")).to_have_count(3)


def test_a_long_text_has_an_outline_and_its_weak_places_say_why(visit, rated):
    def with_a_cause(route):
        reply = route.fetch().json()
        route.fulfill(json=reply | {"cause": reply["sentences"][0] if reply["links"] else None})

    rated |= {20: 0.2, 200: 0.01}
    page, part = visit(), "\n\n".join([" ".join(["Es regnet."] * 23)] * 5)
    page.route("**/review", with_a_cause)
    page.route("**/suggestions", lambda route: route.fulfill(json=[]))
    page.text.fill(f"# Herbst\n\n{part}\n\n## Winter\n\n{part} Er fror. Er ging.")
    press(page, "Transitions 2", "tab")
    expect(page.locator("#weak-links p")).to_have_text(["Why 200.", "Why 20."])
    page.locator("#links .weak").last.click(position={"x": 1, "y": 2})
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


def test_a_text_without_a_weak_link_shows_its_weakest_with_what_to_try(visit, rated):
    rated[3] = 0.5
    page = visit(f"# Leben\n\n{TEXT}")
    press(page, "Show 1 place for a second look")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"Sentence 4 to 5: 0.50.*Try "))
    expect(page.locator("#reading")).to_have_class("high")
    page.keyboard.press("Escape")
    press(page, "Outline", "tab"), press(page.locator("#outline"), "1 place for a second look")
    expect(page.get_by_role("dialog")).to_contain_text("4 to 5")


def test_the_first_view_names_a_weak_place_whose_card_has_the_move(visit, rated):
    rated[0] = 0.18
    page = visit()
    page.route("**/suggestions", lambda route: route.fulfill(json=[MOVE]))
    page.text.fill(TEXT)
    expect(page.locator("#verdict")).to_contain_text("1 weak place, 1 suggestion")
    expect(page.locator("#reading")).to_have_class("middling")
    expect(page.locator("#no-findings")).not_to_contain_text("Nothing found")
    press(page, "Show 1 weak place")
    expect(page.get_by_role("dialog")).to_contain_text("Why 0. Move it.")
    press(page.get_by_role("dialog"), "Apply")
    expect(page.text).to_have_text(f"Ja. {TEXT}")


def test_the_factors_are_explained_on_the_empty_page_and_in_a_low_window(visit):
    page, meaning = visit(size=(1366, 650)), MESSAGES["en"].FACTORS["belonging"][1]
    expect(page.locator("#welcome")).to_contain_text(meaning, use_inner_text=True)
    page.text.fill(TEXT)
    expect(page.locator("#factors li").first).to_be_attached()
    page.locator("#reading").press("Enter")
    expect(page.locator("#factors").get_by_text(meaning)).to_be_in_viewport(ratio=1)


def test_a_double_click_makes_one_change(visit):
    page = visit(f"{FAULTY} Er ging. Er kam. Er blieb.")
    for name, left in (("Sie", 3), ("Dismiss", 2)):
        page.locator("#findings").get_by_role("button", name=name, exact=True).first.dblclick()
        expect(page.locator("#panel")).to_have_attribute("aria-busy", "false")
        expect(page.locator(".finding")).to_have_count(left)


def test_a_dismissal_moves_with_its_paragraph(visit):
    page = visit(f"Der Hafen ist alt.\n\n{FAULTY}")
    press(page, "Dismiss")
    for key in ("Control+End", "Shift+Home", "Control+x", "Control+Home", "Control+v", "Space"):
        page.keyboard.press(key)
    expect(page.text).to_contain_text(f"{FAULTY} Der Hafen")
    expect(page.locator("#restore")).to_be_visible()


def test_a_dismissed_term_is_shown_again_for_a_new_spelling(visit, spelling):
    page = visit("Die Email kam an. Die Email war lang.")
    press(page, "Checks"), page.get_by_label("Spelling").check(), page.keyboard.press("Escape")
    press(page, "Dismiss")
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text(" Die Email fehlt.")
    expect(page.locator("#restore")).to_be_visible()
    expect(page.locator("#status")).to_contain_text("3 sentences")
    expect(page.locator(".finding")).to_have_count(0)
    page.keyboard.insert_text(" Die EMail kam.")
    expect(page.locator(".finding").last).to_have_text("EMail")


def test_a_file_opens_at_its_top_and_undo_works_from_the_panel(visit):
    long = "\n\n".join(["Es regnet."] * 60)
    page = visit(f"{long} Er fror.")
    press(page.locator("#findings"), "planted")
    file = {"name": "a.txt", "mimeType": "", "buffer": f"{FAULTY}\n\n{long}".encode()}
    page.set_input_files("#file", file)
    expect(page.text.get_by_text("Ministerin")).to_be_in_viewport()
    page.locator("#findings").get_by_role("button", name="Sie", exact=True).click()
    expect(page.text).to_contain_text(MENDED)
    press(page, "Outline", "tab")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.text).to_contain_text(FAULTY)


def test_a_request_that_hangs_or_fails_is_not_shown_as_a_result(visit):
    page = visit(FAULTY)
    expect(page.locator(".finding")).to_have_text("Er")
    page.evaluate(IMPATIENT)
    page.route("**/review", lambda route: None, times=1)
    page.route("**/suggestions", lambda route: route.fulfill(status=500, json={"code": "failed"}))
    with page.expect_request("**/review"):
        page.keyboard.insert_text(" Er ging.")
    expect(page.get_by_role("alert")).to_contain_text("has not answered")
    expect(page.locator("#score")).to_have_text("–")
    expect(page.locator("#advice")).to_be_hidden()

    page.evaluate("void (setTimeout = window.patiently)")
    press(page, "Try again"), press(page, "Suggestions", "tab")
    expect(page.locator("#no-suggestions")).to_contain_text("failed")
    page.route("**/suggestions", lambda route: route.fulfill(json=[]))
    press(page, "Try again")
    expect(page.locator("#no-suggestions")).to_contain_text("does not mean that the order is")
    expect(page.get_by_role("alert")).to_be_hidden()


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
