"""The German messages."""

# Each factor of the score: its label, and what a high value means.
FACTORS = {
    "order": ("Reihenfolge", "Jeder Satz schließt an den vorigen an"),
    "belonging": ("Zugehörigkeit", "Die Sätze haben miteinander zu tun"),
    "unity": ("Ein Thema", "Es ist ein Text, nicht zwei hintereinander"),
    "variety": ("Keine Wiederholung", "Nichts wird zweimal gesagt"),
    "fluency": ("Satzbau", "Die Wörter ergeben deutsche Sätze"),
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
}
REASONS = {
    "no_antecedent": "„{}“ hat kein Bezugswort in den Sätzen davor.",
    "name_not_introduced": "„{}“ steht, bevor der volle Name genannt ist.",
    "repetition": "Dieser Satz wiederholt einen früheren.",
    "dangling_opener": "„{}“ verweist auf etwas, das im Satz davor fehlt.",
    "no_carry_over": "Kein Wort nimmt etwas aus dem Satz davor auf.",
    "reversed": "Die beiden Sätze läsen sich in umgekehrter Folge besser.",
    "off_topic": "„{}“ hat wenig mit dem übrigen Text zu tun.",
    "unrelated": "Die beiden Sätze scheinen von Verschiedenem zu handeln.",
    "misplaced": "Dieser Satz stünde besser hinter „{}“.",
    "poor_continuation": "Dieser Satz knüpft nicht an den vorigen an.",
}
SUGGESTIONS = {
    "after": "Stellen Sie „{sentence}“ hinter „{anchor}“.",
    "start": "Stellen Sie „{sentence}“ an den Anfang.",
    "reword": "Beginnen Sie diesen Satz mit „{front}“: {sentence}",
}
