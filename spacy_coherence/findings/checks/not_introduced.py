"""A surname, an abbreviation or a definite noun that comes before its introduction, and an
abbreviation that is spelled out twice."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...entities.detectors.abbreviations import Use, find_abbreviations
from ...entities.detectors.introductions import late_full_names, late_indefinites
from ...entities.detectors.openers import connective_of
from ...entities.mention import LocalMention
from ...german.signals import BEFORE_PLAIN_NOUNS, NOT_THIS_ONE, RELATIVE, WELL_KNOWN
from ...text.sentence import Sentence
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Fix, Suspect
from ..pronouns import mention_of, naming_words
from ..writing import joined

# Real texts give few findings, and about half of those are beyond dispute.
_CONFIDENCE = 0.6
# In sentences. Further on, a full name or a long form reminds the reader, and an indefinite noun
# is another thing of the same kind.
_NAME_REACH = 5
_LATE_FORM_REACH = 40
_SECOND_FORM_REACH = 15
_NOUN_REACH = 2
_WELL_KNOWN_REACH = 3
_CITED = re.compile(r"[(\[] \d|et al")


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    yield from _surnames(text)
    yield from _definite_nouns(text)
    for short, uses in find_abbreviations(text.sentences).items():
        if any(use.long_form for use in uses):
            yield from _late_long_form(text, short, uses)
            yield from _second_long_forms(text, short, uses)


def _is_running_text(text: AnalysedText, place: Place) -> bool:
    """In a sentence of the writer's own, and not in brackets, as a citation is."""
    sentence = text.sentences[place.sentence]
    before = sentence.words[: place.start]
    return (
        sentence.kind != "quotation"
        and not text.quoted[place.sentence][place.start]
        and before.count("(") <= before.count(")")
        and sentence.words[-1] in (".", "!", "?", ":", '"')
        and sentence.words[place.end : place.end + 1] != [":"]
        and not {"VERB", "AUX"}.isdisjoint(sentence.pos)
    )


def _is_introduced_elsewhere(text: AnalysedText, full: Place) -> bool:
    """In an earlier sentence, or in a heading, a table or a glossary."""
    phrase = joined(text.words(full))
    # The first word of a long form is often inflected.
    phrase = phrase.partition(" ")[2] if phrase.count(" ") > 1 else phrase
    counts = [utterance.text.count(phrase) for utterance in text.utterances]
    return any(counts[: full.sentence]) or text.source.count(phrase) > sum(counts)


def _surnames(text: AnalysedText) -> Iterator[Suspect]:
    for bare, full in late_full_names([u.mentions for u in text.utterances], text.merged):
        short = Place.of_word(bare[0], mention_of(text, bare).head)
        long = naming_words(text, full)
        if (
            full[0] - bare[0] <= _NAME_REACH
            and mention_of(text, bare).key == mention_of(text, full).names[-1]
            and (given := _first_names(text, long))
            and not any(map(RELATIVE.search, text.sentences[long.sentence].lowers[: long.end]))
            and _stands_alone(text.sentences[short.sentence], short.start)
            and _is_running_text(text, short)
            and not _is_introduced_elsewhere(text, long)
        ):
            # The surname keeps its ending.
            fix = Fix(" ".join([*given, *text.words(short)]))
            yield Suspect(
                short, confidence=_CONFIDENCE, fixes=[fix], related=long, wording="surname"
            )


def _first_names(text: AnalysedText, name: Place) -> list[str]:
    """Of a person, which a known first name or a title shows."""
    nouns, parts = text.pronoun_resolver.describer.nouns, text.words(name)[:-1]
    if not all(part[0].isupper() for part in parts):
        return []
    sorts = [nouns.name(part.lower().partition("-")[0]) for part in parts]
    known = [place for place, sort in enumerate(sorts) if sort in ("woman", "man")]
    if known:
        return parts[known[0] :]
    has_title = any(
        nouns.noun(word)[0] == "person"
        for word in text.sentences[name.sentence].lowers[: name.end][-3:-2]
    )
    return parts[-1:] if has_title and nouns.name(text.words(name)[-1].lower()) != "place" else []


def _stands_alone(sentence: Sentence, index: int) -> bool:
    """Not after a title or an initial, nor as authors are cited: in a list, or before a year."""
    return (
        not any(word[0].isupper() and word[-1] == "." for word in sentence.words[:index][-1:])
        and not any(sentence.deps[i] in ("cj", "cd") for i in (index, *sentence.children[index]))
        and not _CITED.match(" ".join(sentence.words[index + 1 : index + 3]))
    )


def _definite_nouns(text: AnalysedText) -> Iterator[Suspect]:
    """There is no replacement, since it is mostly the order of the sentences that is wrong."""
    for early, late in late_indefinites([u.mentions for u in text.utterances], _NOUN_REACH):
        known, new = mention_of(text, early), mention_of(text, late)
        first, second = text.sentences[early[0]], text.sentences[late[0]]
        place = Place(early[0], known.start, known.head + 1)
        other = Place(late[0], new.start, new.head + 1)
        if (
            first.paragraph == second.paragraph
            and first.children[known.head] == [known.start]
            and _is_plain_argument(first, known)
            and _is_plain_argument(second, new)
            and _is_particular(second, new)
            # What follows from the first sentence is another thing.
            and connective_of(text.utterances[late[0]]) is None
            and all(_is_running_text(text, p) for p in (place, other))
        ):
            yield Suspect(place, confidence=_CONFIDENCE, related=other, wording="definite")


def _is_plain_argument(sentence: Sentence, noun: LocalMention) -> bool:
    """A main clause's subject or object, in the singular, right after its article."""
    return (
        noun.role != "other"
        and noun.head == noun.start + 1
        and "Plur" not in noun.agreement
        and sentence.deps[noun.clause] == "ROOT"
    )


def _is_particular(sentence: Sentence, noun: LocalMention) -> bool:
    """Whether the indefinite noun is one real thing, and not its kind or one that is wished for."""
    verb, morph = noun.clause, sentence.morphs[noun.clause]
    below = [sentence.tags[i] for i in sentence.children[verb] if sentence.deps[i] == "oc"]
    is_event = morph.get("Tense") == "Past" or "VVPP" in below
    is_act = noun.role == "obj" and morph.get("Number") == "Sing"
    return (
        (is_event or is_act)
        and sentence.words[-1] == "."
        and sentence.tags[verb] != "VMFIN"
        and morph.get("Mood") != "Sub"
        and NOT_THIS_ONE.isdisjoint([*sentence.lowers, sentence.lemmas[verb]])
    )


def _late_long_form(text: AnalysedText, short: str, uses: list[Use]) -> Iterator[Suspect]:
    first, full = uses[0], next(use for use in uses if use.long_form)
    distance = full.sentence - first.sentence
    place, long = Place.of_word(first.sentence, first.word), _long_place(full)
    if (
        0 < distance <= (_WELL_KNOWN_REACH if short in WELL_KNOWN else _LATE_FORM_REACH)
        and not _is_explained_otherwise(text.sentences[first.sentence], first.word)
        and _is_running_text(text, place)
        and _is_running_text(text, Place.of_word(full.sentence, min(long.start, full.word)))
        and not _is_introduced_elsewhere(text, long)
    ):
        suspect = Suspect(place, confidence=_CONFIDENCE, related=long, wording="abbreviation")
        if (explanation := _explanation(full)) and _fits(text, long, first):
            # The explanation moves, so that it does not stand twice.
            suspect.fixes = [Fix(joined(text.words(explanation)), also=[short])]
            suspect.also = [explanation]
        yield suspect


def _second_long_forms(text: AnalysedText, short: str, uses: list[Use]) -> Iterator[Suspect]:
    """Only once the abbreviation has stood alone: some writers give both forms each time."""
    explained = [(n, place) for n, use in enumerate(uses) if (place := _explanation(use))]
    for (first, before), (second, again) in pairwise(explained):
        one, other = text.sentences[before.sentence], text.sentences[again.sentence]
        if (
            second > first + 1
            and again.sentence - before.sentence <= _SECOND_FORM_REACH
            # A teaser or an abstract is read alone.
            and (one.paragraph == other.paragraph or one.paragraph > 0)
            and one.section == other.section
            and one.kind == other.kind == "prose"
            and _without_endings(text.words(before)) == _without_endings(text.words(again))
            and all(_is_running_text(text, place) for place in (before, again))
        ):
            fixes = [Fix(short)]
            yield Suspect(
                again, confidence=_CONFIDENCE, fixes=fixes, related=before, wording="twice"
            )


def _without_endings(phrase: list[str]) -> list[str]:
    return [word.lower().rstrip("emnrs") for word in phrase]


def _long_place(use: Use) -> Place:
    return Place(use.sentence, use.long_form.start, use.long_form.stop)


def _explanation(use: Use) -> Place | None:
    """The long form with the abbreviation in brackets after it."""
    is_bracketed = use.long_form and use.long_form.stop + 1 == use.word
    return Place(use.sentence, use.long_form.start, use.word + 2) if is_bracketed else None


def _is_explained_otherwise(sentence: Sentence, index: int) -> bool:
    """By a bracket or an apposition, or as a part of a longer name."""
    after, tags = sentence.words[index + 1 : index + 2], sentence.tags[index + 1 : index + 3]
    return (
        after == ["("]
        or tags[:1] in (["NE"], ["FM"], ["CARD"])
        or (after in ([","], ["–"]) and tags[1:] in (["ART"], ["ADJA"]))
    )


def _fits(text: AnalysedText, long: Place, use: Use) -> bool:
    """Only after the same article, or for a plain noun: any other ending would be a guess."""
    sentence, source = text.sentences[use.sentence], text.sentences[long.sentence]
    if sentence.tags[: use.word][-1:] not in (["ART"], ["APPRART"], ["PPOSAT"]):
        return False
    before = sentence.lowers[use.word - 1]
    is_plain = text.words(long) == [source.lemmas[long.start]] and before in BEFORE_PLAIN_NOUNS
    return is_plain or [before] == source.lowers[: long.start][-1:]


_MESSAGES = {
    "en": {
        "surname": "The full name '{related}' only comes later. Give it here: '{fix}'.",
        "abbreviation": "'{words}' is only explained later, as '{related}'. Spell it out here.",
        "twice": "The abbreviation has just been explained. '{fix}' is enough here.",
        "definite": (
            "'{words}' sounds familiar, but '{related}' only comes later. Introduce it first."
        ),
    },
    "de": {
        "surname": ("Der volle Name „{related}“ folgt erst später. Nennen Sie ihn hier: „{fix}“."),
        "abbreviation": (
            "„{words}“ wird erst später als „{related}“ erklärt. Schreiben Sie die "
            "Abkürzung schon hier aus."
        ),
        "twice": "Die Abkürzung wurde kurz zuvor schon erklärt. Hier genügt „{fix}“.",
        "definite": (
            "„{words}“ klingt schon bekannt, aber „{related}“ folgt erst später. "
            "Führen Sie die Sache oder Person zuerst ein."
        ),
    },
}

CHECK = Check(
    "not_introduced",
    _MESSAGES,
    _suspects,
    titles={"en": "Introduced late or twice", "de": "Spät oder doppelt eingeführt"},
    example=Example(
        (
            "[Brandt] leitete den Verlag seit dem Frühjahr. Der Verlag druckte vor "
            "allem Romane. Otto Brandt stammte aus Bremen."
        ),
        ["Otto Brandt"],
        "Otto Brandt",
    ),
)
