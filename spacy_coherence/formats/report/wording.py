"""The words of the pages, in each language of the messages."""

from typing import Any

from ...pipeline.results.coherence import Coherence
from ..record import Record

# English, then German. What is counted has a form for one and a form for more.
_WORDS: dict[str, tuple[Any, Any]] = {
    "coherence": ("Coherence", "Kohärenz"),
    "report": ("Coherence report", "Bericht zur Kohärenz"),
    "all_texts": ("All texts", "Alle Texte"),
    "no_score": (
        "There is no score. It takes two sentences and trained weights.",
        "Es gibt keine Bewertung. Sie braucht zwei Sätze und trainierte Gewichte.",
    ),
    "caution": ("Read the warning before you trust this score.", "Beachten Sie dazu die Warnung."),
    "n_texts": (("{} text", "{} texts"), ("{} Text", "{} Texte")),
    "n_sentences": (("{} sentence", "{} sentences"), ("{} Satz", "{} Sätze")),
    "n_findings": (("{} finding", "{} findings"), ("{} Befund", "{} Befunde")),
    "n_suggestions": (("{} suggestion", "{} suggestions"), ("{} Vorschlag", "{} Vorschläge")),
    "n_weak": (
        ("{} weak link", "{} weak links"),
        ("{} schwacher Übergang", "{} schwache Übergänge"),
    ),
    "of_words": ("with {}% of the words", "mit {} % der Wörter"),
    "as_a_whole": (
        "and no single place to blame: the fault lies in the text as a whole.",
        "und keine einzelne schwache Stelle: Es liegt am Text als Ganzem.",
    ),
    "before_sentence": ("before sentence", "vor Satz"),
    "in_sentence": ("in sentence", "in Satz"),
    "real": ("real texts", "echte Texte"),
    "shuffled": ("shuffled", "gemischt"),
    "unrelated": ("unrelated sentences", "fremde Sätze"),
    "half_between": ("half score between {} and {}", "die Hälfte liegt zwischen {} und {}"),
    "scale": (
        "Line: this text. Box: the middle 50%. Whiskers: 80%.",
        "Strich: dieser Text. Kasten: die mittleren 50 %. Linie: 80 %.",
    ),
    "warning": ("Warning", "Warnung"),
    "no_suggestions": ("There are no suggestions.", "Es gibt keine Vorschläge."),
    "text": ("Text", "Text"),
    "show_fields": ("Show fields", "Felder zeigen"),
    "second_look": ("Worth a second look", "Einen zweiten Blick wert"),
    "weak_link": ("weak link", "schwacher Übergang"),
    "suggestion": ("Suggestion", "Vorschlag"),
    "also_here": ("Also here:", "Auch hier:"),
    "goal": ("(1 means: {})", "(1 heißt: {})"),
    "delete": ("delete it", "streichen"),
    "replacement": ("Replacement", "Ersatz"),
    "quoted": ('"{}"', "„{}“"),
    "no_sentence": ("The text has no sentence.", "Der Text hat keinen Satz."),
    "links": (
        "Each bar rates the link from one sentence to the next; below {} it is weak. "
        "Beside it stands what both sentences mention.",
        "Jeder Balken bewertet den Übergang von einem Satz zum nächsten; unter {} ist er schwach. "
        "Daneben steht, was beide Sätze erwähnen.",
    ),
    "fields": (
        "The fields of a German clause: VF before the finite verb, LK that verb or the "
        "conjunction, MF the middle, VC the verbs at the end, NF after them, LV a phrase set off "
        "in front, KOORD a joining word.",
        "Die Felder des Satzes: VF Vorfeld, LK linke Klammer, MF Mittelfeld, VC Verben am Ende, "
        "NF Nachfeld, LV Linksversetzung, KOORD Bindewort.",
    ),
    "grid": ("Entity grid", "Erwähnungen"),
    "grid_key": (
        "A row is a sentence, and a column a person or thing. A filled cell is a mention:",
        "Eine Zeile ist ein Satz, eine Spalte eine Person oder Sache. Eine gefüllte Zelle ist eine "
        "Erwähnung:",
    ),
    "representation": ("What the cells show", "Was die Zellen zeigen"),
    "columns": (
        "{} of {} entities: those in the most sentences. Point at one to see its mentions.",
        "{} von {} Spalten: was in den meisten Sätzen vorkommt. Zeigen Sie auf eine, um die "
        "Erwähnungen zu sehen.",
    ),
    "no_entity": ("The text mentions no entity.", "Der Text erwähnt keine Person oder Sache."),
    "score": ("Score", "Bewertung"),
    "words": ("Words", "Wörter"),
    "findings": ("Findings", "Befunde"),
    "overview": (
        "The score runs from 0 to 1, and says how much a text reads as one connected whole. "
        "It is no grade. Choose a column's head to sort by it, and a name to see that text.",
        "Die Bewertung reicht von 0 bis 1 und sagt, wie sehr sich ein Text als ein Ganzes liest. "
        "Sie ist keine Note. Ein Spaltenkopf sortiert die Liste, ein Name öffnet den Text.",
    ),
}
# Why a file has no page, by the code of its refusal. The English is the reader's own.
_GERMAN_REFUSALS = {
    "archive": "Das ist ein Archiv. Entpacken Sie es zuerst.",
    "binary": "Die Datei enthält keinen lesbaren Text. Speichern Sie sie als .docx.",
    "damaged": "Die Datei ist beschädigt oder nicht das, was ihr Name sagt.",
    "encrypted": "Die Datei hat ein Passwort. Speichern Sie sie ohne.",
    "missing_extra": "Für dieses Format fehlt das Extra „formats“.",
    "no_text": "Die Datei enthält keinen Text.",
    "old_format": "Dieses Format wird nicht gelesen. Speichern Sie die Datei als .docx.",
    "scanned": "Die Seiten sind Bilder ohne Text. Lassen Sie eine Texterkennung (OCR) laufen.",
    "too_long": "Der Text ist zu lang. Teilen Sie ihn auf.",
}
ADVICE = {
    "opening": (
        "Try opening the paragraph with what leads to it from the one before.",
        "Beginnen Sie den Absatz vielleicht mit dem, was vom vorigen zu ihm führt.",
    ),
    "taking_up": (
        "Would a reader see how this follows? Try taking up a word of the sentence before.",
        "Ist klar, wie das anschließt? Greifen Sie vielleicht ein Wort des vorigen Satzes auf.",
    ),
    "connective": (
        "Both sentences speak of “{}”. Try a word that says how they relate, such as “deshalb” or "
        "“dagegen”.",
        "In beiden Sätzen geht es um „{}“. Vielleicht hilft ein Wort, das sie verknüpft, etwa "
        "„deshalb“ oder „dagegen“.",
    ),
    "misplaced": (
        "This paragraph may be out of place. Try it beside one on the same subject.",
        "Vielleicht steht dieser Absatz besser neben einem mit demselben Thema.",
    ),
    "split": (
        "This paragraph is long. A new one could begin with this sentence.",
        "Dieser Absatz ist lang. Mit diesem Satz könnte ein neuer beginnen.",
    ),
}
REPRESENTATIONS = {
    "default": ("Mentions only", "Nur Erwähnungen"),
    "order 1/2+": ("First or later", "Zuerst oder später"),
    "order 1/2/3+": ("First, second or later", "Erste, zweite oder spätere Stelle"),
    "subj/obj": ("Subject or object", "Subjekt oder Objekt"),
    "cases": ("Case", "Kasus"),
    "vf": ("Before the verb, without preposition", "Vorfeld, ohne Präposition"),
    "vfpp": ("Before the verb", "Vorfeld"),
    "topf/pp": ("Field and preposition", "Feld und Präposition"),
    "topf": ("Field", "Feld"),
    "subj/obj×vf": ("Role, and before the verb", "Rolle und Vorfeld"),
    "topic": ("Topic", "Thema"),
    "topic+pron": ("Topic, with pronouns", "Thema, mit Pronomen"),
}
SYMBOLS = {
    "X": ("of any kind", "jeder Art"),
    "1": ("first in its clause", "an erster Stelle"),
    "2": ("second", "an zweiter Stelle"),
    "2+": ("later", "später"),
    "3+": ("later", "später"),
    "subj": ("as subject", "als Subjekt"),
    "obj": ("as object", "als Objekt"),
    "nom": ("nominative", "im Nominativ"),
    "acc": ("accusative", "im Akkusativ"),
    "dat": ("dative", "im Dativ"),
    "gen": ("genitive", "im Genitiv"),
    "VF": ("before the finite verb (Vorfeld)", "vor dem gebeugten Verb (Vorfeld)"),
    "MF": ("in the middle of the clause (Mittelfeld)", "in der Satzmitte (Mittelfeld)"),
    "NF": ("after the last verb (Nachfeld)", "hinter dem letzten Verb (Nachfeld)"),
    "PP": ("after a preposition", "nach einer Präposition"),
    "TOPIC": ("where a clause has its topic", "wo der Satz sein Thema nennt"),
    "NONTOPIC": ("elsewhere in the middle", "sonst in der Satzmitte"),
    "other": ("otherwise", "anders"),
}


def language_of(result: Coherence) -> str:
    return result._record["messages"]


def words_in(language: str, table: dict[str, Any] = _WORDS) -> dict[str, Any]:
    return {key: forms[language == "de"] for key, forms in table.items()}


def refusal_of(record: Record, language: str) -> str:
    german = _GERMAN_REFUSALS.get(record.error_code or "") if language == "de" else None
    return german or f"{record.error}."


def decimal(number: float, language: str) -> str:
    return f"{number:.2f}".replace(".", "," if language == "de" else ".")
