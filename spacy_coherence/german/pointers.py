"""Words that point back to something said before, and the nouns with which they don't."""

from .wordlists import words

# No text opens with these.
BACKWARD_ADVERBS = words("""
    dort dorthin damals daraufhin danach davor zuvor anschließend seitdem seither dabei dadurch
    dafür dagegen daher damit daneben daran darauf daraus darin darüber darum darunter davon dazu
    hierbei hierfür hierzu hierdurch hiervon hieraus deshalb deswegen folglich somit demnach
    demzufolge dementsprechend infolgedessen außerdem zudem ferner ebenfalls jedoch allerdings
    dennoch trotzdem gleichwohl hingegen stattdessen andererseits vielmehr nämlich zweitens drittens
""")
# These do so only as the first word.
BACKWARD_OPENERS = words("auch aber doch denn ebenso zugleich gleichzeitig hinzu weiterhin sonst")
# Some texts open with these, for effect.
LOOSE_OPENERS = words("und oder also so dann da schließlich immerhin trotz selbst")
# "dieser Bericht" and "in diesem Jahr" point to the text itself, or to its writer's here and now.
# Compounds that end so count too.
AT_HAND = tuple(
    words("""
    text artikel beitrag bericht arbeit aufsatz essay papier paper studie untersuchung thesis buch
    roman erzählung geschichte film band heft ausgabe kapitel abschnitt teil seite stelle
    dokument dokumentation anleitung hinweis zusammenfassung antwort handbuch umfrage einladung
    leitfaden tutorial richtlinie erklärung vereinbarung vertrag gesetz ordnung satzung bedingung
    brief mail schreiben nachricht zeile post blog website newsletter protokoll liste übersicht
    rückblick überblick reihe serie kolumne interview podcast code kodex beispiel konzept skizze
    vortrag rede folge episode video foto bild kurs workshop seminar vorlesung übung aufgabe
    projekt programm software app paket modul bibliothek repository version datei produkt gerät
    werkzeug tool plugin erweiterung skript funktion klasse vorlage tabelle dienst
    rezept angebot formular land stadt republik welt erde planet haus weg mal semester periode
    jahr monat woche wochenende tag morgen abend nacht zeit saison frühling sommer herbst winter
    """)
)
# A heading with no other noun does not say what its text is about.
PARTS_OF_A_TEXT = words("""
    zusammenfassung kurzfassung abstract antwort auszug einleitung einführung hintergrund ergebnis
    ergebnisse fazit
""")
PLACE_PREPOSITIONS = words(
    "in im ins an am auf bei beim nach zu zum zur aus vor hinter unter neben"
)
# Nouns that end so name a place, also without a preposition.
PLACES = tuple(
    words("""
    ort platz stadt dorf land insel gebiet region gegend viertel zentrum haus heim halle raum saal
    zimmer küche keller garten park wald berg see meer strand ufer hafen hof straße weg markt laden
    schule universität kirche museum bad werk fabrik firma betrieb büro amt klinik lager anlage
    stelle station seite ordner verzeichnis menü datei
    """)
)
