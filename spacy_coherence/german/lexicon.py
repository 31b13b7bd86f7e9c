"""Word lists for mentions and their merging. Stored weights read them, so they never change."""

import re
from functools import lru_cache

from .wordlists import MONTHS, words

PREPOSITION_TAGS = words("APPR APPRART APPO")
# Verbs whose subject "es" refers to nothing.
IMPERSONAL_VERBS = words(
    "regnen schneien hageln donnern blitzen nieseln stürmen dämmern tauen gewittern spuken "
    "geben handeln gehen heißen mangeln hapern bedürfen gelingen kommen"
)
GENDER_OF_TITLE = {"herr": "Masc", "frau": "Fem"}
# First names and titles that say nothing sure about their bearer.
EITHER_GENDER = words("""
    alex andrea ari billie charlie charly chris claude conny dani deniz dominique eike elia gabriele
    gerrit jamie jo jona jule kai kay kim luca luka maxi micha michele mika nicola nicki niki nikita
    noa robin sam sascha sasha simone taylor toni uli ulli professor doktor prof. dr.
""")
NAME_PARTICLES = words("von van de der zu bin al el la le di da dr. prof. st.")
WORKS = words(
    "buch lehrbuch handbuch roman aufsatz artikel essay werk band gedicht drama stück erzählung "
    "novelle film studie schrift titel zeitschrift paper"
)
MEASURE_NOUNS = words("million milliarde prozent dutzend tausend hundert")

WEEKDAYS = words("montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag")
TIME_NOUNS = (
    MONTHS
    | WEEKDAYS
    | words(
        "sekunde minute stunde uhr tag nacht morgen vormittag mittag nachmittag abend woche "
        "wochenende monat quartal jahr vorjahr jahrzehnt jahrhundert jahrtausend frühling frühjahr "
        "sommer herbst winter zeit zeitraum zeitpunkt anfang beginn mitte ende epoche mittelalter "
        "antike weltkrieg saison ostern pfingsten weihnachten zukunft vergangenheit gegenwart "
        "augenblick moment weile alter kindheit jugend"
    )
)
TIME_ADVERBS = words(
    "heute gestern vorgestern morgen übermorgen jetzt nun damals früher später bald danach dann "
    "davor zuvor vorher nachher anschließend zunächst zuerst zuletzt schließlich inzwischen "
    "mittlerweile seitdem seither bisher bislang derzeit zurzeit künftig einst anfangs kürzlich "
    "oft häufig manchmal selten immer nie täglich jährlich abends morgens nachts daraufhin sofort"
)
PLACE_ADVERBS = words(
    "hier dort da daheim draußen drinnen oben unten links rechts vorn vorne hinten überall "
    "nirgends dorthin hierher nördlich südlich östlich westlich weltweit"
)
# Openers that presuppose something said before.
CONNECTIVES = words(
    "aber doch jedoch dennoch trotzdem allerdings dagegen hingegen stattdessen andererseits "
    "deshalb deswegen daher darum also folglich somit dadurch damit demnach denn so außerdem "
    "zudem auch ebenso ebenfalls ferner daneben dazu dabei dafür davon darauf daraus darin "
    "darüber darunter daraufhin danach dann anschließend zuvor davor seitdem seither dort "
    "damals zweitens drittens schließlich sonst und oder zugleich gleichzeitig"
)
NEGATIONS = words(
    "nicht nichts nie niemals niemand niemandem niemanden ohne weder kaum kein keine keinem keinen "
    "keiner keines keins keinesfalls keineswegs keinerlei not no never"
)
# Words that a sentence can gain or lose, and still say the same.
FILLERS = words(
    "also außerdem ausserdem zudem übrigens wirklich tatsächlich ja eben halt nämlich bitte "
    "natürlich leider unbedingt somit jedenfalls gesagt erwähnt"
)

# The speaker and the addressee, by the stems of their pronouns and possessives.
PARTICIPANTS = {
    **dict.fromkeys(("ich", "mich", "mir", "mein"), "ich"),
    **dict.fromkeys(("du", "dich", "dir", "dein"), "du"),
    **dict.fromkeys(("wir", "uns", "unse", "unsr"), "wir"),
    **dict.fromkeys(("euch", "euer", "eure"), "ihr"),
}

# What a third-person form can stand for: a singular of some gender, or a plural.
_FEMININE_OR_PLURAL = frozenset({"Fem", "Plur"})
_MASCULINE_OR_NEUTER = frozenset({"Masc", "Neut"})
AGREEMENT = {
    **dict.fromkeys(("er", "ihn", "der", "den", "dieser", "diesen", "jener"), frozenset({"Masc"})),
    **dict.fromkeys(("ihm", "dem", "diesem", "dessen", "sein"), _MASCULINE_OR_NEUTER),
    **dict.fromkeys(("sie", "die", "diese", "jene", "deren", "ihr"), _FEMININE_OR_PLURAL),
    **dict.fromkeys(("es", "dieses"), frozenset({"Neut"})),
    **dict.fromkeys(("ihnen", "denen"), frozenset({"Plur"})),
}
QUANTIFIERS = {
    **dict.fromkeys(
        words("beide alle viele einige manche wenige andere mehrere meisten"), frozenset({"Plur"})
    ),
    **dict.fromkeys(words("jeder keiner einer mancher jemand niemand wer"), frozenset({"Masc"})),
}

_PERSON = re.compile(
    r"(?:[^ae]r?in|[^sft]er|ister|eter|iter|chter|ist|[^m]ent|ant|eur|or|oge|nde|ete|liche|mann|frau"
    r"|leute|mensch|kind|chef|herr|rat|gast|kunde|kollege|freund|könig|soldat|kandidat|experte|junge"
    r"|mädchen|sohn|vater|mutter|eltern|person)$"
)


@lru_cache(maxsize=1 << 14)
def is_person(key: str) -> bool:
    """Whether the noun ends as words for people do."""
    return _PERSON.search(key) is not None
