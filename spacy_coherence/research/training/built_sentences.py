"""Sentences whose fields are known by construction, also where a parser goes wrong.

They are put together from sentences whose fields are sure. Their sense does not matter.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ...fields.scheme import is_word, normalised
from ...text.sentence import Field, Sentence

_LONGEST, _LONGEST_PARENTHESIS = 24, 9
_SAYS = (
    "sagte sagt meinte meint erklärte erklärt betonte betont schrieb schreibt berichtete berichtet "
    "rief dachte warnte warnt spricht kritisierte forderte klagte versicherte erläuterte ergänzt"
)
_REPORTING_VERBS = {*_SAYS.split(), "teilte", "teilt", "hieß", "heißt"}
_SAID = (
    "nichts,kein Wort,aber wenig,ihm alles,ihr die Wahrheit,dann etwas,einen Satz,den Plan,"
    "von der Reise,über das Wetter,dem Gast den Weg,noch viel,vor den Folgen,laut,es allen"
)
_ASIDES = "glaube ich,denke ich,finde ich,meine ich,heißt es,hieß es,scheint mir,sagt man"
_JOINERS = "und|und|und|, und|, und|, aber|oder|, oder|, denn|, doch|,|,|;|–"
_AFTERTHOUGHTS = "||||, zum Beispiel|, vor allem|, und zwar|, nämlich|, auch|–"
_DASHES = ("–", "–")
_ENCLOSURES = (_DASHES, _DASHES, ("-", "-"), ("(", ")"), (",", ","))
_FRONTS = ("ADV", "APPR", "APPRART", "PROAV")


class Phrase(NamedTuple):
    words: list[str]
    fields: list[Field]


def _joined(*parts: Phrase | str) -> Phrase:
    words: list[str] = []
    fields: list[Field] = []
    for part in parts:
        more, inner = (part.split(), []) if isinstance(part, str) else part
        fields += [Field(label, a + len(words), b + len(words)) for label, a, b in inner]
        words += more
    return Phrase(words, fields)


def _field(label: str, *parts: Phrase | str) -> Phrase:
    words, inner = _joined(*parts)
    return Phrase(words, [Field(label, 0, len(words)), *inner])


def _cut(source: Phrase | Sentence, start: int, end: int) -> Phrase:
    """A field that reaches beyond the stretch is cut too."""
    kept = (f for f in source.fields if f.start < end and f.end > start)
    fields = [Field(label, max(a, start) - start, min(b, end) - start) for label, a, b in kept]
    return Phrase(source.words[start:end], fields)


def _inserted(host: Phrase, place: int, guest: Phrase) -> Phrase:
    size = len(guest.words)
    fields = [Field(n, a + size * (a >= place), b + size * (b > place)) for n, a, b in host.fields]
    fields += [Field(label, a + place, b + place) for label, a, b in guest.fields]
    return Phrase([*host.words[:place], *guest.words, *host.words[place:]], fields)


def _linking(joiner: str) -> Phrase:
    *marks, last = joiner.split()
    return _joined(*marks, _field("KOORD", last) if is_word(last) else last)


class MainClause:
    """A statement without its full stop. `top` are its outermost fields."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.top = sentence, list[Field]()
        for field in sentence.fields:
            if not self.top or field.start >= self.top[-1].end:
                self.top.append(field)
        self.shape = " ".join(field.label for field in self.top)
        self.whole = _cut(sentence, 0, len(sentence) - 1)
        if sentence.tags[0] not in ("NN", "NE") and sentence.words[0] != "Sie":
            self.whole.words[0] = sentence.lowers[0]

    @property
    def is_usable(self) -> bool:
        *words, stop = self.sentence.words
        is_plain = stop == "." and all(is_word(word) or word == "," for word in words)
        return is_plain and len(words) <= _LONGEST and self.shape.startswith("VF LK")

    @property
    def verb(self) -> str:
        return self.sentence.lowers[self.top[1].start]

    @property
    def opens_with_subject(self) -> bool:
        front, verb = self.top[:2]
        return any(
            self.sentence.deps[child] == "sb" and child < front.end
            for child in self.sentence.children[verb.start]
        )

    def part(self, rank: int) -> Phrase:
        return _cut(self.whole, *self.top[rank][1:])

    def after(self, rank: int) -> Phrase:
        return _cut(self.whole, self.top[rank].end, len(self.whole.words))

    def phrases_in(self, field: Field) -> Iterator[tuple[int, int, int]]:
        """The head, start and end of each phrase in a field that depends on a verb."""
        sentence = self.sentence
        for index in range(field.start, field.end):
            if sentence.tags[sentence.heads[index]][0] == "V" and is_word(sentence.words[index]):
                members = sentence.subtree(index)
                if field.start <= members[0] and members[-1] < field.end:
                    yield index, members[0], members[-1] + 1


def _reports_in(sentence: Sentence) -> Iterator[Phrase]:
    """Such as "teilte die Stadt am Montag mit", between a comma and the full stop."""
    words, end = sentence.words, len(sentence) - 1
    for verb in range(1, end * (words[end] == ".")):
        if words[verb - 1] == "," and words[verb] in _REPORTING_VERBS:
            report = _cut(sentence, verb, end)
            if report.fields[:1] == [Field("LK", 0, 1)] and all(map(is_word, report.words)):
                yield report


class Builder:
    """Each construction takes a main clause, and gives None where that does not suit it."""

    def __init__(self, sentences: Sequence[Sentence], rng: random.Random) -> None:
        self.rng = rng
        self.clauses = [clause for clause in map(MainClause, sentences) if clause.is_usable]
        self.by_verb: defaultdict[str, list[MainClause]] = defaultdict(list)
        self.subordinate: list[Phrase] = []
        self.speakers = [_joined("er"), _joined("sie")]
        self.reports = [report for sentence in sentences for report in _reports_in(sentence)]
        for clause in self.clauses:
            self.by_verb[clause.verb].append(clause)
            tags, front = clause.sentence.tags, clause.top[0]
            for label, start, end in clause.top:
                if label in ("VF", "NF") and tags[start] in ("KOUS", "KOUI"):
                    words, (_, *inner) = _cut(clause.whole, start, end)
                    self.subordinate.append(Phrase(words, inner))
            if clause.opens_with_subject and front.end <= 3 and tags[front.end - 1][0] == "N":
                self.speakers.append(Phrase(clause.part(0).words, []))
        self.short = [c for c in self.clauses if len(c.whole.words) <= _LONGEST_PARENTHESIS]

    def build(self, count: int) -> Iterator[Phrase]:
        constructions: dict[Callable[[MainClause], Phrase | None], float] = {
            self.parenthesis: 1.3,
            self.inserted_report: 1.5,
            self.aside: 2.5,
            self.without_commas: 2,
            self.coordination: 3,
            self.shared_subject: 4,
            self.shared_speaker: 1.5,
            self.shared_verb: 4,
            self.gapping: 2,
            self.extraposition: 12,
            self.report: 1.5,
            self.long_report: 5,
            self.subordination: 2.5,
            self.question: 1,
        }
        for _ in range(count * bool(self.short and self.subordinate)):
            [construct] = self.rng.choices(list(constructions), list(constructions.values()))
            if built := construct(self.rng.choice(self.clauses)):
                words, fields = built if built.words[-1] in ("?", '"') else _joined(built, ".")
                first = words[0] == '"'
                words[first] = words[first][0].upper() + words[first][1:]
                yield Phrase(words, normalised(fields, words))

    def parenthesis(self, clause: MainClause) -> Phrase | None:
        opening, closing = self.rng.choice([_DASHES, *_ENCLOSURES])
        lead = _field("KOORD", "und") if self.rng.random() < 0.15 else ""
        guest = self.rng.choice(self.short).whole
        return self._interrupted(clause, _joined(opening, lead, guest, closing))

    def inserted_report(self, clause: MainClause) -> Phrase | None:
        lead = _field("VF", "so") if self.rng.random() < 0.4 else ""
        mark = self.rng.choice(",,,,–")
        return self._interrupted(clause, _joined(mark, lead, self._reporting(), mark))

    def aside(self, clause: MainClause) -> Phrase | None:
        """A phrase between dashes or commas is no clause, and stays in its field."""
        other = self.rng.choice(self.clauses)
        phrases = [
            p for field in other.top[2:3] for p in other.phrases_in(field) if p[2] - p[1] > 1
        ]
        if not (phrases and clause.shape.startswith("VF LK MF")) or "," in clause.whole.words:
            return None
        words, fields = _cut(other.whole, *self.rng.choice(phrases)[1:])
        places = [start for _, start, _ in clause.phrases_in(clause.top[2])][1:]
        if fields[1:] or not places:
            return None
        opening, closing = self.rng.choice(_ENCLOSURES)
        lead = self.rng.choice(_AFTERTHOUGHTS.split("|")).strip(",–")
        guest = _joined(opening, lead, *words, closing)
        return _inserted(clause.whole, self.rng.choice(places), guest)

    def without_commas(self, clause: MainClause) -> Phrase | None:
        words, fields = clause.whole
        places = [*accumulate((word != "," for word in words), initial=0)]
        if "," not in words or fields == clause.top:
            return None
        moved = [Field(label, places[start], places[end]) for label, start, end in fields]
        return Phrase([word for word in words if word != ","], moved)

    def coordination(self, clause: MainClause) -> Phrase:
        joiner = _linking(self.rng.choice(_JOINERS.split("|")))
        return _joined(clause.whole, joiner, self.rng.choice(self.clauses).whole)

    def shared_subject(self, clause: MainClause) -> Phrase | None:
        others = self.rng.choices(self.clauses, k=self.rng.choice([1, 1, 2]))
        numbers = {c.verb.endswith(("n", "sind")) for c in (clause, *others)}
        if len(numbers) > 1 or not all(other.opens_with_subject for other in others):
            return None
        *middle, last = (other.after(0) for other in others)
        listed = (_joined(",", part) for part in middle)
        return _joined(clause.whole, *listed, _linking("und"), last)

    def shared_speaker(self, clause: MainClause) -> Phrase | None:
        """A verb of saying after a comma is no report if it has no subject of its own."""
        last = self.rng.choice(self.short)
        if not (clause.opens_with_subject and last.opens_with_subject):
            return None
        verb, rest = self.rng.choice(_SAYS.split()), self.rng.choice(_SAID.split(","))
        said = _joined(",", _field("LK", verb), _field("MF", rest))
        return _joined(clause.whole, said, _linking("und"), last.after(0))

    def shared_verb(self, clause: MainClause) -> Phrase | None:
        other = self.rng.choice(self.by_verb[clause.verb])
        if clause.shape != "VF LK MF VC" or not other.shape.startswith(clause.shape):
            return None
        joiner = _linking(self.rng.choice(["und", "und", "und", "oder", ",", ", sondern"]))
        return _joined(clause.whole, joiner, other.after(1)) if other.opens_with_subject else None

    def gapping(self, clause: MainClause) -> Phrase | None:
        other = self.rng.choice(self.by_verb[clause.verb])
        if other is clause or not all(
            c.shape == "VF LK MF" and c.opens_with_subject and "," not in c.whole.words
            for c in (clause, other)
        ):
            return None
        joiner = _linking(self.rng.choice(["und", ","]))
        is_short = len(other.whole.words) <= _LONGEST_PARENTHESIS
        return _joined(clause.whole, joiner, other.part(0), other.part(2)) if is_short else None

    def extraposition(self, clause: MainClause) -> Phrase | None:
        """The last phrase before a right bracket that ends the sentence goes behind it."""
        whole, size = clause.whole, len(clause.whole.words)
        *outer, middle, verbs = whole.fields
        if (middle.label, verbs.label, verbs.end) != ("MF", "VC", size) or middle.end > verbs.start:
            return None
        for head, start, end in clause.phrases_in(middle):
            is_movable = clause.sentence.tags[head] in ("APPR", "APPRART")
            if is_movable and middle.start < start and end == verbs.start:
                lead = self.rng.choice(_AFTERTHOUGHTS.split("|")).split()
                words = [*whole.words[:start], *whole.words[end:], *lead, *whole.words[start:end]]
                behind = start + size - end
                moved = [("MF", middle.start, start), ("VC", start, behind)]
                fields = [Field(n, a, b + len(lead) * (b == size)) for n, a, b in outer]
                fields += map(Field._make, [*moved, ("NF", behind, len(words))])
                return Phrase(words, fields)
        return None

    def report(self, clause: MainClause) -> Phrase:
        said, quote = clause.whole, self.rng.choice(["", '"'])
        if self.rng.random() < 0.5:
            return _joined(quote, _field("VF", said), quote, ",", self._reporting())
        verb, *speaker = self._reporting().words
        lead = _joined(_field("VF", *speaker), _field("LK", verb))
        if self.rng.random() < 0.5:
            return _joined(lead, ",", _field("NF", said))
        words = [said.words[0][0].upper() + said.words[0][1:], *said.words[1:]]
        return _joined(lead, ":", quote, _field("NF", Phrase(words, said.fields)), quote and '. "')

    def long_report(self, clause: MainClause) -> Phrase:
        """All that is reported is the Vorfeld, however many clauses it has."""
        ways = [self.subordination, self.subordination, self.coordination, self.shared_subject]
        said = self.rng.choice(ways)(clause) or clause.whole
        if self.rng.random() < 0.3 and len(said.words) < _LONGEST:
            other = self.rng.choice(self.short)
            joiner = _linking(self.rng.choice([",", ",", ",", ", und", ", aber", "–"]))
            said = _joined(self.subordination(other) or other.whole, joiner, said)
        quote = self.rng.choice(["", "", '"'])
        is_written = self.reports and self.rng.random() < 0.5
        report = self.rng.choice(self.reports) if is_written else self._reporting()
        return _joined(quote, _field("VF", said), quote, ",", report)

    def subordination(self, clause: MainClause) -> Phrase | None:
        other = self.rng.choice(self.subordinate)
        if clause.sentence.tags[0] in _FRONTS and not clause.opens_with_subject:
            if self.rng.random() < 0.5:
                return _joined(_field("VF", other), ",", clause.after(0))
            resumed = _field("VF", self.rng.choice(["dann", "so", "da"]))
            return _joined(_field("LV", other), ",", resumed, clause.after(0))
        if clause.shape not in ("VF LK MF", "VF LK MF VC") or "," in clause.whole.words:
            return None
        more = self.rng.choice(self.subordinate)
        if more.words[0] == other.words[0]:
            other = _joined(other, _linking(self.rng.choice(["und", ", und", ","])), more)
        return _joined(clause.whole, ",", _field("NF", other))

    def question(self, clause: MainClause) -> Phrase | None:
        if not (clause.opens_with_subject and clause.shape.startswith("VF LK MF")):
            return None
        subject, middle = (Phrase(p.words, p.fields[1:]) for p in map(clause.part, (0, 2)))
        if subject.fields:
            return None
        return _joined(clause.part(1), _field("MF", subject, middle), clause.after(2), "?")

    def _reporting(self) -> Phrase:
        if self.rng.random() < 0.3:
            verb, pronoun = self.rng.choice(_ASIDES.split(",")).split()
            return _joined(_field("LK", verb), _field("MF", pronoun))
        speaker = self.rng.choice(self.rng.choice([self.speakers, self.speakers[:2]]))
        return _joined(_field("LK", self.rng.choice(_SAYS.split())), _field("MF", speaker))

    def _interrupted(self, clause: MainClause, guest: Phrase) -> Phrase | None:
        """Between two fields the guest stands beside them, and elsewhere it is inside one."""
        places = [field.start for field in clause.top[1:4]]
        for field in clause.top[2:3]:
            places += [start for _, start, _ in clause.phrases_in(field)]
        words = clause.whole.words
        places = [place for place in places if "," not in words[place - 1 : place + 1]]
        return _inserted(clause.whole, self.rng.choice(places), guest) if places else None
