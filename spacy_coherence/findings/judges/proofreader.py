"""The pronouns that two readings by a language model find wrong.

The reader screens all pronouns in its one pass, with the word in view. For its suspects, the
untrained model fills the gap. Each alone is often wrong, but seldom in the same place.
"""

from collections.abc import Mapping
from itertools import takewhile

from ...entities.nouns import PEOPLE
from ...score.reader.language_model import Gap, LanguageModel
from ..analysed import Place
from ..pronouns import noun_of
from ..writing import in_case_of
from .account import Account, Meant, Verdict, agreement_at, sort_at

# A margin is a rival's log-chance less the written form's. Each judge must prefer the rival, and
# their margins must add up to more than this. Set on the development half.
JOINT_MARGIN = 5.0
# Under this margin in the gap, even morphology is overruled: its lexicon has a wrong gender.
_VETO = -3.0
_LEAST_CHANCE = 0.2  # of the meant noun
# The chance that the people who fit may have, if the meant noun is a thing, and if it is a person.
_AGAINST_A_THING, _AGAINST_A_PERSON = 0.05, 0.3
# A form this much less likely than the best one is not in question.
_CLEAR_MARGIN = 2.0
# Word pieces before and after. A relative pronoun's noun is in its own sentence.
_REACH, _RELATIVE_REACH = (56, 20), (32, 14)
_CONFIDENCE = 0.8


def verdict_on(
    account: Account, plain: Verdict | None, mended: Mapping[Place, str]
) -> Verdict | None:
    """`plain` is that of morphology. The gap is filled with the `mended` forms in their places."""
    if plain:
        return plain if max(gap_margins(account, mended).values()) > _VETO else None
    for meant in takewhile(lambda meant: meant.chance > _LEAST_CHANCE, account.meant):
        if not _fits_somebody(account, meant) and (forms := _agreed(account, meant, mended)):
            return account.verdict(meant, forms, _CONFIDENCE)
    return None


def _agreed(account: Account, meant: Meant, mended: Mapping[Place, str]) -> list[str]:
    """The forms for this noun that are in question, if both judges allow the best one."""
    read = reader_margins(account)
    forms = sorted(read.keys() & account.pronoun.forms_for(meant.genders))
    if all(read[form] <= 0 for form in forms):
        return []
    filled = gap_margins(account, mended)
    joint = {form: read[form] + filled[form] for form in forms}
    best = max(forms, key=joint.__getitem__)
    if min(read[best], filled[best]) <= 0 or joint[best] <= JOINT_MARGIN:
        return []
    return [form for form in forms if joint[form] > joint[best] - _CLEAR_MARGIN]


def reader_margins(account: Account) -> dict[str, float]:
    """Empty for a pronoun in the middle of a very long sentence, which the reader skips."""
    pronoun = account.pronoun
    chances = account.text.proofreading.forms.get((account.row, pronoun.position), {})
    return {f: chances[f] - chances[pronoun.word] for f in pronoun.rival_forms if f in chances}


def gap_margins(account: Account, mended: Mapping[Place, str]) -> dict[str, float]:
    reader, pronoun = account.text.proofreader, account.pronoun
    assert reader
    model = LanguageModel(reader.name, reader.revision)
    own, *others = model.fill(_gap(account, mended), [pronoun.word, *pronoun.rival_forms]).tolist()
    return {form: other - own for form, other in zip(pronoun.rival_forms, others, strict=True)}


def _fits_somebody(account: Account, meant: Meant) -> bool:
    """Both judges go by the pronouns around it, so they may take the right one for the odd one."""
    text, pronoun = account.text, account.pronoun
    if pronoun.kind not in ("personal", "possessive"):
        return False
    is_person = sort_at(text, meant.noun) in PEOPLE
    if is_person and any(
        sort_at(text, seat) in PEOPLE and agreement_at(text, seat).likely <= pronoun.genders
        for seat in account.agreeing(reach=1)
    ):
        return True
    chance = sum(
        chance
        for seat, chance in account.candidates
        if sort_at(text, noun_of(text, seat) or seat) in PEOPLE
        and agreement_at(text, seat).likely & pronoun.genders
    )
    return chance > (_AGAINST_A_PERSON if is_person else _AGAINST_A_THING)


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
