"""A third-person pronoun with no noun to refer to."""

from collections.abc import Iterator

from ..analysed import AnalysedText, Place
from ..check import Check, Suspect
from ..messages import messages_of
from ..pronouns import mention_of, weigh_pronouns


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    # Where the chains are the user's, a pronoun that they tie to a noun has one.
    tied = {
        entity
        for utterance, row in zip(text.utterances, text.merged.entities, strict=True)
        for mention, entity in zip(utterance.mentions, row, strict=True)
        if not mention.is_pronoun
    }
    open_seats = set(text.resolution.merged.unresolved)
    for pronoun in text.shared(weigh_pronouns):
        i, k = pronoun.seat
        is_given = pronoun.seat in open_seats and text.merged.entities[i][k] in tied
        # "es" often stands for a whole statement.
        if mention_of(text, pronoun.seat).key != "es" and not (
            is_given or _announces(text, pronoun.place)
        ):
            yield Suspect(pronoun.place, pronoun.cues, signs=pronoun.signs)


def _announces(text: AnalysedText, place: Place) -> bool:
    """As in "Jeder kennt ihn: den Kulturschock"."""
    sentence = text.sentences[place.sentence]
    marks = [
        i for i in range(place.end, len(sentence)) if sentence.words[i] in (":", "–", "-", ",")
    ]
    rest = sentence.tags[marks[0] + 1 :] if marks else []
    return rest[:1] in (["ART"], ["PDAT"]) and not any(tag.endswith("FIN") for tag in rest)


CHECK = Check("no_antecedent", messages_of("no_antecedent"), _suspects)
