"""A third-person pronoun with no noun to refer to."""

from collections.abc import Iterator

from ...entities import traits
from ...entities.detectors.antecedents import missing_antecedents
from ...entities.mention import LocalMention
from ...entities.merging import Seat
from ...entities.nouns import PEOPLE
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Suspect
from ..judges.account import agreement_at, sort_at
from ..pronouns import mention_of

_CONFIDENCE = 0.6
# Further on, too much has been named to say that a pronoun has nothing to refer to.
_OPENING_SENTENCES = 6


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    reported = set()
    for row, rank in missing_antecedents(text.utterances, text.merged):
        sentence, pronoun = text.sentences[row], text.utterances[row].mentions[rank]
        # A heading may name the subject, and a quotation has a context of its own.
        if row >= _OPENING_SENTENCES or sentence.section:
            return
        genders = traits.agreement_of(sentence, pronoun)
        is_singular = pronoun.kind == "personal" and "Plur" not in genders
        if not is_singular or text.quoted[row][pronoun.head] or genders in reported:
            continue
        if not any(_could_be_meant(text, row, pronoun, noun) for noun in _nouns_up_to(text, row)):
            reported.add(genders)
            yield Suspect(Place.of_word(row, pronoun.head), confidence=_CONFIDENCE)


def _nouns_up_to(text: AnalysedText, row: int) -> Iterator[Seat]:
    return (
        (i, k) for i, u in enumerate(text.utterances[: row + 2]) for k in range(len(u.mentions))
    )


def _could_be_meant(text: AnalysedText, row: int, pronoun: LocalMention, seat: Seat) -> bool:
    """Anything before it that agrees, but for a thing in a side role. After it, a subject that
    is held back for effect: "Als er kam, schlief Paul"."""
    sentence, noun, sort = text.sentences[seat[0]], mention_of(text, seat), sort_at(text, seat)
    genders = traits.agreement_of(text.sentences[row], pronoun)
    if (noun.is_pronoun and not noun.agreement) or not agreement_at(text, seat).possible & genders:
        return False
    if (seat[0], noun.head) < (row, pronoun.head):
        is_aside = sort == "thing" and sentence.tags[sentence.heads[noun.head]] == "APPRART"
        return not is_aside or seat[0] >= row - 1
    is_named = not noun.is_pronoun and (seat[0] == row or sort in (*PEOPLE, "name"))
    return is_named and sentence.deps[noun.head] in ("sb", "pd", "app", "ROOT")


_MESSAGES = {
    "en": {
        "plain": ("It is unclear who or what '{words}' stands for. Name them here or just before."),
    },
    "de": {
        "plain": (
            "Es bleibt unklar, wofür „{words}“ steht. Nennen Sie die Person oder "
            "Sache hier oder kurz davor."
        ),
    },
}

CHECK = Check(
    "no_antecedent",
    _MESSAGES,
    _suspects,
    titles={"en": "Nothing to refer to", "de": "Bezug fehlt"},
    example=Example("[Er] kaufte am Morgen ein Brot. Das Brot war noch warm.", [], None),
)
