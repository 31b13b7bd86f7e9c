"""The English messages."""

# Each factor of the score: its label, and what a high value means.
FACTORS = {
    "order": ("Order", "Each sentence follows from the one before"),
    "belonging": ("Belonging", "The sentences have to do with each other"),
    "unity": ("One topic", "It is one text, not two in a row"),
    "variety": ("No repetition", "Nothing is said twice"),
    "fluency": ("Sentence structure", "The words form German sentences"),
    "arrangement": ("Paragraph order", "The paragraphs stand in an order that makes sense"),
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
    "fluency": "its words do not seem to form sentences",
    "arrangement": "its paragraphs seem to be out of order",
    "leaning": "it leans on something that it does not say",
    "cut_off": "it breaks off in mid-sentence",
    "stray": "one sentence does not fit the rest",
    "wrong_language": "not judged, as it seems to be in another language",
    "also": "{}; to check: {}",
}
REASONS = {
    "no_antecedent": "No noun in the sentences before fits '{}'. Name whom or what you mean.",
    "name_not_introduced": "'{}' is used before the full name is given. Give it here.",
    "repetition": "This sentence repeats an earlier one. Delete one of them.",
    "off_topic": "'{}' has less in common with the text than any other sentence. If it belongs "
    "here, say how.",
    "poor_continuation": "The step to this sentence is rated low. Read the two together, and add "
    "a transition if a reader could miss how they connect.",
}
SUGGESTIONS = {
    "after": "Move '{sentence}' after '{anchor}'.",
    "before": "Move '{sentence}' before '{anchor}'.",
    "start": "Move '{sentence}' to the start.",
    "reword": "Open this sentence with '{front}': {sentence}",
}
WARNINGS = {
    "untrained": "This pipeline has no coherence weights. Train some with `spacy-coherence train`, "
    "and load the folder that it writes.",
    "untidy_text": "Hard wraps, markup, unusual spaces, decomposed letters or gender marks may "
    "have misled the parser. spacy_coherence.load() tidies them first.",
    "skipped_text": "This part was not scored: it runs on for more than {sentence} characters "
    "without a full stop, or {word} without a space.",
    "low_coverage": "{share:.0%} of the text's words were left out of the score. Only sentences "
    "are scored: no headings, code, tables, other languages, or list items without final "
    "punctuation.",
    "unclosed": "{share:.0%} of the text's words were left out of the score: a code fence, listing "
    "or comment is never closed. Close it, or remove it.",
    "not_de": "Most of the text does not look like German prose, and is not judged.",
    "not_en": "Most of the text does not look like English prose, and is not judged.",
    "foreign_part": "These sentences are in another language, and were left out.",
    "damaged_characters": "Letters were garbled, such as {letters!r}, and their words are not "
    "recognised. Read the text in its own encoding; if its file mixes two, save all as UTF-8.",
    "all_capitals": "The text is in capitals, which hide its nouns. Restore normal case.",
    "no_capitals": "The text lacks the capitals that mark its nouns. Restore normal case.",
    "unknown_directive": "'{word}' means nothing in this comment. Write 'spacy-coherence: off' or "
    "'spacy-coherence: on', alone or with some of these codes: {codes}.",
}
NOTES = {"footnote": "Footnote", "endnote": "Endnote", "text box": "Text box"}
# What a reader could not read.
UNREAD = {
    "pages": "These pages have no text and were not read: {}. If they are scans, run OCR on them.",
    "box": "The text box {} is not scored. The commands `check` and `report` check it by itself.",
    "part": "This part was not read: {}.",
    "markup": "The text is written in {}, whose markup is taken for prose. Convert it to Markdown.",
    "include": "The included file '{}' was not read. Run `check` on the main file.",
    "missing": "The included file '{}' was not found in the main file's folder. Check its name.",
    "outside": "The included file '{}' lies outside the main file's folder, and was not read.",
    "cycle": "The file '{}' includes itself, and was read only once. Remove this command.",
    "unreadable": "An included file was not read: {}.",
    "open": "This '{}' is never closed, so markup may be taken for prose. Close it, or remove it.",
}
