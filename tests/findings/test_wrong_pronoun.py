"""Model-written texts. In a faulty one, {wrong|right} marks each pronoun that must change."""

import re
from functools import partial
from itertools import permutations, product

import pytest
from faulty import SOUND, proofreading, selecting
from samples import TEXT

from spacy_coherence.findings.judges import proofreader

CHOICE = re.compile(r"\{(.*?)\|(.*?)\}")
FAULTS = [
    "Der Turm wurde im Mittelalter gebaut. {Es|Er} trägt eine goldene Spitze.",
    "Es gibt mehrere Verfahren, bei {der|denen} kein Abfall entsteht.",
    "Die Ärztin betrat das Zimmer. Sie suchte nach {seinem|ihrem} Stift.",
    "Der Nachbar war krank. Wir brachten {ihr|ihm} eine Suppe.",
    "Zunächst wird der Druck bestimmt. Sobald {diese|dieser} feststeht, öffnet das Ventil.",
    "Hier sehen wir ein Modell, {welche|welches} den Ablauf abbildet.",
    "Wir kauften eine Pumpe, mit {dem|der} wir den Keller leerten.",
    "Das ist der Tisch, {das|den} ich gebaut habe.",
    "Das ist die Firma, {dessen|deren} Gründer gestern starb.",
    "Jede Abteilung hat {seine|ihre} eigenen Regeln.",
    "Die Lampe ist kaputt. Wir müssen {ihn|sie} reparieren.",
    "Das Museum ist neu. {Er|Es} zeigt moderne Kunst.",
    "Die Senatorin besuchte Prag. {Er|Sie} dankte dort den Helfern.",
    "Lena Kranz kommt am Dienstag. {Er|Sie} übernimmt die Kasse.",
    "# Ankunft\n\nDie Pilotin flog die Maschine nach Graz. {Er|Sie} landete dort pünktlich.",
    "Die Landrätin rechnet mit drei Millionen Euro. {Er|Sie} hofft auf eine Zusage.",
    "Der Bürgermeister sprach über die Sperrung. {Sie|Er} glaubt nicht an eine Lösung.",
    "Frau Albers führt nun die Kasse. {Er|Sie} lebt seit vier Jahren hier und mag {seine|ihre} Arbeit sehr. Wir danken {ihm|ihr} dafür.",
]
NO_FAULTS = [
    "Die Küche war warm. Es duftete nach Brot.",
    "Die Insel ist ruhig. Hier lässt es sich gut leben.",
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
    "Die Kinder baten um Ferien. Die Schule erteilte diesen eine Absage.",
    "Wer die Prüfung besteht, erhält seine/ihre Urkunde per Post.",
    "Die Firma und der Verein legten ihre Pläne vor.",
    # Another noun agrees.
    "Der Wirt kannte die Gäste kaum. Wenn sie nach ihm fragten, waren ihre Tische schon belegt.",
    "Die Landrätin traf den Minister. Er hofft auf eine Zusage.",
    "Die Landrätin kaufte einen Hund. Er schläft im Büro.",
    "Die Lehrerin steht vor dem Schrank. Er ist aus Holz.",
    "Als Kennung dient der Pfad der Datei, weil dieser eindeutig ist.",
    "Der Roman fesselt die Leserin durch seine Sprache.",
    "Am Morgen trat eine Kundin in den Laden, die den Verkäufer kannte.",
    "Das ist die Kollegin, der ich das Buch geliehen habe.",
    "Das ist die Kundin, der gestern geholfen wurde.",
    "Links steht die Abteilung, der das Gerät zugeordnet ist.",
    "Der Verein plant Kurse, fördert Gründer, die etwas wagen wollen und berät Schulen.",
    "Wir stiegen auf ein Boot, die Möwe, das uns zur Insel brachte.",
    "Es ging um eine Rechnung über 90 Euro (3 Stunden, Satz 30 Euro), die ich vergessen habe.",
    "Der Trainer lobte die Mannschaft für ihren Einsatz.",
    "Die Besucher bewunderten den Park mit seinen alten Eichen.",
    "Die Schüler lieben das Heft mit all seinen Rätseln.",
    # Men and women are called so.
    "Andrea Conti kommt aus Turin. Er leitet die Werkstatt.",
    "Sascha Klein kommt am Montag. Sie übernimmt die Kasse.",
    "Professor Meier hält den Vortrag. Sie kommt aus Bonn.",
    # The writer shows a gender that the lexicon does not know.
    "Ein einfacher Graph ist ein Graph, welcher keine Schleife enthält.",
    "Der Graph ist klein. Wir zeichnen jetzt noch ein Bild. Ein Baum ist ein Graph, welcher keinen Kreis enthält.",
    # The parse misleads.
    "Einen Region, in die wir gern reisen, ist der Harz.",
    "Am See gibt es einen Kiosk, der leider geschlossen war und wodurch wir hungrig blieben.",
    "Sie schrieb eine Mappe mit zwölf neuen Carols, von denen elf erhalten sind.",
    "Befehle werden nur von dem Nutzer angenommen, der berechtigt ist sie zu geben.",
    "Hier ist die Rückkehr in das klagende Moll der Einleitung erreicht, welches die Freude trübt.",
    "Mit der Tiefe steigt der Aufwand. Dieses lässt sich aus den Messungen schließen.",
    # The word is no pronoun.
    "Der Sturm hatte das ganze Dorf verwüstet, den Turm zerstört und alle Bäume umgeworfen.",
    "Es ist unser Plan, die hohen Kosten des Umzugs aufzuteilen.",
    "Die Gäste sollten bereit sein alte Regeln zu ändern.",
    "Die Kinder müssen in der Lage sein ihre Schuhe zu binden.",
    "Die Karte zeigt es deutlich, so das wir nicht fragen müssen.",
    "Die Preise fallen. Das bedeutet, das sie zu hoch waren.",
    "Uns freut die Tatsache, das er kommt.",
    "Der Test zeigt, welche der Lampen defekt ist.",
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
    assert finding.apply() == CHOICE.sub(r"\2", marked)


@pytest.mark.parametrize("text", [*NO_FAULTS, *SOUND, *(CHOICE.sub(r"\2", m) for m in FAULTS)])
def test_a_sound_text_stays_unmarked(either, text):
    assert [finding.message for finding in found(either, text)] == []


@pytest.mark.parametrize("name", ["Kim", "Robin", "Sascha", "Toni", "Gabriele", "Kai", "Simone"])
@pytest.mark.parametrize("pronoun", ["Er", "Sie"])
def test_a_name_for_men_and_women_takes_either_pronoun(either, name, pronoun):
    assert found(either, f"{name} Brandt kommt am Montag. {pronoun} übernimmt die Kasse.") == []


@pytest.mark.parametrize("marked", FAULTS)
def test_the_chains_agree_with_the_finding(either, marked):
    (finding,) = found(either, CHOICE.sub(r"\1", marked))
    doc, spans = finding.span.doc, [place.span for place in (finding, *finding.also)]
    stored = [[mention.span for mention in entity.mentions] for entity in doc._.coherence.entities]
    for chains in (doc._.merger_chains, stored):
        (chain,) = (
            c for c in chains if any(s.start == finding.span.start and len(s) == 1 for s in c)
        )
        assert {span.start for span in spans} <= {span.start for span in chain}
        assert any(span.start <= finding.related.start < span.end for span in chain)


def test_given_chains_stay_as_they_are(nlp):
    doc = nlp.make_doc("Die Richterin fuhr nach Ulm. Er hielt dort einen Vortrag.")
    doc.spans["coref_clusters_1"] = [doc[4:5], doc[6:7]]
    assert ["Ulm", "Er"] in [[span.text for span in chain] for chain in nlp(doc)._.merger_chains]


@pytest.mark.parametrize(
    ("name", "wrong", "right", "dative"),
    [
        *product(["Frau Weber", "Frau Richter", "Frau Dr. Sommer"], ["Er"], ["Sie"], ["ihr"]),
        *product(["Herr Koch", "Herr Prof. Dr. Hans Vogel"], ["Sie"], ["Er"], ["ihm"]),
    ],
)
def test_a_wrong_pronoun_does_not_make_a_right_one_wrong(either, name, wrong, right, dative):
    text = f"{name} hört im März auf. {wrong} war lange bei uns. Wir danken {dative} herzlich."
    (finding,) = found(either, text)
    assert (finding.span.text, finding.replacements, finding.also) == (wrong, [right], [])
    assert finding.related.text == name


@pytest.mark.parametrize(
    "frame", ["Wir zeichnen Dinge, die einfach sind, wie {}.", "Uns fehlen {}."]
)
def test_an_article_in_a_list_is_no_relative_pronoun(nlp, frame):
    for nouns in permutations(["die Linie", "das Quadrat", "der Kreis", "die Punkte"], 3):
        assert not found(nlp, frame.format("{}, {} oder {}".format(*nouns)))


def test_the_length_of_the_text_changes_no_finding(nlp):
    (finding,) = found(nlp, f"{TEXT}\n\nHier sehen wir ein Modell, welche den Ablauf abbildet.")
    assert (finding.replacements, finding.related.text) == (["welches"], "Modell")


@pytest.mark.parametrize(
    ("clause", "form"),
    [
        ("welches den Ablauf beschleunigt", "welcher"),
        ("welches wir täglich nutzen", "welchen"),
        ("welches die Kunden nutzen", "welchen"),
        ("welches die Suche nutzt", None),
    ],
)
def test_a_message_names_a_form_only_if_its_case_is_known(nlp, clause, form):
    (finding,) = found(nlp, f"Dafür gibt es einen Katalog, {clause}.")
    assert re.findall(r"'(welche[rn])'", finding.message) == ([form] if form else [])
    assert finding.replacements == ([form] if form else [])


@pytest.mark.parametrize(
    "text",
    [
        "Die Richterin fuhr nach Ulm. Er traf dort einen Anwalt. Der Anwalt zeigte ihr seine Akten.",
        "Jede Filiale hat seinen eigenen Tresor. In der Zentrale ist er ein Teil der Wand.",
    ],
)
def test_a_pronoun_that_has_a_noun_of_its_own_is_not_changed_along(nlp, text):
    (finding,) = found(nlp, text)
    assert not finding.also


# Another noun nearby agrees with each, so morphology cannot tell.
SUBTLE = [
    "Für die Gäste wurde über die Verwaltung ein kostenloser Zugang erstellt, mit {der|dem} sie drucken können.",
    "Der Verein wächst. Jede Gruppe hat {seinen|ihren} eigenen Raum.",
    "Nach dem Gespräch erhält der Kunde eine Rechnung. {Dieses|Diese} wird per Post verschickt.",
]


@pytest.mark.parametrize("marked", SUBTLE)
def test_two_judges_find_what_morphology_cannot(nlp, marked):
    faulty, sound = (CHOICE.sub(side, marked) for side in (r"\1", r"\2"))
    assert not found(nlp, faulty)
    with proofreading(nlp):
        (finding,) = found(nlp, faulty)
        assert not found(nlp, sound)
    assert f"'{CHOICE.search(marked)[2]}'" in finding.message


@pytest.mark.parametrize(
    ("read", "filled", "count", "gaps"), [(9, 9, 1, 1), (30, -1, 0, 1), (-3, 30, 0, 0)]
)
def test_a_finding_needs_both_judges_and_only_a_suspect_gets_a_gap(
    nlp, monkeypatch, read, filled, count, gaps
):
    asked = []

    def answer(margin, account, *mended):
        asked.extend(mended)
        return dict.fromkeys(account.pronoun.rival_forms, margin)

    monkeypatch.setattr(proofreader, "reader_margins", partial(answer, read))
    monkeypatch.setattr(proofreader, "gap_margins", partial(answer, filled))
    with proofreading(nlp):
        findings = found(nlp, "Die Lehrerin steht vor dem Schrank. Er ist sehr alt.")
    assert (len(findings), len(asked)) == (count, gaps)
