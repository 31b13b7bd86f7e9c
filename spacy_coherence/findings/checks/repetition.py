"""A sentence that says again what an earlier one said."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from ...entities.detectors.openers import connective_of
from ...entities.detectors.repetition import Repetition, find_repetitions
from ...entities.mention import ANAPHORS
from ...german.signals import STEP_VERBS
from ...score.models.utterance import Utterance
from ..analysed import AnalysedText
from ..check import Check, Example, Fix, Suspect

_FEWEST_WORDS = 4
# In sentences, for each one that is repeated. Further on, a writer reminds the reader.
_REACH = 12


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    if text.assessment:
        found = text.assessment.evidence.repetitions
    else:
        found = find_repetitions([utterance.text for utterance in text.utterances], text.sentences)
    uses = Counter(row for repetition in found for row in (repetition.sentence, repetition.earlier))
    for passage in _passages(found):
        first, count = passage[0], len(passage)
        gap = first.sentence - first.earlier - count
        is_copy = all(repetition.is_copy for repetition in passage)
        is_refrain = uses[first.sentence] > 1 or uses[first.earlier] > 1
        if (
            gap < _REACH * count
            and text.sentences[first.sentence].section == text.sentences[first.earlier].section
            and any(_is_statement(text, repetition.sentence) for repetition in passage)
            and (gap == 0 or not (is_refrain or _may_be_news(text, first)))
        ):
            can_go = is_copy and _can_go(text, first.sentence, count, gap)
            yield Suspect(
                text.whole(first.sentence, count),
                confidence=0.8 if is_copy else 0.6,
                fixes=[Fix("")] * can_go,
                related=text.whole(first.earlier, count),
                wording="plain" if can_go else "similar",
            )


def _passages(found: list[Repetition]) -> list[list[Repetition]]:
    """Sentences in a row that repeat sentences in a row are one fault."""
    passages: list[list[Repetition]] = []
    for repetition in found:
        last = passages[-1] if passages else []
        if (
            last
            and last[-1][:2] == (repetition.sentence - 1, repetition.earlier - 1)
            and repetition.earlier < last[0].sentence
        ):
            last.append(repetition)
        else:
            passages.append([repetition])
    return passages


def _is_statement(text: AnalysedText, row: int) -> bool:
    """One of the writer's own, and no label, question, exclamation or line of code."""
    sentence = text.sentences[row]
    n_words = len({word for word in sentence.lowers if word[0].isalnum()})
    return (
        sentence.words[-1] in (".", "!")
        and sentence.kind != "quotation"
        and not (sentence.opaque or any(text.quoted[row]))
        and not {"VERB", "AUX"}.isdisjoint(sentence.pos)
        and n_words >= _FEWEST_WORDS
    )


def _may_be_news(text: AnalysedText, repetition: Repetition) -> bool:
    """The same words may be a further step, or be said of someone else."""
    own = text.utterances[repetition.sentence]
    pronouns = [m for m in own.mentions if m.kind in ANAPHORS and m.role != "other"]
    between = text.utterances[repetition.earlier + 1 : repetition.sentence]
    rivals = [m for u in between for m in u.mentions if m.role == "subj" and not m.is_pronoun]
    return not STEP_VERBS.isdisjoint(own.sentence.lowers) or any(
        rival.kind == "name" or rival.agreement & pronoun.agreement
        for pronoun, rival in product(pronouns, rivals)
    )


def _can_go(text: AnalysedText, row: int, count: int, gap: int) -> bool:
    """Not if the next sentence leans on it, nor if it takes a list's mark or a break with it."""
    first, last = text.sentences[row], text.sentences[row + count - 1]
    following = text.utterances[row + count : row + count + 1]
    return (
        first.kind == "prose"
        and first.paragraph == last.paragraph
        and not any(any(text.quoted[r]) for r in range(row, row + count))
        and (gap == 0 or not any(map(_points_back, following)))
    )


def _points_back(utterance: Utterance) -> bool:
    opening = utterance.mentions[:1]
    return (
        connective_of(utterance) is not None
        or utterance.sentence.tags[0] in ("PDS", "PDAT")
        or any(mention.kind in ANAPHORS for mention in opening)
    )


_MESSAGES = {
    "en": {
        "plain": "This says again what '{related}' says. Delete it.",
        "similar": "This says again what '{related}' says. Is it needed in both places?",
    },
    "de": {
        "plain": "Diese Stelle wiederholt „{related}“. Streichen Sie sie.",
        "similar": "Diese Stelle wiederholt „{related}“. Ist beides nötig?",
    },
}

CHECK = Check(
    "repetition",
    _MESSAGES,
    _suspects,
    lang=None,
    titles={"en": "Repetition", "de": "Wiederholung"},
    example=Example(
        "Das Freibad öffnet am ersten Mai. Die Saisonkarte kostet 60 Euro. [Das Freibad öffnet "
        "am ersten Mai.] Kinder zahlen im Freibad die Hälfte.",
        [""],
        "Das Freibad öffnet am ersten Mai.",
    ),
)
