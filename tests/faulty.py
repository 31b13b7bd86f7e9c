"""Model-written texts with one fault, in brackets, and sound ones that look like them."""

from typing import NamedTuple

from samples import BIOGRAPHY, STRANGER, TEXT


class Example(NamedTuple):
    marked: str
    replacements: list[str]
    related: str | None = None

    @property
    def text(self):
        return self.marked.replace("[", "").replace("]", "")

    @property
    def words(self):
        return self.marked[self.marked.index("[") + 1 : self.marked.index("]")]


EXAMPLES = {
    "wrong_pronoun": Example(
        "Die Richterin fuhr nach Ulm. [Er] hielt dort einen Vortrag.", ["Sie"], "Richterin"
    ),
    "no_antecedent": Example("[Er] kaufte am Morgen ein Brot. Das Brot war noch warm.", []),
    "ambiguous_pronoun": Example(
        "Gestern traf Peter seinen Freund Jonas. [Er] war sehr müde.", ["Peter"], "Peter"
    ),
    "not_introduced": Example(
        "[Brandt] leitete den Verlag seit dem Frühjahr. Der Verlag druckte vor allem Romane. Otto Brandt stammte aus Bremen.",
        ["Otto Brandt"],
        "Otto Brandt",
    ),
    "wrong_connective": Example(
        "Ich bin zur Arbeit gegangen, [weil] ich heute doch eigentlich längst Urlaub habe.",
        ["obwohl"],
    ),
    "tense_shift": Example(
        "Lisa kam spät nach Hause. Sie zog die Schuhe aus. Dann [geht] sie in die Küche. Sie kochte einen Tee. Danach legte sie sich ins Bett.",
        ["ging"],
        "zog",
    ),
    "repetition": Example(f"{TEXT} [{BIOGRAPHY[-1]}]", [""], BIOGRAPHY[-1]),
    "off_topic": Example(" ".join([*BIOGRAPHY[:3], f"[{STRANGER}]", *BIOGRAPHY[3:]]), [""]),
    "topic_shift": Example(
        f"{TEXT} [Ein Dieselmotor saugt reine Luft an.] Der Kolben verdichtet die Luft sehr stark. "
        "Dann spritzt eine Düse den Kraftstoff ein. Der Kraftstoff entzündet sich und treibt den Kolben an.",
        [],
        BIOGRAPHY[-1],
    ),
}

SOUND = [
    "Die Probe fällt am Freitag aus. Der Saal bleibt geschlossen. Bitte übt eure Stimmen zu Hause. Die Noten bekommt ihr morgen.",
    "Die Ware ist verschickt. Sie bekommen sie am Montag.",
    "Der Techniker kommt morgen. Ihre Heizung wird dann geprüft. Ihnen entstehen keine Kosten.",
    "Sie erhalten heute unser Angebot. Es gilt bis Ende Mai.",
    "Die Richterin fuhr nach Ulm. Sie hielt dort einen Vortrag.",
    "Auf der Insel gibt es eine Post. Dort kann man seine Briefe abgeben.",
    "Jeder kennt ihn: den Ärger am Montag. Die Woche beginnt oft mit einem Stau.",
    "Die Pumpe läuft leise. Die Pumpe läuft nicht leise.",
    "Das Zimmer kostet 80 Euro. Das Zimmer kostet 95 Euro.",
    'Lisa kam nach Hause. Sie zog die Schuhe aus. "Ich bin müde", sagte sie. Dann ging sie ins Bett.',
    "Die Burg entstand im Jahr 1250. Ein Brand zerstörte sie 1689. Heute ist sie ein Museum.",
    "Tom saß am Fenster. Er hatte den Brief am Morgen gelesen. Nun wartete er auf eine Antwort.",
]
