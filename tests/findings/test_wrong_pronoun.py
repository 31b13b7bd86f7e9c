"""Model-written texts. In a faulty one, {wrong|right} marks each pronoun that must change."""

import re
from itertools import permutations

import pytest
from faulty import SOUND, proofreading, selecting
from samples import TEXT

from spacy_coherence.findings.agreement.forms import find_pronouns
from spacy_coherence.pipeline.standalone import analyse_sentences

CHOICE = re.compile(r"\{(.*?)\|(.*?)\}")
# These may be found without a fix, which is offered only where it is nearly certain.
DOUBTFUL = [
    "Der Turm wurde im Mittelalter gebaut. {Es|Er} trägt eine goldene Spitze.",
    "Es gibt mehrere Verfahren, bei {der|denen} kein Abfall entsteht.",
    "Die Ärztin betrat das Zimmer. Sie suchte nach {seinem|ihrem} Stift.",
    "Der Nachbar war krank. Wir brachten {ihr|ihm} eine Suppe.",
]
FAULTS = [
    *DOUBTFUL,
    "Zunächst wird der Druck bestimmt. Sobald {diese|dieser} feststeht, öffnet das Ventil.",
    "Hier sehen wir ein Modell, {welche|welches} den Ablauf abbildet.",
    "Wir kauften eine Pumpe, mit {dem|der} wir den Keller leerten.",
    "Das ist die Firma, {dessen|deren} Gründer gestern starb.",
    "Jede Abteilung hat {seine|ihre} eigenen Regeln.",
    "Die Lampe ist kaputt. Wir müssen {ihn|sie} reparieren.",
    "Das Museum ist neu. {Er|Es} zeigt moderne Kunst.",
    "Frau Albers führt nun die Kasse. {Er|Sie} lebt seit vier Jahren hier und mag {seine|ihre} Arbeit sehr. Wir danken {ihm|ihr} dafür.",
]
NO_FAULTS = [
    "Die Küche war warm. Es duftete nach Brot.",
    "Die Insel ist ruhig. Hier lässt es sich gut leben.",
    "Die Gäste sollten bereit sein alte Regeln zu ändern.",
    "Die Straße ist glatt. Es schneit seit Stunden.",
    "Die Miete steigt weiter. Es ist deshalb ratsam, früh zu suchen.",
    "Die Bahn fällt aus. Es gibt aber einen Bus.",
    "Die Prüfung war schwer. Ich habe es trotzdem geschafft.",
    "Das Mädchen saß am Fenster. Sie las ein Buch.",
    "Kotlin ist eine Sprache. Sie läuft auf vielen Geräten.",
    "Der Förster zeigte uns den Wald. „Die Eiche wächst sehr langsam. Die Buche mag den Schatten. Die Fichte leidet unter der Hitze. Die Arbeit endet nie.“ Er seufzte und ging weiter.",
    "Wir lesen das Buch „Dörfer und ihre Kirchen“.",
    "Die Gegner besetzen die Plätze. Dieser Protestzirkus, wie ihn einige nennen, stört die Stadt.",
    "Er ist klein und doch gefräßig: Der Käfer breitet sich im Süden aus. Die Förster sind besorgt.",
    "Die Stadt hat eine Sauna. Dort kann man seine Sorgen vergessen.",
    "Das ist die Kollegin, der ich das Buch geliehen habe.",
    "Die Kinder baten um Ferien. Die Schule erteilte diesen eine Absage.",
    "Wer die Prüfung besteht, erhält seine/ihre Urkunde per Post.",
    "Die Firma und der Verein legten ihre Pläne vor.",
    "Die Karte zeigt es deutlich, so das wir nicht fragen müssen.",
]


def found(nlp, text):
    with selecting(nlp, ignore=["no_antecedent"]):
        return [f for f in nlp(text)._.coherence.findings if f.code == "wrong_pronoun"]


@pytest.fixture(params=[False, True], ids=["default", "proofread"])
def either(nlp, request):
    with proofreading(nlp, request.param):
        yield nlp


@pytest.mark.parametrize("marked", FAULTS)
def test_a_fault_is_one_finding_whose_fix_mends_it(either, marked):
    (finding,) = found(either, CHOICE.sub(r"\1", marked))
    assert finding.span.start_char == marked.index("{")
    mended = [finding.apply(index) for index in range(len(finding.replacements))]
    assert mended == [CHOICE.sub(r"\2", marked)] or (marked in DOUBTFUL and not mended)


@pytest.mark.parametrize("text", [*NO_FAULTS, *SOUND, *(CHOICE.sub(r"\2", m) for m in FAULTS)])
def test_a_sound_text_stays_unmarked(either, text):
    assert [finding.message for finding in found(either, text)] == []


@pytest.mark.parametrize(
    "frame", ["Wir zeichnen Dinge, die einfach sind, wie {}.", "Uns fehlen {}."]
)
def test_an_article_in_a_list_is_no_relative_pronoun(nlp, frame):
    for nouns in permutations(["die Linie", "das Quadrat", "der Kreis", "die Punkte"], 3):
        assert not found(nlp, frame.format("{}, {} oder {}".format(*nouns)))


def test_the_message_names_the_whole_person(nlp):
    (finding,) = found(nlp, "Frau Dr. Sommer leitet die Klinik. Er kommt aus Wien.")
    assert (finding.related.text, finding.replacements) == ("Frau Dr. Sommer", ["Sie"])


def test_a_long_text_gets_a_question_where_a_short_one_gets_a_fix(nlp):
    fault = "Hier sehen wir ein Modell, welche den Ablauf abbildet."
    (finding,) = found(nlp, f"{TEXT}\n\n{fault}")
    assert (finding.replacements, finding.related.text) == ([], "Modell")
    assert "?" in finding.message and "'welches'" in finding.message
    assert found(nlp, fault)[0].replacements == ["welches"]


@pytest.mark.parametrize(
    ("ending", "flagged"),
    [
        ("Die Landrätin rechnet mit zwei Millionen Euro. Er hofft auf eine Zusage.", ["Er"]),
        ("Der Bürgermeister sprach über die Sperrung. Sie glaubt nicht an eine Lösung.", ["Sie"]),
        ("Die Landrätin traf den Minister. Er hofft auf eine Zusage.", []),
        ("Die Landrätin kaufte einen Hund. Er schläft im Büro.", []),
    ],
)
def test_a_thing_does_not_explain_a_pronoun_whose_verb_needs_a_person(nlp, ending, flagged):
    # So long that the thresholds of short texts do not apply.
    lead = "".join(f"Das Tor {n} ist seit dem Jahr {1990 + n} geschlossen. " for n in range(10))
    assert [finding.span.text for finding in found(nlp, lead + ending)] == flagged


def test_a_pronoun_that_has_a_noun_of_its_own_is_not_changed_along(nlp):
    text = (
        "Die Richterin fuhr nach Ulm. Er traf dort einen Anwalt. Der Anwalt zeigte ihr seine Akten."
    )
    assert all(not finding.also for finding in found(nlp, text))


@pytest.mark.parametrize(
    ("sentence", "forms"),
    [
        ("Heute kommt sie zu uns.", {"er", "sie", "es"}),
        ("Heute kommen sie zu uns.", None),
        ("Wir rufen sie morgen an.", {"ihn", "sie", "es"}),
        ("Wir warten auf sie.", {"ihn", "sie"}),
        ("Wir sprechen mit ihr.", {"ihm", "ihr", "ihnen"}),
        ("Wir danken Ihnen sehr.", None),
        ("Der Bus steht vor ihrem Haus.", {"seinem", "ihrem"}),
        ("Dort steht das Haus, in dem wir wohnen.", {"dem", "der", "denen"}),
        ("Dort stehen Häuser, welches alt sind.", {"welches", "welche"}),
        ("Wir kennen diese Stadt.", None),
    ],
)
def test_the_rivals_are_grammatical_in_their_place(nlp, sentence, forms):
    pronouns = find_pronouns(analyse_sentences(nlp, [sentence])[0].sentence)
    assert [set(pronoun.forms) for pronoun in pronouns] == ([forms] if forms else [])
