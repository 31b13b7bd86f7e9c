import random
import re
from collections import Counter

import pytest
from marked import found, marked, unmarked

from spacy_coherence.findings.analysed import AnalysedText
from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.score.models.utterance import Utterance
from spacy_coherence.text.sentence import Sentence

# A text, and the replacement at each marked place. A question has none.
FAULTS = {
    "hyphen": ("Die Messwerte stehen fest. Wir prüfen jeden [Mess-Wert] einzeln.", "Messwert"),
    "the commoner": (
        "Das [Testsystem] läuft. Wir warten das Test-System oft. Zwei Test-Systeme fehlen noch.",
        "Test-System",
    ),
    "an acronym without its hyphen": (
        "Das WLAN ist neu. Im WLAN ist viel los. Das [W-LAN] fällt aus. Unser [Wlan] ist alt.",
        "WLAN,WLAN",
    ),
    "a small letter": (
        "Die E-Mail kam an. Jede [Email] wird gelesen. Eine [e-Mail] fehlt. Wir lesen die E-Mails.",
        "E-Mail,E-Mail",
    ),
    "a small letter alone": ("Die E-Mail kam an. Eine [e-Mail] fehlt.", "E-Mail"),
    "two wrong joints": ("Die E-MailListe ist lang. Wir kürzen die [EMail-Liste] bald.", ""),
    "a name": ("Der Windows-Explorer ist alt. Wir öffnen den [Windows Explorer] selten.", ""),
    "a key does not stand in the way": (
        "Der Webserver läuft. Die Datei docs/Web-Server/a.html fehlt. Ein [Web-Server] ist teuer.",
        "Webserver",
    ),
    "umlaut plural": ("Ein Datensatz fehlt. Wir lesen alle [Daten-Sätze] ein.", "Datensätze"),
    "three spellings": (
        "Der Webserver startet. Die Last des [Web-Servers] steigt. Der [Web Server] hält.",
        "Webservers,Webserver",
    ),
    "space": (
        "Ein Public-Key-Verfahren ist sicher. Das [Public-Key Verfahren] braucht zwei Schlüssel.",
        "Public-Key-Verfahren",
    ),
    "a commoner space is not spread": (
        "Der [DHCP Server] startet. Wir warten die [DHCP Server] oft. Ein DHCP-Server fehlt.",
        "DHCP-Server,DHCP-Server",
    ),
    "nor a missing hyphen": (
        "Die [Email] kam an. Jede [Email] wird gelesen. Eine E-Mail fehlt.",
        "E-Mail,E-Mail",
    ),
    "nor one in a chain": (
        "Ein [Herz-Kreislauftraining] hilft. Das [Herz-Kreislauftraining] dauert lange. "
        "Wir bieten ein Herz-Kreislauf-Training an.",
        "Herz-Kreislauf-Training,Herz-Kreislauf-Training",
    ),
    "nor a small noun": (
        "Die [E-mail] kam an. Jede [E-mail] wird gelesen. Eine E-Mail fehlt.",
        "E-Mail,E-Mail",
    ),
    "nor a brand's wrong capitals": (
        "Wir nutzen [Github] oft. Bei [Github] liegt alles. Auch GitHub fällt einmal aus.",
        "GitHub,GitHub",
    ),
    "nor a missing s": (
        "Die [Sitzungtabelle] ist leer. Wir füllen die [Sitzungtabelle] bald. Eine "
        "Sitzungstabelle genügt.",
        "Sitzungstabelle,Sitzungstabelle",
    ),
    "English": ("Wir werben auf Social Media. Viele meiden [Social-Media] ganz.", "Social Media"),
    "long English": (
        "Wir setzen auf Linked Open Data. Viele meiden [Linked-Open-Data] ganz.",
        "Linked Open Data",
    ),
    "neither is right": (
        "Das Open Data Gesetz gilt. Ein Open Data Gesetz hilft. Das [OpenData-Gesetz] ist neu.",
        "",
    ),
    "inner capitals that both have": (
        "Das NetBeans-Projekt ist alt. Wir öffnen das [NetBeans Projekt] jeden Tag.",
        "NetBeans-Projekt",
    ),
    "adjective": (
        "Wir lesen TEI-kodierte Briefe. Die [TEI kodierten] Texte sind frei.",
        "TEI-kodierten",
    ),
    "an adjective loses its capital": (
        "Wir planen eine nutzerzentrierte Suche. Die [Nutzer-zentrierte] Sicht hilft dabei.",
        "nutzerzentrierte",
    ),
    "a sentence keeps its capital": (
        "Wir planen eine halbautomatische Suche. [Halb-automatische] Abläufe sparen Zeit.",
        "Halbautomatische",
    ),
    "order": (
        "Das Ort-Zeit-Diagramm zeigt die Fahrt. Die Steigung des [Zeit-Ort-Diagramms] ist groß.",
        "Ort-Zeit-Diagramms",
    ),
    "capitals": ("Wir lernen JavaScript. Mit [Javascript] geht vieles.", "JavaScript"),
    "doublet": ("Das Potenzial ist groß. Wir nutzen das [Sparpotential] kaum.", "Sparpotenzial"),
    "phrase": (
        "Wir messen mithilfe einer Waage. [Mit Hilfe] der Werte rechnen wir weiter.",
        "Mithilfe",
    ),
    "phrase apart": (
        "Es regnete, so dass wir blieben. Es fror, so dass wir heizten. Es taute, [sodass] wir "
        "gingen.",
        "so dass",
    ),
    "sharp s": (
        "Die [Strasse] ist lang. Die [Strasse] ist leer. Die große Straße endet.",
        "Straße,Straße",
    ),
    "old spelling": (
        "Der [Prozeß] läuft. Der [Prozeß] stockt. Der Prozess endet.",
        "Prozess,Prozess",
    ),
    "Swiss": ("Die Strasse ist lang. Die Strasse ist leer. Die [Straße] endet.", "Strasse"),
    "name": ("Thorsten leitet die Gruppe. Am Montag fehlte [Torsten] leider.", ""),
    "surname": ("Anna Meier leitet das Amt. Seit Mai ist [Meyer] auch im Rat.", ""),
    "unknown capitals": ("Wir testen Kartofix seit Mai. Mit [KartoFix] geht es schneller.", ""),
    "unknown s": ("Der Zwergbarschteich ist tief. Am [Zwergbarschsteich] ist es still.", ""),
    "slip": (
        "Die Zielvariable fehlt. Jede Zielvariable zählt. Wir raten die Zielvariablen. Eine "
        "[Zeilvariable] bleibt übrig.",
        "",
    ),
    "doubled letter": ("Die [Radttour] war lang. Morgen machen wir keine Radtour.", ""),
}

SOUND = {
    "forms": "Der Datensatz fehlt. Datensätze sind selten. Wir suchen in den Datensätzen.",
    "quoted": "Die Messwerte stehen fest. Im Bericht heißt es: „Jeder Mess-Wert zählt.“",
    "quoted with a space": "Der Webserver läuft. Im Bericht heißt es: „Der Web Server steht.“",
    "block quotation": "Die Messwerte stehen fest.\n\n> Jeder Mess-Wert zählt.",
    "code": "Wir lernen Javascript. Die Klasse `JavaScript` ist leer.",
    "side by side": "Die Grafik (auch Graphik) ist eine alte Kunst.",
    "two objects": "Die Firma verkauft Kunden Daten. Die Kundendaten sind wertvoll.",
    "subject and object": "Dann schickt der Drucker Meldungen an uns. Die Drucker-Meldungen nerven.",
    "cited": "Der Hash-Wert (in der Fachsprache, engl. Hash Wert) ist kurz. Ein Hash-Wert genügt.",
    "an adverb": "Das ist ein lang-anhaltender Regen. Ein lang anhaltender Frost folgt.",
    "the start of a longer term": "Der Ortswert ist klein. Wir sammeln viele Ort-Wert Paare.",
    "shouted": "Das Test-System läuft. Bitte das TESTSYSTEM nie ausschalten.",
    "an object after a time": "Er kauft im Winter Reifen. Die Winterreifen sind teuer.",
    "a time": "Viele machen im Winter Sport. Der Wintersport ist teuer.",
    "an article of its own": "Wir haben im Garten Arbeit genug. Die Gartenarbeit macht Spaß.",
    "two meanings": "Die Masse ist groß. Die Maße stehen im Plan.",
    "a measure": "Wir kaufen eine Sorte Äpfel. Die Sorte-Äpfel sind teuer.",
    "two adjectives": "Das ist eine weit verbreitete Sorte. Weitverbreitete Sorten sind billig.",
    "a longer term": "Wir lesen den Icon-Font ein. Die Icon Font Sammlung ist groß.",
    "a hyphen too few": "Wir setzen auf Open Source. Jede Open-Source Lösung ist frei.",
    "company": "Wir kaufen bei der Nordholz AG ein. Die Nordholz-AG liefert schnell.",
    "command": "Das Web-Tool hilft. Starten Sie webtool in der Konsole.",
    "hashtag": "Das Stadt-Radeln beginnt im Mai. Bilder stehen unter #Stadtradeln im Netz.",
    "two places": "Wir fahren nach Rothburg. Danach geht es nach Rothenburg.",
    "direction": "Ein Analog-Digital-Wandler misst. Der Digital-Analog-Wandler gibt den Ton aus.",
    "acronym and noun": "Die Schnittstelle nutzt REST. Den Rest erklären wir später.",
    "noun and adjective": "Die Langzeit-Arbeitslosen warten. Langzeitarbeitslose Frauen auch.",
    "adjective in a name": (
        "Die baden-württembergische Regierung tagt. Die Baden-Württembergische Bank zahlt."
    ),
    "noun of a phrase": "Wir messen mit Hilfe einer Waage. Wir danken für die Mithilfe der Eltern.",
    "no preposition": "Das Schiff lief auf Grund. Es sank aufgrund eines Lecks.",
    "name with an adjective": "Die geografische Lage ist gut. Das Geographische Institut misst sie.",
    "institute": "Die Fotografie ist jung. Das Institut für Photographie sammelt Bilder.",
    "English word": "Die Geografie ist alt. Das Fach heißt dort Geography.",
    "two people": "Anna Meier leitet das Amt. Paul Meyer sitzt im Rat.",
    "man and woman": "Frau Meier leitet das Amt. Herr Meyer sitzt im Rat.",
    "two sources": "Das zeigt schon Meier (2003). Dem widerspricht Meyer (2010).",
    "one sentence": "Am Montag kam Thorsten zu uns in die alte Werkstatt und traf dort Torsten.",
    "part of another name": "Wir fliegen nach Kenia. Den Flug bietet Kenya Airways an.",
    "nouns that sound alike": "Das Modell ist neu. Ein Model zeigt es.",
    "a known word": (
        "Die Beutetiere fliehen. Viele Beutetiere sind klein. Wir zählen die Beutetiere. "
        "Auch Beuteltiere leben hier."
    ),
}


@pytest.mark.parametrize(("text", "replacements"), FAULTS.values(), ids=FAULTS)
def test_a_term_is_one_finding_with_all_its_places(nlp, text, replacements):
    (finding,) = found(nlp, "term_variant", text)
    assert marked(text, [finding]) == text
    places = [finding, *finding.also]
    assert ",".join(new for place in places for new in place.replacements) == replacements
    assert finding.related.text not in [place.span.text for place in places]
    if replacements:
        assert found(nlp, "term_variant", finding.apply()) == []


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
def test_what_only_looks_like_a_variant_is_left_alone(nlp, text):
    assert found(nlp, "term_variant", text) == []


@pytest.mark.parametrize("uses", [1, 3])
@pytest.mark.parametrize(
    ("spaced", "misspelt"),
    [
        ("Druck Sensor", "Druck-sensor"),
        ("3D Druck", "3Ddruck"),
        ("3D Druck", "3DDruck"),
        ("Druck Sensor", "DruckSensor"),
    ],
)
def test_a_wrong_space_is_not_mended_with_another_wrong_spelling(nlp, spaced, misspelt, uses):
    frames = ["Der {} ist neu.", "Jeder {} kostet Geld.", "Ein {} hält lange."][:uses]
    text = " ".join(
        [*(frame.format(misspelt) for frame in frames), f"Wir prüfen den {spaced} oft."]
    )
    (finding,) = found(nlp, "term_variant", text)
    assert finding.replacements == []


def test_ignored_words_are_left_alone(nlp):
    text = FAULTS["umlaut plural"][0]
    assert found(nlp, "term_variant", text, ignore_words=["Daten-Sätze"]) == []


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("Der Webserver läuft. Wir warten den **Web-Server** oft.", "**Webserver**"),
        ("Die Appnutzer*innen warten. Wir fragen die App-Nutzer*innen oft.", "Appnutzer*innen"),
    ],
)
def test_markup_and_gender_marks_stay(nlp, text, mended):
    (finding,) = found(nlp, "term_variant", text)
    assert finding.apply().endswith(f" {mended} oft.")


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        ("Betreff: Neuer {}\n\n", "Webserver"),
        ("- Den {} warten\n\n", "Webserver"),
        ("# Der *{}*\n\n", "Webserver"),
        ("# Das Buch „Der {}“\n\n", "Web-Server"),
        ("[Nach unten](#der-web-server)\n\n# Der {}\n\n", "Web-Server"),
    ],
)
def test_a_fix_reaches_headings_unless_they_are_quoted_or_linked(nlp, frame, expected):
    body = "Der Webserver läuft. Ein Webserver ist teuer. Die Last des {} steigt."
    findings = nlp(frame.format("Web-Server") + body.format("Web-Servers"))._.coherence.findings
    (finding,) = (finding for finding in findings if finding.code == "term_variant")
    assert finding.apply() == frame.format(expected) + body.format("Webservers")


@pytest.mark.parametrize(
    ("sentence", "is_title"),
    [
        ("Wir folgen dem Buch Einführung in die {} von Meier.", True),
        ("Dazu erschien der Aufsatz Moderne {} im Labor.", True),
        ("Wir lesen *Agile {}* von Beck.", True),
        (r"Wir lesen \emph{{Grundlagen der {}}} von \textsc{{Beck}}.", True),
        ("Wir lesen ein Buch über die {}.", False),
        ("Das Buch Meiers erklärt die {} gut.", False),
        ("Wir üben die *{}* täglich.", False),
        ("*Wir üben die {} täglich.*", False),
        ("Wir üben **Agile {}** täglich.", False),
    ],
)
def test_a_title_keeps_its_spelling_without_quotation_marks(nlp, sentence, is_title):
    body = "Die Datenanalyse ist wichtig. Jede Datenanalyse braucht Zeit. "
    assert len(found(nlp, "term_variant", body + sentence.format("Daten-Analyse"))) == 1 - is_title


def test_the_first_part_of_a_longer_compound_keeps_its_hyphen(nlp):
    body = "Der Schlüsselwert ist eindeutig. Jeder Schlüsselwert zählt. "
    assert not found(nlp, "term_variant", body + "Wir speichern die Schlüssel-Wert Paare dort.")
    assert found(nlp, "term_variant", body + "Dann löst der Schlüssel-Wert Fehler aus.")


FRAMES = ["Die {} sind neu.", "{} sind teuer.", "Die alten {} kennt niemand.", "\n\n# {}\n\n"]
COMPOUNDS = [("Test", "Geräte"), ("Web", "Dienste"), ("Kunden", "Listen"), ("Backup", "Pläne")]


@pytest.mark.parametrize("seed", range(12))
def test_the_fixes_change_only_joints_and_leave_one_spelling(nlp, seed):
    rng = random.Random(seed)
    terms = rng.sample(COMPOUNDS, 2)
    uses = []
    for first, last in terms:
        spellings = [f"{first}-{last}", first + last.lower(), f"{first} {last}"]
        uses += [*spellings[:2], *rng.choices(spellings, k=rng.randrange(4))]
    rng.shuffle(uses)
    sentences = [rng.choice(FRAMES[:-1]).format(use) for use in uses]
    sentences.insert(rng.randrange(len(uses)), FRAMES[-1].format(rng.choice(uses)))
    original = text = " ".join(sentences)
    for left in (2, 1):
        findings = found(nlp, "term_variant", text)
        assert len(findings) == left
        text = rng.choice(findings).apply()
    assert found(nlp, "term_variant", text) == []
    assert re.sub("[- ]", "", text).lower() == re.sub("[- ]", "", unmarked(original)).lower()
    for first, last in terms:
        (kept,) = set(re.findall(f"{first}[- ]?{last}", text, re.IGNORECASE))
        assert " " not in kept
        uses_of = Counter(use for use in uses if use.startswith(first) and " " not in use)
        assert uses_of[kept] == max(uses_of.values())


SCRAPS = (
    "Web Server Web- -Server Web-Server Webserver WebServer Webs-Server web server - / 3D 3D-Server "
    "Open Open-Server OpenServer İİ İİ-Server daß dass so sodass Grafik GRAPHIK Meier Meyer , . im"
)


def test_any_words_with_any_tags_give_replacements_of_the_same_letters():
    def letters(words):
        return re.sub("[- s]", "", words.casefold()).replace("ph", "f")

    rng, replaced = random.Random(0), 0
    for _ in range(300):
        utterances = []
        for n in rng.choices(range(1, 12), k=4):
            words = rng.choices(SCRAPS.split(), k=n)
            tags = rng.choices(["NN", "NE", "FM", "ADJA", "ADJD"], k=n)
            sentence = Sentence(words, words, tags, tags, ["nk"] * n, [0] * n, [{}] * n, [0] * n)
            utterances.append(Utterance(sentence, []))
        text = AnalysedText(utterances, None)
        for suspect in CHECKS["term_variant"].suspects(text):
            for fix in suspect.fixes:
                places, news = [suspect.place, *suspect.also], [fix.replacement, *fix.also]
                for place, new in zip(places, news, strict=True):
                    old = " ".join(text.words(place))
                    assert old != new and letters(old) == letters(new)
                    replaced += 1
    assert replaced > 100
