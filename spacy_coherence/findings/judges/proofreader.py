"""The pronouns that a language model finds wrong, when it fills their gap."""

from collections.abc import Mapping

from ...entities.nouns import PEOPLE
from ...score.reader.language_model import Gap
from ..analysed import Place
from ..writing import in_case_of
from .account import Account, Meant, Verdict, agreement_at, sort_at

# Word pieces before and after. A relative pronoun's noun is in its own sentence.
_REACH, _RELATIVE_REACH = (56, 20), (32, 14)
# A rival's log-chance less the written form's.
GAP_MARGIN = 5.0
_CONFIDENCE = 0.6


def verdict_on(
    account: Account, plain: Verdict | None, mended: Mapping[Place, str]
) -> Verdict | None:
    """`plain` is that of morphology. The text is read with the `mended` forms in their places."""
    model, pronoun = account.text.language_model, account.pronoun
    if plain or model is None:
        return plain
    own, *others = model.fill(_gap(account, mended), [pronoun.word, *pronoun.rival_forms])
    margin, form = max(zip(others - own, pronoun.rival_forms, strict=True))
    meant = account.meant([gender for gender, forms in pronoun.rivals.items() if form in forms])
    if margin < GAP_MARGIN or not meant or _gives_up_a_person(account, meant[0]):
        return None
    return account.verdict(meant[0], form, _CONFIDENCE)


def _gives_up_a_person(account: Account, meant: Meant) -> bool:
    """A pronoun that fits somebody is never changed to fit a thing."""
    text = account.text
    return sort_at(text, meant.noun) not in PEOPLE and any(
        sort_at(text, seat) in PEOPLE and agreement_at(text, seat).likely & account.pronoun.genders
        for seat, _ in account.candidates
    )


def _gap(account: Account, mended: Mapping[Place, str]) -> Gap:
    """Within the section. A word has at least one piece, so as many words as pieces are enough."""
    sentences, (row, start, end) = account.text.sentences, account.place
    reach = _RELATIVE_REACH if account.pronoun.kind == "relative" else _REACH

    def words(row: int) -> list[str]:
        return [
            in_case_of(word, mended.get(Place.of_word(row, index)) or word)
            for index, word in enumerate(sentences[row].words)
        ]

    before, after = words(row)[:start], words(row)[end:]
    while row and len(before) < reach[0] and sentences[row - 1].section == sentences[row].section:
        row -= 1
        before = words(row) + before
    return Gap(before, after, reach)
