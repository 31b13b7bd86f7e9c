"""Slips of tense in model-written stories, what only looks like one, and the forms offered."""

import pytest
from samples import parsed
from suspects import suspects_in

from spacy_coherence.findings.conjugation import tense_of
from spacy_coherence.findings.tenses import finite_verbs
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.research.training.examples import Teacher
from spacy_coherence.score.models.utterance import Utterance

BEFORE, AFTER = (
    "Jana kam aus der Schule. Sie stellte ihre Tasche in den Flur.",
    "Sie holte ihr Rad aus dem Schuppen. Schließlich fuhr sie zum See.",
)


def story(middle):
    return f"{BEFORE} {middle} {AFTER}"


def slips(nlp, text):
    return [f for f in nlp(text)._.coherence.findings if f.code == "tense_shift"]


@pytest.fixture(scope="module")
def attested(nlp):
    return assessor_of(nlp).ensemble.link.lexicon.vectors


@pytest.mark.parametrize(
    ("slipped", "mended"),
    [
        ("Dann schält sie einen Apfel.", "Dann schälte sie einen Apfel."),
        ("Dann schliesst sie die Tür.", "Dann schloss sie die Tür."),
        ("Dann nimmt sie ein Glas und trinkt.", "Dann nahm sie ein Glas und trank."),
        ("Als sie satt ist, räumt sie auf.", "Als sie satt war, räumte sie auf."),
    ],
)
def test_all_slipped_verbs_of_a_sentence_are_one_finding(nlp, slipped, mended):
    (finding,) = nlp(story(slipped))._.coherence.findings
    assert (finding.code, finding.apply()) == ("tense_shift", story(mended))


def test_the_next_deed_of_a_story_in_the_present_slips_into_the_past(nlp):
    (finding,) = slips(nlp, COOKING.format("Dann holte er die Teller."))
    assert finding.replacements == ["holt"]


def test_a_slip_in_a_sentence_with_new_nouns_is_no_stray(nlp):
    text = (
        "Die Schule eröffnete am Freitag ihre Mensa. Die Rektorin dankte den Eltern. Danach singt "
        "der Chor ein Lied. Die Eltern klatschten lange. Zum Schluss verteilte die Rektorin Kuchen."
    )
    assert [(f.code, f.replacements) for f in nlp(text)._.coherence.findings] == [
        ("tense_shift", ["sang"])
    ]


@pytest.mark.parametrize(
    "slipped",
    [
        "Dann hängt sie den Mantel auf.",
        "Dann nimmt sie die Pfanne und wendet das Ei.",
        "Dann isst sie schnell, weil es bald regnen wird.",
    ],
)
def test_a_slip_without_a_certain_form_is_shown_but_not_mended(nlp, slipped):
    (finding,) = slips(nlp, story(slipped))
    assert finding.replacements == [] and "Write" not in finding.message


COOKING = "Tim kocht Reis. Er rührt um. {} Er deckt den Tisch. Er ruft die Kinder."
GUARDED = {
    "quotation marks": story("„Dann schält sie einen Apfel.“"),
    "block quotation": "> " + story("Dann schält sie einen Apfel."),
    "question": story("Warum schält sie einen Apfel?"),
    "order": story("Dann schälen Sie einen Apfel."),
    "second person": story("Dann schält ihr einen Apfel."),
    "heading": story("\n\n# Am Nachmittag\n\nDann schält sie einen Apfel."),
    "perfect": story("Dann hat sie einen Apfel geschält."),
    "subordinate clause": story("Dann aß sie einen Apfel, der nach Honig schmeckt."),
    "a passage in the present": story("Dann schält sie einen Apfel. Dann isst sie ihn."),
    "the opening": f"Jana schält einen Apfel. {AFTER}",
    "short text": "Jana kam heim. Dann schält sie einen Apfel.",
    "either tense": "Wir packen die Koffer. Wir fahren los. Dann rasten wir am Fluss. Wir essen.",
    "past after a perfect": COOKING.format("Er hat Wasser geholt. Dann kaufte er Salz."),
    "a past state": COOKING.format("Dann war der Topf teuer."),
    "a look back": COOKING.format("Den Topf kaufte er in Prag."),
    "a last look back": "Tim kocht Reis. Er rührt um. Dann kaufte er Salz.",
    "advice": "Der Teig sollte ruhen. Er sollte kalt sein. Dann rollt man ihn aus.",
}


@pytest.mark.parametrize("guard", GUARDED)
def test_a_guard_leaves_no_suspect(nlp, guard):
    assert suspects_in(nlp, "tense_shift", GUARDED[guard]) == []


@pytest.mark.parametrize(
    "text",
    [
        "Die Mühle entstand 1740. Ein Sturm zerstörte die Flügel. Heute dient sie als Café. Die Gemeinde kaufte sie 1990.",
        story("Ihr Dorf liegt am Rand der Alpen."),
    ],
)
def test_a_change_of_tense_with_a_reason_is_no_finding(nlp, text):
    assert suspects_in(nlp, "tense_shift", text) and slips(nlp, text) == []


@pytest.mark.parametrize(
    "row",
    [
        "er gehen geht ging",
        "ich gehen gehe ging",
        "wir sein sind waren",
        "ich wissen weiß wusste",
        "er arbeiten arbeitet arbeitete",
        "ich arbeiten arbeite arbeitete",
        "wir öffnen öffnen öffneten",
        "er rechnen rechnet rechnete",
        "wir nisten nisten nisteten",
        "wir sammeln sammeln sammelten",
        "ich sammeln sammle sammelte",
        "er schälen schält schälte",
        "er feiern feiert feierte",
        "er übersehen übersieht übersah",
        "er ankommen ankommt ankam",
        "er begleiten begleitet begleitete",
        "er vorbereiten vorbereitet vorbereitete",
        "er beantragen beantragt beantragte",
        "er heissen heisst hiess",
        "wir werden werden wurden",
    ],
)
def test_a_verb_goes_from_one_tense_to_the_other_and_back(attested, row):
    who, infinitive, present, past = row.split()
    assert tense_of(present, who == "ich", attested) == (infinitive, False, past)
    assert tense_of(past, who == "ich", attested) == (infinitive, True, present)


@pytest.mark.parametrize("word", ["hängt", "sendet", "schafft", "wiegt", "vermisst", "abhängt"])
def test_a_verb_with_two_pasts_gets_no_guess(attested, word):
    assert tense_of(word, False, attested)[1:] == (False, None)


@pytest.mark.parametrize(
    "word", ["sei", "habe", "könnte", "käme", "gehst", "rasten", "gelangen", "eingehüllt", "blorft"]
)
def test_a_subjunctive_and_an_unknown_or_ambiguous_form_have_no_tense(attested, word):
    assert tense_of(word, False, attested) is None


@pytest.mark.parametrize(("link", "verbs"), [(",/$,", ["saß"]), ("und/KON", ["saß", "verhüllt"])])
def test_a_participle_that_is_parsed_as_a_clause_has_no_tense(nlp, link, verbs):
    sentence = parsed(f"Sie/PPER/sb/1 saß/VVFIN/ROOT/1 {link}/cd/1 verhüllt/VVFIN/cj/2")
    text = Teacher(nlp).analyse([Utterance(sentence, [])])
    assert [sentence.words[verb.index] for verb in finite_verbs(text)[0]] == verbs
