"""The messages in German, by code and wording."""

MESSAGES = {
    "wrong_pronoun": {
        "plain": "„{words}“ passt nicht zu „{related}“. Wenn das gemeint ist, "
        "schreiben Sie „{fix}“."
    },
    "ambiguous_pronoun": {
        "plain": "„{words}“ kann „{fix}“ oder „{other}“ meinen. Nennen Sie, wer gemeint ist.",
        "unnamed": "„{words}“ kann „{related}“ oder jemand anderen meinen. "
        "Nennen Sie, wer gemeint ist.",
    },
    "no_antecedent": {
        "plain": "Es bleibt unklar, wofür „{words}“ steht. "
        "Nennen Sie die Person oder Sache hier oder kurz davor."
    },
    "not_introduced": {
        "surname": "Der volle Name „{related}“ folgt erst später. Nennen Sie ihn hier: „{fix}“.",
        "abbreviation": "„{words}“ wird erst später als „{related}“ erklärt. "
        "Schreiben Sie die Abkürzung schon hier aus.",
        "definite": "„{words}“ klingt schon bekannt, aber „{related}“ folgt erst später. "
        "Führen Sie die Sache oder Person zuerst ein.",
    },
    "wrong_connective": {
        "causal": "„{words}“ begründet, aber hier scheint ein Gegensatz gemeint zu sein. "
        "Versuchen Sie „{fix}“.",
        "concessive": "„{words}“ zeigt einen Gegensatz an, aber hier scheinen Grund und Folge "
        "gemeint zu sein. Versuchen Sie „{fix}“.",
    },
    "tense_shift": {
        "present": "„{words}“ steht in der Gegenwart, „{related}“ aber in der Vergangenheit. "
        "Schreiben Sie „{fix}“.",
        "past": "„{words}“ steht in der Vergangenheit, „{related}“ aber in der Gegenwart. "
        "Schreiben Sie „{fix}“.",
    },
    "repetition": {"plain": "Dieser Satz wiederholt „{related}“. Streichen Sie ihn."},
    "off_topic": {
        "plain": "Dieser Satz hat wenig mit dem übrigen Text zu tun. "
        "Streichen Sie ihn, oder stellen Sie den Bezug her."
    },
    "topic_shift": {
        "plain": "Hier beginnt unvermittelt ein neues Thema. Fügen Sie eine Überleitung oder "
        "eine Überschrift ein, oder teilen Sie den Text."
    },
}
