"""The reasons' messages, by language and code."""

WORDINGS = {
    "en": {
        "no_antecedent": "'{}' has no antecedent in the sentences before.",
        "name_not_introduced": "'{}' is used before the full name is given.",
        "repetition": "This sentence repeats an earlier one.",
        "dangling_opener": "'{}' points back to something that the sentence before does not "
        "supply.",
        "no_carry_over": "No entity or related word carries over.",
        "reversed": "The two sentences would read better the other way round.",
        "off_topic": "'{}' has little to do with the text around it.",
        "unrelated": "The two sentences seem to be about different things.",
        "misplaced": "This sentence would follow better after '{}'.",
        "poor_continuation": "This sentence does not take up where the one before leaves off.",
    },
    "de": {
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
    },
}
