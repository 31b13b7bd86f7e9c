"""The German messages."""

# Each factor of the score: its label, and what a high value means.
FACTORS = {
    "order": ("Reihenfolge", "Jeder Satz schließt an den vorigen an"),
    "belonging": ("Zugehörigkeit", "Die Sätze haben miteinander zu tun"),
    "unity": ("Ein Thema", "Es ist ein Text, nicht zwei hintereinander"),
    "variety": ("Keine Wiederholung", "Nichts wird zweimal gesagt"),
    "fluency": ("Satzbau", "Die Wörter ergeben deutsche Sätze"),
    "arrangement": ("Absatzfolge", "Die Absätze stehen in einer sinnvollen Reihenfolge"),
}
VERDICTS = {
    "none": "zu kurz für eine Bewertung",
    "high": "liest sich als ein zusammenhängender Text",
    "middling": "wenig spricht für oder gegen einen zusammenhängenden Text",
    "low": "liest sich nicht als ein zusammenhängender Text",
    "order": "die Sätze scheinen nicht in der richtigen Reihenfolge zu stehen",
    "belonging": "die Sätze scheinen wenig miteinander zu tun zu haben",
    "unity": "hier scheinen zwei Texte aufeinander zu folgen",
    "variety": "Sätze wiederholen sich",
    "fluency": "die Wörter scheinen keine Sätze zu bilden",
    "arrangement": "die Absätze scheinen nicht in der richtigen Reihenfolge zu stehen",
    "leaning": "der Text setzt etwas voraus, das nicht in ihm steht",
    "cut_off": "der Text bricht mitten im Satz ab",
    "stray": "ein Satz passt nicht zum Rest",
    "wrong_language": "nicht beurteilt, da der Text wohl in einer anderen Sprache steht",
    "also": "{}; zu prüfen: {}",
}
REASONS = {
    "no_antecedent": "Zu „{}“ passt kein Substantiv in den Sätzen davor. Nennen Sie, wen oder was "
    "Sie meinen.",
    "name_not_introduced": "„{}“ steht, bevor der volle Name genannt ist. Nennen Sie ihn hier.",
    "repetition": "Dieser Satz wiederholt einen früheren. Streichen Sie einen der beiden.",
    "off_topic": "„{}“ hat von allen Sätzen am wenigsten mit dem Text gemeinsam. Wenn der Satz "
    "hierher gehört, sagen Sie, warum.",
    "poor_continuation": "Der Übergang zu diesem Satz ist niedrig bewertet. Lesen Sie beide "
    "zusammen, und ergänzen Sie eine Überleitung, falls der Zusammenhang nicht deutlich ist.",
}
SUGGESTIONS = {
    "after": "Stellen Sie „{sentence}“ hinter „{anchor}“.",
    "before": "Stellen Sie „{sentence}“ vor „{anchor}“.",
    "start": "Stellen Sie „{sentence}“ an den Anfang.",
    "reword": "Beginnen Sie diesen Satz mit „{front}“: {sentence}",
}
WARNINGS = {
    "untrained": "Diese Pipeline hat keine Kohärenzgewichte. Trainieren Sie welche mit "
    "`spacy-coherence train`, und laden Sie den Ordner, der dabei entsteht.",
    "untidy_text": "Feste Zeilenumbrüche, Markup, ungewöhnliche Leerzeichen, zerlegte Buchstaben "
    "oder Genderzeichen können den Parser gestört haben. spacy_coherence.load() bereinigt sie.",
    "skipped_text": "Dieser Teil wurde nicht bewertet: Er hat mehr als {sentence} Zeichen ohne "
    "Punkt oder mehr als {word} ohne Leerzeichen.",
    "low_coverage": "{share:.0%} der Wörter wurden nicht bewertet. Es zählen nur Sätze, also keine "
    "Überschriften, kein Code, keine Tabellen, keine anderen Sprachen und keine Listenpunkte ohne "
    "Satzzeichen am Ende.",
    "unclosed": "{share:.0%} der Wörter wurden nicht bewertet, weil ein Codeblock oder Kommentar "
    "nie geschlossen wird. Schließen oder entfernen Sie ihn.",
    "not_de": "Das meiste sieht nicht nach deutschem Fließtext aus und wird nicht beurteilt.",
    "not_en": "Das meiste sieht nicht nach englischem Fließtext aus und wird nicht beurteilt.",
    "foreign_part": "Diese Sätze stehen in einer anderen Sprache und wurden ausgelassen.",
    "damaged_characters": "Buchstaben sind verstümmelt, etwa {letters!r}, und ihre Wörter werden "
    "nicht erkannt. Lesen Sie den Text mit seiner eigenen Kodierung ein. Mischt die Datei zwei, "
    "speichern Sie alles als UTF-8.",
    "all_capitals": "Der Text steht in Großbuchstaben, sodass seine Substantive nicht zu erkennen "
    "sind. Stellen Sie die übliche Schreibung wieder her.",
    "no_capitals": "Den Substantiven fehlen die Großbuchstaben, an denen sie zu erkennen sind. "
    "Stellen Sie die übliche Schreibung wieder her.",
    "unknown_directive": "„{word}“ bedeutet in diesem Kommentar nichts. Schreiben Sie "
    "„spacy-coherence: off“ oder „spacy-coherence: on“, allein oder mit diesen Codes: {codes}.",
}
NOTES = {"footnote": "Fußnote", "endnote": "Endnote", "text box": "Textfeld"}
UNREAD = {
    "pages": "Diese Seiten enthalten keinen Text und wurden nicht gelesen: {}. Scans brauchen "
    "zuerst eine Texterkennung (OCR).",
    "box": "Das Textfeld {} zählt nicht zum Wert. Die Befehle `check` und `report` prüfen es für "
    "sich.",
    "part": "Dieser Teil wurde nicht gelesen: {}.",
    "markup": "Der Text ist in {} geschrieben, dessen Markup als Fließtext gelesen wird. Wandeln "
    "Sie ihn in Markdown um.",
    "include": "Die eingebundene Datei „{}“ wurde nicht gelesen. Rufen Sie `check` mit der "
    "Hauptdatei auf.",
    "missing": "Die eingebundene Datei „{}“ fehlt im Ordner der Hauptdatei. Prüfen Sie den Namen.",
    "outside": "Die eingebundene Datei „{}“ liegt nicht im Ordner der Hauptdatei und wurde nicht "
    "gelesen.",
    "cycle": "Die Datei „{}“ bindet sich selbst ein und wurde nur einmal gelesen. Entfernen Sie "
    "diesen Befehl.",
    "unreadable": "Eine eingebundene Datei wurde nicht gelesen: {}.",
    "open": "„{}“ wird nie geschlossen, sodass Markup als Fließtext gelesen werden kann. Schließen "
    "oder entfernen Sie es.",
}
