import pytest
from faulty import EXAMPLES
from samples import BIOGRAPHY, GARDENING, LIBRARY, STRANGER

from spacy_coherence import CoherenceError, render
from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.pipeline.results.keys import find_record
from spacy_coherence.pipeline.results.verdict import verdict_of

HOSTILE = '<script>window.ran = 1</script> ist ein Tag. Das Tag "><img src=x onerror=alert(1)> bleibt Text.'


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_context(offline=True, viewport={"width": 360, "height": 700}).new_page()


def test_the_controls(page, nlp):
    doc = nlp(" ".join([*BIOGRAPHY[:3], STRANGER, *BIOGRAPHY[3:]]))
    result = doc._.coherence
    page.set_content(render(doc))
    assert page.inner_text("#score") == f"{result.score:.2f}"
    assert page.locator(".sentence p").all_text_contents() == [
        span.text for span in result.sentences
    ]
    assert page.locator(".link.weak").count() == sum(link.is_weak for link in result.links) > 0
    assert page.locator(".field").count() == len(doc.spans["fields"])

    label = "getComputedStyle(document.querySelector('.field'), '::before').content"
    assert page.evaluate(label) == "none"
    page.check("#show-fields")
    assert "VF" in page.evaluate(label)

    for name, grid in result.grids.items():
        page.select_option("#representation", name)
        assert page.locator("tbody td").first.inner_text() == grid[0, 0]
        assert grid[0, 0] in page.locator(".key:visible b").all_inner_texts()

    page.hover("thead th >> nth=0")
    words = [token.text for mention in result.entities[0].mentions for token in mention.span]
    assert page.locator(".sentence .lit").all_text_contents() == words


@pytest.mark.parametrize(
    "text",
    ["", "Ja.", HOSTILE, f"{'Donau' * 35} fließt. Sie ist lang.", " ".join(BIOGRAPHY * 43)],
    ids=range(5),
)
def test_any_text_stays_text_and_fits_a_phone(page, nlp, text):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    doc = nlp(text)
    page.set_content(render(doc))
    assert page.locator(".sentence p").all_text_contents() == [
        span.text for span in doc._.coherence.sentences
    ]
    assert page.evaluate(
        "[window.ran, document.images.length, document.documentElement.scrollWidth]"
    ) == [None, 0, 360]
    assert requests == []


def test_jupyter_gets_a_frame(page, nlp):
    page.set_content(nlp(HOSTILE)._.coherence._repr_html_())
    assert "<img src=x" in page.frame_locator("iframe").locator("#text").inner_text()


def test_an_unscored_doc_is_refused(nlp):
    with pytest.raises(CoherenceError, match="load"):
        render(nlp.make_doc("Ja."))


def test_findings_are_underlined_and_explained(page, nlp):
    doc = nlp(
        f"- ein Punkt ohne Satz\n\n{EXAMPLES['not_introduced'].text} {EXAMPLES['wrong_pronoun'].text}"
    )
    result = doc._.coherence
    page.set_content(render(doc))
    underlined = "".join(page.locator(".fault").all_text_contents())
    assert underlined == "".join(f.span.text for f in result.findings) != ""
    first = result.findings[0]
    assert page.inner_text(".finding").startswith(
        f"{CHECKS[first.code].title('en')}. {first.message}"
    )
    assert f"{int(100 * result.coverage)}% of the words" in page.inner_text("#counts")


def test_the_verdict_links_to_its_sentence(page, nlp):
    page.set_content(render(nlp(" ".join(LIBRARY))))
    assert GARDENING in page.inner_text(page.get_attribute("#verdict a", "href"))


def test_a_low_score_is_never_said_to_have_no_weak_place(page, nlp):
    doc = nlp(" ".join(BIOGRAPHY))
    find_record(doc).update(score=0.1, links=[0.9] * 6, findings=[])
    page.set_content(render(doc))
    assert (
        page.inner_text("#verdict").lower() == f"{verdict_of(doc._.coherence.to_dict()).message}."
    )
    assert "as a whole" in page.inner_text("#counts") and "0 weak" not in page.inner_text("#counts")


def test_a_high_score_names_its_weak_link_and_a_cause_is_no_fault_of_the_whole(page, nlp):
    doc = nlp(" ".join(BIOGRAPHY))
    find_record(doc).update(score=0.71, links=[0.9, 0.18, *[0.9] * 4], cause=None)
    page.set_content(render(doc))
    assert page.inner_text("#verdict").endswith("to check: 1 weak link.")
    assert page.inner_text("#counts").endswith("1 weak link before sentence 3")
    find_record(doc).update(score=0.1, links=[0.9] * 6, cause=["unity", 4])
    page.set_content(render(doc))
    assert page.inner_text("#counts").endswith("of the words")


def test_the_weakest_step_has_advice_in_the_pages_language(page, nlp):
    doc = nlp(" ".join(BIOGRAPHY))
    find_record(doc).update(links=[0.9, 0.5, *[0.9] * 4], reasons=[[]] * 6, messages="de")
    page.set_content(render(doc))
    assert page.inner_text("#summary") == "Einen zweiten Blick wert vor Satz 3"
    assert "ielleicht" in page.inner_text(".second-look")


def test_markup_is_not_shown_and_each_place_of_a_finding_has_a_card(page, nlp):
    text = (
        "# Der **neue** [Dienst](https://a.example)\n\nDer [Web-Client](https://b.example) ist neu. "
        "Der Web-Client läuft. Den Web-Client mag jeder. Der Webclient hakt. Der Webclient ruht."
    )
    page.set_content(render(nlp(text)))
    assert page.inner_text("h3") == "Der neue Dienst"
    assert page.inner_text(".sentence p") == "Der Web-Client ist neu."
    assert page.inner_text("#s5 + .finding").endswith('"Webclient" → "Web-Client"')
    assert "term_variant" not in page.inner_text("body")


def test_a_text_in_another_language_has_no_score(page, nlp):
    page.set_content(render(nlp("The ferry leaves at seven. They have a long way to go.")))
    assert (page.inner_text("#score"), page.locator(".link, .factors li").count()) == ("–", 0)
