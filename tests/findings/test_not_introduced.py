"""Model-written texts. Each silent one is kept so by the guard that names it, and by no other."""

import pytest

THW = "Das Technische Hilfswerk (THW) kam mit Pumpen."
USED = f"{THW} Das THW blieb lange."
AGAIN = "Das Technische Hilfswerk (THW) fuhr ab."
LENZ = "Petra Lenz stammt aus Bremen."
ORDERED = "Die Stadt hat eine Studie bestellt."


def filling(count):
    return " ".join(f"Haus {number} blieb trocken." for number in range(11, 11 + count))


# The fault is in brackets. Then comes the text as the first replacement leaves it.
FAULTY = [
    (f"[Lenz] leitet das Amt. {LENZ}", f"Petra Lenz leitet das Amt. {LENZ}"),
    (
        "[Kesslers] Bilder sind teuer. Marta Kessler starb 1948.",
        "Marta Kesslers Bilder sind teuer. Marta Kessler starb 1948.",
    ),
    (
        "Gestern sprach [Hartmann] im Rat. Bürgermeister Jens Hartmann will sparen.",
        "Gestern sprach Jens Hartmann im Rat. Bürgermeister Jens Hartmann will sparen.",
    ),
    (
        "Wir danken [Okafor] für den Abend. Der Saal war voll. Dirigent Chidi Okafor kommt wieder.",
        "Wir danken Chidi Okafor für den Abend. Der Saal war voll. Dirigent Chidi Okafor kommt wieder.",
    ),
    (
        f"Das [THW] half. {THW}",
        "Das Technische Hilfswerk (THW) half. Das THW kam mit Pumpen.",
    ),
    (
        "Wir werben im [ÖPNV]. Der Öffentliche Personennahverkehr (ÖPNV) erreicht viele.",
        None,
    ),
    (
        "Sie ging zum [AMS]. Das Arbeitsmarktservice (AMS) bot einen Kurs an.",
        "Sie ging zum Arbeitsmarktservice (AMS). Das AMS bot einen Kurs an.",
    ),
    ("Die [EZB] senkt die Zinsen. Die Europäische Zentralbank, kurz EZB, sitzt am Main.", None),
    ("Das [THW] half. Das THW (Technisches Hilfswerk) kam mit Pumpen.", None),
    ("Das [AMS] half. Die Kurse des Arbeitsmarktservices (AMS) sind voll.", None),
    ("Die Kurse des [AMS] sind voll. Das Arbeitsmarktservice (AMS) sucht Räume.", None),
    ("Wir nutzen [KI]. Wir nutzen künstliche Intelligenz (KI) für die Suche.", None),
    (
        f"Das [THW], das wir riefen, half. {THW}",
        "Das Technische Hilfswerk (THW), das wir riefen, half. Das THW kam mit Pumpen.",
    ),
    (f"{USED} Das [Technische Hilfswerk (THW)] fuhr ab.", f"{USED} Das THW fuhr ab."),
    (
        f"Es regnete.\n\n{USED}\n\nDas [Technische Hilfswerk (THW)] fuhr ab.",
        f"Es regnete.\n\n{USED}\n\nDas THW fuhr ab.",
    ),
    (f"[Die Studie] ist teuer. {ORDERED}", None),
    ("[Der Kran] sperrt die Straße. Am Montag ist dort ein Kran umgekippt.", None),
    ("[Der Hund] bellte laut. Ein Hund lief über den Hof.", None),
    ("[Der Radweg] soll im Mai fertig sein. Die Gemeinde baut einen Radweg.", None),
    ("Die Polizei stellte [den Dieb]. In der Nacht brach ein Dieb in den Laden ein.", None),
]
SILENT = {
    "name far apart": f"Lenz leitet das Amt. {filling(5)} {LENZ}",
    "first name": f"Petra leitet das Amt. {LENZ}",
    "no person": "Bayern gewann das Spiel. Der FC Bayern führt die Tabelle an.",
    "a product": "Wheezy ist veraltet. Wir nutzen trotzdem Debian Wheezy auf dem Server.",
    "a place": "Österreich ging leer aus. Der Auftraggeber Ikea Österreich zahlt trotzdem.",
    "a relative": "Lenz leitet das Amt. Auch Mutter Petra Lenz arbeitet dort.",
    "no full stop": f"Lenz leitet das Amt in der Stadt seit vielen Jahren, und zwar gut,\n\n{LENZ}",
    "title": f"Frau Lenz leitet das Amt. {LENZ}",
    "a degree": f"Dr. Lenz leitet das Amt. {LENZ}",
    "a particle": "Von Arnim leitet das Amt. Peter von Arnim stammt aus Bremen.",
    "authors": f"Brandt und Lenz prüften die Daten. {LENZ}",
    "year": f"Lenz (2019) prüfte die Daten. {LENZ}",
    "brackets": f"Die Daten sind alt (so urteilt Lenz). {LENZ}",
    "speech": f"Der Chef sagte: „Lenz leitet das Amt.“ {LENZ}",
    "block quotation": f"> Lenz leitet das Amt.\n\n{LENZ}",
    "speaker": f"Lenz: Das Amt zieht um. {LENZ}",
    "name in a heading": f"# Besuch bei Petra Lenz\n\nLenz leitet das Amt. {LENZ}",
    "long form far apart": f"Das THW half. {filling(40)} {THW}",
    "well known": f"Die EU zahlt. {filling(3)} Die Europäische Union (EU) prüft den Bau.",
    "one sentence": "Das THW half, denn das Technische Hilfswerk (THW) hat Pumpen.",
    "bracket": f"Das THW (der Katastrophenschutz des Bundes) half. {THW}",
    "apposition": f"Das THW, eine Behörde des Bundes, half. {THW}",
    "longer name": f"Der THW Kiel gewann. {THW}",
    "label": f"Dank an das THW! {THW}",
    "glossary": "Das THW half.\n\n- Technisches Hilfswerk (THW): Es kommt mit Pumpen.",
    "long form before": f"Das Technische Hilfswerk hat Pumpen. Das THW half. {THW}",
    "other letters": "Das THW half. Die Feuerwehr aus Hamm (THW) kam mit Pumpen.",
    "both forms each time": f"{THW} Der Keller lief leer. {AGAIN}",
    "twice far apart": f"{USED} {filling(14)} {AGAIN}",
    "teaser": f"{USED}\n\n{AGAIN}",
    "twice in sections": f"Es regnete.\n\n# Mai\n\n{USED}\n\n# Juni\n\n{AGAIN}",
    "twice in a list": f"Es regnete.\n\n- {USED}\n- {AGAIN}",
    "twice in speech": f"{USED} Er sagte: „{AGAIN}“",
    "two meanings": "Das Arbeitsamt (AA) zahlt. Das AA hilft. Das Außenamt (AA) schweigt.",
    "explained in speech": f"Das THW half. Er sagte: „{THW}“",
    "noun far apart": f"Die Studie ist teuer. {filling(2)} {ORDERED}",
    "noun in another paragraph": f"Die Studie ist teuer.\n\n{ORDERED}",
    "noun with an attribute": f"Die Studie des Landes ist teuer. {ORDERED}",
    "noun with a clause": f"Die Studie, die das Land bezahlt, ist teuer. {ORDERED}",
    "noun after a preposition": f"Niemand hält viel von der Studie. {ORDERED}",
    "another one": "Die Studie ist alt. Die Stadt hat eine neue Studie bestellt.",
    "subordinate": "Die Studie ist teuer. Das weiß jeder, der eine Studie bestellt hat.",
    "its kind": "Der Hund ist treu. Ein Hund wartet stundenlang.",
    "its kind as an object": "Der Hund ist treu. Viele Familien halten einen Hund.",
    "asked for": "Die Studie fehlt. Hat die Stadt eine Studie bestellt?",
    "denied": "Die Studie fehlt. Die Stadt hat nie eine Studie bestellt.",
    "wished for": "Die Studie fehlt. Die Stadt wollte eine Studie bestellen.",
    "unreal": "Die Studie fehlt. Die Stadt hätte eine Studie bezahlt.",
    "needed": "Die Studie fehlt. Die Stadt braucht eine Studie.",
    "a question": "Die Studie fehlt. Die Stadt hat eine Studie bestellt?",
    "a consequence": "Der Wagen streikte. Deshalb mietete ich einen Wagen.",
    "a plural": "Die Gutachten sind teuer. Die Stadt hat ein Gutachten bestellt.",
    "noun in speech": f"> Die Studie ist teuer. {ORDERED}",
    "letter": "Den Termin am Freitag sage ich ab. Können Sie mir einen neuen Termin nennen?",
    "list of terms": "1. Das Album ist die oberste Ebene.\n2. In einem Album liegen Fotos.",
}


def found(nlp, text):
    return [f for f in nlp(text)._.coherence.findings if f.code == "not_introduced"]


@pytest.mark.parametrize(("marked", "mended"), FAULTY)
def test_a_fault_is_found_and_mended_only_in_sound_german(nlp, marked, mended):
    (finding,) = found(nlp, marked.replace("[", "").replace("]", ""))
    start, end = marked.index("["), marked.index("]")
    assert (finding.span.start_char, finding.span.text) == (start, marked[start + 1 : end])
    assert (finding.apply() if finding.replacements else None) == mended


@pytest.mark.parametrize("guard", SILENT)
def test_a_sound_text_gets_no_finding(nlp, guard):
    assert found(nlp, SILENT[guard]) == []
