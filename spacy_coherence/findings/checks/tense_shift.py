"""A slip from the past into the present, or back, that the text gives no reason for."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import log

from ...entities.mention import LocalMention
from ...entities.nouns import PEOPLE
from ...entities.traits import sort_and_gender
from ...german.lexicon import TIME_ADVERBS, TIME_NOUNS, WEEKDAYS
from ...german.wordlists import MONTHS, words
from ...score.models.link.cues import YEAR
from ...score.models.utterance import Discourse
from ..analysed import AnalysedText, Place
from ..check import Check, Cues, Example, Fix, Learning, Suspect
from ..injection import Damage, edited
from ..scale import bent
from ..tenses import Verb, finite_verbs
from ..writing import first_word, in_case_of

_NEARBY = 6
_FEWEST_OTHERS = 2
_STATES = words(
    "sein haben werden geben können müssen sollen wollen dürfen mögen gelten gehören liegen "
    "bleiben handeln bestehen befinden scheinen lassen zeigen wissen kennen bedeuten stammen"
)
_SPEECH = words(
    "sagen erklären berichten meinen betonen heißen schreiben teilen nennen glauben denken hoffen"
)
_SEQUELS = words(
    "dann danach dabei darauf daraufhin plötzlich schließlich anschließend sofort endlich da "
    "zuerst zunächst später nachdem als kurz"
)
_SPOKEN = frozenset('"?!')
_AGO = ("vergangen", "letzte", "vorig", "früher", "ursprünglich", "heutig")
_DATES = (
    MONTHS
    | WEEKDAYS
    | words(
        "heute gestern damals einst seit seitdem seither bisher bislang inzwischen mittlerweile "
        "derzeit kürzlich zuletzt zuvor jetzt nun jahren jahrhundert"
    )
)


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    verbs = _main_verbs(text)
    changes = sum(a.tensed.is_past != b.tensed.is_past for a, b in pairwise(verbs))
    for run, before, after in _lone_runs(text, verbs):
        verb, model = run[0], before[0]
        slipped = _slipping_with(text, verb)
        forms = [_other_form(text, one) for one in slipped]
        is_mended = all(forms) and not _has_earlier_time(text, verb)
        tense = "past" if verb.tensed.is_past else "present"
        others = [v.tensed.is_past != verb.tensed.is_past for v in (*before, *after)]
        restless = (changes - 1 - bool(after) + 0.2) / (len(verbs) + 1)
        cues: Cues = {"verbs": log(len(verbs)), f"tense={tense}": 1.0}
        cues |= bent("share", (sum(others) + 0.5) / (len(others) + 1), (0, 0.5, 0.7, 0.85, 0.95))
        cues |= bent("changes", restless, (0, 0.05, 0.15, 0.3, 0.6))
        for name in (*_setting(text, verb, before, after), *_clause(text, verb, model)):
            cues |= {name: 1.0, f"{name} {tense}": 1.0}
        yield Suspect(
            Place.of_word(verb.row, verb.index),
            cues,
            fixes=[Fix(forms[0], also=forms[1:])] if is_mended else [],
            related=Place.of_word(model.row, model.index),
            wording=tense if is_mended else f"{tense} unmended",
            also=[Place.of_word(one.row, one.index) for one in slipped[1:]],
        )


def _main_verbs(text: AnalysedText) -> list[Verb]:
    return [verb for row in text.shared(finite_verbs) for verb in row if verb.is_main]


def _lone_runs(
    text: AnalysedText, verbs: list[Verb]
) -> Iterator[tuple[list[Verb], list[Verb], list[Verb]]]:
    """Verbs of one sentence between those of the other tense, with their neighbours on either
    side, the nearest first. A heading may bring another time."""
    for _, group in groupby(verbs, key=lambda verb: text.sentences[verb.row].section):
        section, end = list(group), 0
        for is_past, members in groupby(section, key=lambda verb: verb.tensed.is_past):
            run = list(members)
            start, end = end, end + len(run)
            is_opening = start == 0 or len(section) - len(run) < _FEWEST_OTHERS
            if is_opening or run[0].row != run[-1].row or run[0].is_compound:
                continue
            before, after = section[max(start - _NEARBY, 0) : start], section[end : end + _NEARBY]
            if not (is_past and _may_look_back(text, before[-1], run[0], after)):
                yield run, before[::-1], after


def _may_look_back(text: AnalysedText, before: Verb, past: Verb, after: Sequence[Verb]) -> bool:
    """A text in the present often does. Only a deed that is told as the next one cannot."""
    sentence = text.sentences[past.row]
    is_next = sentence.lowers[first_word(sentence)] in _SEQUELS and _sort_of(past) == "deed"
    return before.is_compound or not (is_next and after)


def _slipping_with(text: AnalysedText, verb: Verb) -> list[Verb]:
    """It, and the other verbs of its sentence that are in its tense."""
    row = text.shared(finite_verbs)[verb.row]
    others = [v for v in row if v is not verb and v.tensed.is_past == verb.tensed.is_past]
    return [verb, *(v for v in others if v.is_main or not verb.tensed.is_past)]


def _has_earlier_time(text: AnalysedText, verb: Verb) -> bool:
    """A subordinate clause in the past may have slipped too, or may rightly look back."""
    row = text.shared(finite_verbs)[verb.row]
    return verb.tensed.is_past and any(v.tensed.is_past and not v.is_main for v in row)


def _other_form(text: AnalysedText, verb: Verb) -> str:
    """Empty if none is certain. A future has no past."""
    is_future = verb.is_compound and verb.tensed.infinitive == "werden"
    if is_future or not verb.tensed.other:
        return ""
    return in_case_of(text.sentences[verb.row].words[verb.index], verb.tensed.other)


def _setting(
    text: AnalysedText, verb: Verb, before: Sequence[Verb], after: Sequence[Verb]
) -> Iterator[str]:
    """A report changes its tense freely. A chain of deeds does not."""
    paragraph = text.sentences[verb.row].paragraph
    for side, verbs in (("before", before), ("after", after)):
        same = (n for n, v in enumerate(verbs) if v.tensed.is_past == verb.tensed.is_past)
        length = next(same, None)
        yield f"{side}={min(len(verbs), 2)} to the end" if length is None else f"{side}={length}"
        for near in verbs[:1]:
            yield f"{side}={_sort_of(near)}"
            yield f"{side}={min(abs(near.row - verb.row), 2)} apart"
            yield f"{side}=paragraph {text.sentences[near.row].paragraph == paragraph}"
    near_by = [v for v in (*before[:3], *after[:3]) if v.tensed.is_past != verb.tensed.is_past]
    deeds = sum(_sort_of(v) == "deed" for v in near_by)
    yield f"deeds={_sort_of(verb) == 'deed'} among {min(4 * deeds // len(near_by), 3)}"
    yield f"compounds={min(sum(v.is_compound for v in (*before, *after)), 2)}"
    rows = text.sentences[max(verb.row - 2, 0) : verb.row + 3]
    yield f"speech nearby={any(word in _SPOKEN for s in rows for word in s.words)}"
    yield f"report nearby={any(m.get('Mood') == 'Sub' for s in rows for m in s.morphs)}"
    yield f"years nearby={any(YEAR.fullmatch(word) for s in rows for word in s.words)}"


def _sort_of(verb: Verb) -> str:
    if verb.is_compound:
        return "compound"
    infinitive = verb.tensed.infinitive
    return "state" if infinitive in _STATES else "speech" if infinitive in _SPEECH else "deed"


def _clause(text: AnalysedText, verb: Verb, model: Verb) -> Iterator[str]:
    sentence, sort = text.sentences[verb.row], _sort_of(verb)
    first = first_word(sentence)
    yield f"verb={verb.tensed.infinitive}"
    yield f"sort={sort}"
    yield f"opener={sentence.lowers[first]}"
    yield f"opener=a sequel {sentence.lowers[first] in _SEQUELS} {sort == 'deed'}"
    yield f"kind={sentence.kind}"
    yield f"length={min(len(sentence) // 8, 4)}"
    # A time of its own is a reason for another tense.
    lowers = sentence.lowers
    yield f"dated={any(w in _DATES or w.startswith(_AGO) or YEAR.fullmatch(w) for w in lowers)}"
    yield from (f"word={mark}" for mark in ':"!(–' if mark in lowers)
    for index, (word, tag) in enumerate(zip(lowers, sentence.tags, strict=True)):
        if word in TIME_ADVERBS or tag in ("ADV", "KOUS", "PROAV", "PTKNEG", "PDAT"):
            yield f"word={word}"
        elif tag == "NN" and sentence.lemmas[index].lower() in TIME_NOUNS:
            yield "word=a time"
        elif tag in ("CARD", "PTKVZ", "VVPP"):
            yield f"word={tag}"
    for other in text.shared(finite_verbs)[verb.row]:
        if other is not verb:
            yield f"beside={other.tensed.is_past == verb.tensed.is_past} {other.is_main}"
    subject, earlier = _subject(text, verb), _subject(text, model)
    if subject is None:
        yield "subject=none"
        return
    is_person = sort_and_gender(subject, text.pronoun_resolver.describer.nouns)[0] in PEOPLE
    kind = f"{is_person} {subject.kind} {'Plur' in subject.agreement}"
    is_same = subject.key in ("er", "sie") or (earlier is not None and subject.key == earlier.key)
    known = {m.key for u in text.utterances[max(verb.row - 3, 0) : verb.row] for m in u.mentions}
    yield f"subject={subject.key if subject.is_pronoun else kind}"
    yield f"subject=goes on {is_same} {sort == 'deed'}"
    yield f"subject=known {subject.key in known}"


def _subject(text: AnalysedText, verb: Verb) -> LocalMention | None:
    return next((m for m in text.utterances[verb.row].mentions if m.head == verb.subject), None)


# Of the texts in the present. Those in the past can all slip, as that is the commoner fault.
_SHARE_SLIPPING_INTO_THE_PAST = 0.3


def _inject(text: AnalysedText, _: Sequence[Discourse], rng: random.Random) -> Iterator[Damage]:
    """In a run of one tense, a main verb changes, and with it the rest of its sentence."""
    verbs, may_be_present = _main_verbs(text), rng.random() < _SHARE_SLIPPING_INTO_THE_PAST
    for n, verb in enumerate(verbs[1:], 1):
        is_run = len({v.tensed.is_past for v in verbs[max(n - 2, 0) : n + 2]}) == 1
        is_open = verb.tensed.is_past or (may_be_present and _sort_of(verb) == "deed")
        if is_run and is_open and not verb.is_compound and verb.tensed.other:
            edits = [
                (one.index, one.index + 1, form)
                for one in _slipping_with(text, verb)
                if (one.index >= verb.index or not one.is_main) and (form := _other_form(text, one))
            ]
            yield edited(text, Place.of_word(verb.row, verb.index), *edits)


_PRESENT = "'{words}' is in the present, while '{related}' is in the past."
_PAST = "'{words}' is in the past, while '{related}' is in the present."
_GEGENWART = "„{words}“ steht in der Gegenwart, „{related}“ aber in der Vergangenheit."
_VERGANGENHEIT = "„{words}“ steht in der Vergangenheit, „{related}“ aber in der Gegenwart."
_MESSAGES = {
    "en": {
        "present": _PRESENT + " Write '{fix}'.",
        "past": _PAST + " Write '{fix}'.",
        "present unmended": _PRESENT,
        "past unmended": _PAST,
    },
    "de": {
        "present": _GEGENWART + " Schreiben Sie „{fix}“.",
        "past": _VERGANGENHEIT + " Schreiben Sie „{fix}“.",
        "present unmended": _GEGENWART,
        "past unmended": _VERGANGENHEIT,
    },
}

CHECK = Check(
    "tense_shift",
    _MESSAGES,
    _suspects,
    titles={"en": "Change of tense", "de": "Wechsel der Zeitform"},
    example=Example(
        (
            "Lisa kam spät nach Hause. Sie zog die Schuhe aus. Dann [geht] sie in die"
            " Küche. Sie kochte einen Tee. Danach legte sie sich ins Bett."
        ),
        ["ging"],
        "zog",
    ),
    learning=Learning(2, _inject, 0.15, 250, strength=0.05, rate=0.3, ceiling=0.8),
)
