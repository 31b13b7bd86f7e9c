"""The messages in English, by code and wording."""

MESSAGES = {
    "wrong_pronoun": {
        "plain": "'{words}' does not fit '{related}'. If you mean that, write '{fix}'."
    },
    "ambiguous_pronoun": {
        "plain": "'{words}' could mean '{fix}' or '{other}'. Name the one you mean.",
        "unnamed": "'{words}' could mean '{related}' or someone else. Name the one you mean.",
    },
    "no_antecedent": {
        "plain": "It is unclear who or what '{words}' stands for. Name them here or just before."
    },
    "not_introduced": {
        "surname": "The full name '{related}' only comes later. Give it here: '{fix}'.",
        "abbreviation": "'{words}' is only explained later, as '{related}'. Spell it out here.",
        "definite": "'{words}' sounds familiar, but '{related}' only comes later. "
        "Introduce it first.",
    },
    "wrong_connective": {
        "causal": "'{words}' gives a reason, but this reads like a contrast. Try '{fix}'.",
        "concessive": "'{words}' marks a contrast, but this reads like a reason and its result. "
        "Try '{fix}'.",
    },
    "tense_shift": {
        "present": "'{words}' is in the present, while '{related}' is in the past. Write '{fix}'.",
        "past": "'{words}' is in the past, while '{related}' is in the present. Write '{fix}'.",
    },
    "repetition": {"plain": "This says again what '{related}' says. Delete it."},
    "off_topic": {
        "plain": "This sentence has little to do with the text around it. Delete it, or tie it in."
    },
    "topic_shift": {
        "plain": "A new topic starts here without warning. Add a transition or a heading, "
        "or split the text."
    },
}
