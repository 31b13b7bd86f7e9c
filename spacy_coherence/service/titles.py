"""A few words for each kind of finding, by language."""

_GENERAL = {"de": "Textzusammenhang", "en": "Coherence"}
_TITLES = {
    "wrong_pronoun": {"de": "Falsches Pronomen", "en": "Wrong pronoun"},
    "ambiguous_pronoun": {"de": "Mehrdeutiges Pronomen", "en": "Ambiguous pronoun"},
    "no_antecedent": {"de": "Bezug fehlt", "en": "Nothing to refer to"},
    "not_introduced": {"de": "Nicht eingeführt", "en": "Not introduced"},
    "wrong_connective": {"de": "Unpassende Verknüpfung", "en": "Wrong connective"},
    "tense_shift": {"de": "Wechsel der Zeitform", "en": "Change of tense"},
    "topic_shift": {"de": "Themensprung", "en": "Change of topic"},
    "off_topic": {"de": "Fremder Satz", "en": "Stray sentence"},
    "repetition": {"de": "Wiederholung", "en": "Repetition"},
}


def title(code: str | None, language: str) -> str:
    """A check without a title of its own gets the one for them all."""
    return _TITLES.get(code or "", _GENERAL)[language]
