"""The English messages."""

# Each factor of the score: its label, and what a high value means.
FACTORS = {
    "order": ("Order", "Each sentence follows from the one before"),
    "belonging": ("Belonging", "The sentences have to do with each other"),
    "unity": ("One topic", "It is one text, not two in a row"),
    "variety": ("No repetition", "Nothing is said twice"),
    "fluency": ("Sentence structure", "The words form German sentences"),
}
VERDICTS = {
    "none": "too short to score",
    "high": "reads as one connected text",
    "middling": "shows little for or against being one connected text",
    "low": "does not read as one connected text",
    "order": "its sentences seem to be out of order",
    "belonging": "its sentences seem to have little to do with each other",
    "unity": "it seems to be two texts in a row",
    "variety": "it repeats its sentences",
}
REASONS = {
    "no_antecedent": "'{}' has no antecedent in the sentences before.",
    "name_not_introduced": "'{}' is used before the full name is given.",
    "repetition": "This sentence repeats an earlier one.",
    "dangling_opener": "'{}' points back to something that the sentence before does not supply.",
    "no_carry_over": "No entity or related word carries over.",
    "reversed": "The two sentences would read better the other way round.",
    "off_topic": "'{}' has little to do with the text around it.",
    "unrelated": "The two sentences seem to be about different things.",
    "misplaced": "This sentence would follow better after '{}'.",
    "poor_continuation": "This sentence does not take up where the one before leaves off.",
}
SUGGESTIONS = {
    "after": "Move '{sentence}' after '{anchor}'.",
    "start": "Move '{sentence}' to the start.",
    "reword": "Open this sentence with '{front}': {sentence}",
}
