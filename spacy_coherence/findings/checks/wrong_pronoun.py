"""A pronoun whose gender or number is not that of the noun that was meant."""

import random
from collections.abc import Iterator, Sequence
from functools import partial

from ...score.models.utterance import Discourse
from ...support.weights import State
from ..agreement.antecedents import Antecedent, Antecedents
from ..agreement.checked import checked_pronouns, refers
from ..agreement.forms import Pronoun
from ..agreement.judgement import Doubt, Judge, doubts
from ..analysed import AnalysedText, Place
from ..check import MIN_CONFIDENCE, Check, Example, Fix, OwnModel, Suspect, Suspects
from ..injection import Damage, edited
from ..pronouns import noun_of
from ..writing import in_case_of

_FOLLOWED_SENTENCES = 2
_TITLES = ("dr.", "prof.")


def _build(state: State) -> Suspects:
    return partial(_suspects, Judge.from_state(state))


def _suspects(judge: Judge, text: AnalysedText) -> Iterator[Suspect]:
    explained: set[Place] = set()
    antecedents = Antecedents(text, judge.forms)
    for doubt in doubts(antecedents, judge):
        confidence = judge.limits["ceiling"] * sum(doubt.chances)
        if confidence < judge.limits["floor"] or doubt.place in explained:
            continue
        best = doubt.rivals[0]
        followers = list(_followers(antecedents, doubt))
        also = [Place.of_word(row, pronoun.position) for row, pronoun in followers]
        if confidence >= MIN_CONFIDENCE:
            explained.update(also)
        related = best.meant and _named(text, best.meant)
        forms = [best.form, *(pronoun.form_for(best.gender) for _, pronoun in followers)]
        fixes = []
        if related and all(forms) and doubt.is_sure:
            first, *others = (
                in_case_of(text.words(place)[0], form or "")
                for place, form in zip((doubt.place, *also), forms, strict=True)
            )
            fixes = [Fix(first, also=others)]
        hint = in_case_of(text.words(doubt.place)[0], best.form)
        wording = "plain" if fixes else "unsure" if related else "alone"
        yield Suspect(doubt.place, {}, confidence, fixes, related, wording, also=also, hint=hint)


def _followers(antecedents: Antecedents, doubt: Doubt) -> Iterator[tuple[int, Pronoun]]:
    """The later pronouns that only repeat the fault, up to a noun that they could refer to."""
    text, first, wanted = antecedents.text, doubt.pronoun, doubt.rivals[0].gender
    if first.kind == "relative" or first.word == "es":
        return
    row = last = doubt.row
    while row < len(text.sentences) and row <= last + _FOLLOWED_SENTENCES:
        if text.sentences[row].paragraph != text.sentences[doubt.row].paragraph:
            return
        start = first.position if row == doubt.row else -1
        nouns = [a for a in antecedents[row] if a.is_noun and a.position > start]
        rivals = [a.position for a in nouns if a.fit(first.genders) != "no" and _may_rival(text, a)]
        for pronoun in text.shared(checked_pronouns)[row]:
            if (
                start < pronoun.position < min(rivals, default=len(text.sentences[row]))
                and pronoun.kind in ("personal", "possessive")
                and pronoun.word != "es"
                and pronoun.genders & first.genders
                and wanted not in pronoun.genders
            ):
                last = row
                yield row, pronoun
        if rivals:
            return
        row += 1


def _may_rival(text: AnalysedText, noun: Antecedent) -> bool:
    """A thing that is only mentioned in passing does not take the next pronoun away."""
    return noun.sort != "thing" or text.sentences[noun.row].deps[noun.position] in (
        "sb",
        "oa",
        "pd",
    )


def _named(text: AnalysedText, meant: Antecedent) -> Place:
    """The noun behind a pronoun, and a name with all its parts and its title."""
    row, start = meant.row, meant.position
    for rank, mention in enumerate(() if meant.is_noun else text.utterances[row].mentions):
        if mention.head == meant.position and (seat := noun_of(text, (meant.row, rank))):
            row, start = seat[0], text.utterances[seat[0]].mentions[seat[1]].head
    sentence, end = text.sentences[row], start + 1

    def is_part(index: int) -> bool:
        return sentence.deps[index] in ("pnc", "nk") and (
            sentence.tags[index] == "NE" or sentence.lowers[index] in _TITLES
        )

    while start and sentence.tags[start] == "NE" and is_part(start - 1):
        start -= 1
    while end < len(sentence) and is_part(end):
        end += 1
    return Place(row, start, end)


def _inject(text: AnalysedText, _: Sequence[Discourse], rng: random.Random) -> Iterator[Damage]:
    for row, pronouns in enumerate(text.shared(checked_pronouns)):
        for pronoun in pronouns:
            if refers(text, row, pronoun):
                place = Place.of_word(row, pronoun.position)
                new = in_case_of(text.words(place)[0], rng.choice(pronoun.rivals))
                yield edited(text, place, (place.start, place.end, new))


_MESSAGES = {
    "en": {
        "plain": "'{words}' does not fit '{related}'. If you mean that, write '{fix}'.",
        "unsure": "Does '{words}' refer to '{related}'? Then it should be '{hint}'.",
        "alone": "'{words}' fits no noun nearby in gender and number. What does it refer to?",
    },
    "de": {
        "plain": "„{words}“ passt nicht zu „{related}“. Wenn das gemeint ist, schreiben Sie "
        "„{fix}“.",
        "unsure": "Bezieht sich „{words}“ auf „{related}“? Dann müsste es „{hint}“ heißen.",
        "alone": "„{words}“ passt in Geschlecht und Zahl zu keinem Wort davor. Was ist gemeint?",
    },
}

CHECK = Check(
    "wrong_pronoun",
    _MESSAGES,
    OwnModel(2, _build, _inject),
    titles={"en": "Wrong pronoun", "de": "Falsches Pronomen"},
    example=Example(
        "Die Richterin fuhr nach Ulm. [Er] hielt dort einen Vortrag.", ["Sie"], "Richterin"
    ),
)
