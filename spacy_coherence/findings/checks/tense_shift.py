"""A slip from the past into the present, or back, that the text gives no reason for."""

import random
from collections.abc import Iterator, Sequence

from ...entities.lexicon import MONTHS, TIME_ADVERBS, TIME_NOUNS, WEEKDAYS, words
from ...entities.nouns import PEOPLE
from ...models.link.cues import YEAR
from ...models.utterance import Discourse
from ...text.sentence import Sentence
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Fix, Learning, Suspect
from ..injection import Damage, edited
from ..pronouns import sort_and_gender
from ..scale import bent, flags
from ..tenses import MainVerb, main_verbs, tense_at
from ..writing import first_word, in_case_of

_NEARBY = 6
_STATES = ("sein", "haben", "werden", "geben", "können", "müssen", "sollen", "wollen", "dürfen")
_SPEECH = ("sagen", "erklären", "berichten", "meinen", "betonen", "heißen", "schreiben", "teilen")
_DOERS = ("True", "er", "sie", "ich", "wir")
_AGO = ("vergangen", "letzte", "vorig", "früher", "ursprünglich", "heutig")
_DATES = (
    MONTHS
    | WEEKDAYS
    | words(
        "heute gestern damals einst seit seitdem seither bisher bislang inzwischen "
        "mittlerweile derzeit "
        "kürzlich zuletzt zuvor jetzt nun jahren jahrhundert"
    )
)


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    verbs = text.shared(main_verbs)
    for n, verb in enumerate(verbs):
        before, after = verbs[max(n - _NEARBY, 0) : n][::-1], verbs[n + 1 : n + 1 + _NEARBY]
        model = (before or after or [verb])[0]
        sentence = text.sentences[verb.row]
        if (
            verb.is_compound
            or model.tensed.is_past == verb.tensed.is_past
            # The perfect and the past tell of the same time.
            or (model.is_compound and verb.tensed.is_past)
            or text.sentences[model.row].section != sentence.section
        ):
            continue
        tense = "past" if verb.tensed.is_past else "present"
        # The other verbs of the sentence may have slipped with this one.
        later = [v for v in after if v.row > verb.row or v.tensed.is_past != verb.tensed.is_past]
        others = [v.tensed.is_past != verb.tensed.is_past for v in (*before, *later)]
        share = (sum(others) + 0.5) / (len(others) + 1)
        names = (*_runs(verb, before, later), *_clause(text, verb, model))
        names += tuple(_story(text, verb, before, later))
        yield Suspect(
            Place.of_word(verb.row, verb.index),
            bent(f"{tense} share", share, (0, 0.4, 0.6, 0.8, 0.95))
            | flags(tense, *(f"{tense} {name}" for name in names)),
            fixes=[Fix(in_case_of(sentence.words[verb.index], verb.tensed.other))],
            related=Place.of_word(model.row, model.index),
            wording=tense,
            signs=[("tense", n), ("tense", n + 1 + len(after) - len(later))],
        )


def _runs(verb: MainVerb, before: Sequence[MainVerb], after: Sequence[MainVerb]) -> Iterator[str]:
    def run(verbs: Sequence[MainVerb]) -> str:
        """How long the other tense lasts, and whether the text ends there."""
        same = (n for n, v in enumerate(verbs) if v.tensed.is_past == verb.tensed.is_past)
        length = next(same, None)
        return f"{min(len(verbs), 3)} to the end" if length is None else str(min(length, 3))

    yield f"before {run(before)}"
    yield f"after {run(after)}"
    for name, verbs in (("before", before), ("after", after)):
        for near in verbs[:1]:
            yield f"{name} {near.is_compound} {min(abs(near.row - verb.row), 2)}"
            yield f"{name} {near.tensed.infinitive if near.tensed.infinitive in _STATES else ''}"
    yield f"compound {min(sum(v.is_compound for v in (*before, *after)), 2)}"


def _story(
    text: AnalysedText, verb: MainVerb, before: Sequence[MainVerb], after: Sequence[MainVerb]
) -> Iterator[str]:
    """A report changes its tense freely. A chain of people's deeds does not."""

    def is_deed(one: MainVerb) -> bool:
        is_event = one.tensed.infinitive not in _STATES + _SPEECH and not one.is_compound
        return is_event and _subject(text, one)[1].startswith(_DOERS)

    near = [*before[:3], *after[:3]]
    is_alone = all(v.tensed.is_past != verb.tensed.is_past for v in (*before, *after))
    is_enclosed = bool(before and after) and after[0].tensed.is_past != verb.tensed.is_past
    deeds = min(sum(is_deed(v) for v in near if v.tensed.is_past != verb.tensed.is_past), 3)
    yield f"deed {is_deed(verb)} among {deeds}"
    yield f"deed {is_deed(verb)} alone {is_alone} enclosed {is_enclosed}"
    yield f"speech {verb.tensed.infinitive in _SPEECH}"
    yield f"dated {_is_dated(text.sentences[verb.row])} alone {is_alone}"


def _is_dated(sentence: Sentence) -> bool:
    """Whether it names a time of its own, which is a reason for another tense."""
    return any(w in _DATES or w.startswith(_AGO) or YEAR.fullmatch(w) for w in sentence.lowers)


def _clause(text: AnalysedText, verb: MainVerb, model: MainVerb) -> Iterator[str]:
    sentence = text.sentences[verb.row]
    infinitive = verb.tensed.infinitive
    yield f"verb {infinitive}"
    yield f"state {infinitive in _STATES}"
    yield f"opens with {sentence.lowers[first_word(sentence)]}"
    yield f"paragraph {sentence.paragraph != text.sentences[model.row].paragraph}"
    yield from (f"mark {mark}" for mark in ':"!' if mark in sentence.words)
    yield f"length {min(len(sentence) // 8, 4)}"
    for index, (word, tag) in enumerate(zip(sentence.lowers, sentence.tags, strict=True)):
        if word in TIME_ADVERBS or tag in ("ADV", "KOUS", "PROAV", "PTKVZ") or word == "seit":
            yield f"word {word}"
        elif tag == "NN" and sentence.lemmas[index].lower() in TIME_NOUNS:
            yield f"time {sentence.lemmas[index]}"
        elif tag == "CARD":
            yield f"year {bool(YEAR.fullmatch(word))}"
        elif tag.endswith("FIN") and index != verb.index:
            other = tense_at(sentence, index)
            is_main = sentence.deps[index] in ("ROOT", "cj")
            yield f"beside {other and other.is_past} {is_main}"
    (entity, kind), (other_entity, other_kind) = _subject(text, verb), _subject(text, model)
    yield f"subject {kind}"
    yield f"subject before {other_kind}"
    yield f"same subject {entity is not None and entity == other_entity} {infinitive in _STATES}"
    if entity is not None:
        earlier = text.merged.entities[max(verb.row - 3, 0) : verb.row]
        yield f"known subject {any(entity in row for row in earlier)}"


def _subject(text: AnalysedText, verb: MainVerb) -> tuple[int | None, str]:
    for k, mention in enumerate(text.utterances[verb.row].mentions):
        if mention.head == verb.subject:
            sort = sort_and_gender(text, (verb.row, k))[0]
            kind = f"{sort in PEOPLE} {mention.kind} {'Plur' in mention.agreement}"
            return text.merged.entities[verb.row][k], mention.key if mention.is_pronoun else kind
    return None, "none"


# Of the texts in the present. Those in the past can all slip, as that is the commoner fault.
_SHARE_SLIPPING_INTO_THE_PAST = 0.4


def _inject(text: AnalysedText, _: Sequence[Discourse], rng: random.Random) -> Iterator[Damage]:
    """In a run of one tense, a main verb changes, or with it the rest of its sentence."""
    verbs, may_be_present = text.shared(main_verbs), rng.random() < _SHARE_SLIPPING_INTO_THE_PAST
    for before, verb, after in zip(verbs, verbs[1:], [*verbs[2:], None], strict=False):
        tense, sentence = verb.tensed.is_past, text.sentences[verb.row]
        if verb.is_compound or before.tensed.is_past != tense or not (tense or may_be_present):
            continue
        if after is None or after.tensed.is_past == tense:
            last = len(sentence) if rng.random() < 0.6 else verb.index + 1
            edits = [
                (index, index + 1, in_case_of(sentence.words[index], tensed.other))
                for index in range(verb.index, last)
                if (tensed := tense_at(sentence, index)) and tensed.is_past == tense
            ]
            yield edited(text, Place.of_word(verb.row, verb.index), *edits)


_MESSAGES = {
    "en": {
        "present": (
            "'{words}' is in the present, while '{related}' is in the past. Write '{fix}'."
        ),
        "past": ("'{words}' is in the past, while '{related}' is in the present. Write '{fix}'."),
    },
    "de": {
        "present": (
            "„{words}“ steht in der Gegenwart, „{related}“ aber in der Vergangenheit."
            " Schreiben Sie „{fix}“."
        ),
        "past": (
            "„{words}“ steht in der Vergangenheit, „{related}“ aber in der Gegenwart."
            " Schreiben Sie „{fix}“."
        ),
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
    learning=Learning(1, _inject, 0.35, 250),
)
