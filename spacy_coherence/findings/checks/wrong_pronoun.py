"""A pronoun whose gender or number is not that of the noun that was meant."""

from collections.abc import Iterator, Mapping, Sequence

from ...entities.merging import Seat
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Fix, Suspect
from ..judges import morphology, proofreader
from ..judges.account import Account, Verdict, accounts_of, agreement_at
from ..pronouns import mention_of, naming_words
from ..writing import in_case_of

# Of all that a later pronoun could take up as it is written, the share of the wrong ones.
_SHARE_OF_A_FOLLOWER = 0.6


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    accounts = accounts_of(text)
    wrong: set[Seat] = set()
    mended: dict[Place, str] = {}
    for number, account in enumerate(accounts):
        if account.place in mended:
            continue
        verdict = morphology.verdict_on(account, wrong)
        if text.proofreader:
            verdict = proofreader.verdict_on(account, verdict, mended)
        if verdict and not account.has_other_gender(verdict.meant):
            forms = {account: verdict.form} | _followers(accounts[number:], verdict)
            wrong.update(other.seat for other in forms if other.seat)
            mended |= {other.place: form for other, form in forms.items()}
            yield _suspect(text, verdict, forms)


def _followers(accounts: Sequence[Account], verdict: Verdict) -> dict[Account, str]:
    """The later pronouns that only take up the first one, each with the form that it needs."""
    first, *later = accounts
    wrong, last, forms = {first.seat}, first.row, {}
    for account in later if first.weighing else ():
        if account.row > last + 2:
            break
        options = account.pronoun.forms_for(verdict.meant.genders)
        if account.pronoun.word == "es" or len(options) != 1:
            continue
        share = account.share_of({*wrong, verdict.meant.noun})
        if share > _SHARE_OF_A_FOLLOWER and not _has_own_noun(account, first):
            wrong.add(account.seat)
            last, forms[account] = account.row, min(options)
    return forms


def _has_own_noun(account: Account, first: Account) -> bool:
    """Whether a subject or an object that agrees with it has come since the first pronoun."""
    assert first.seat
    text = account.text
    return any(
        not mention_of(text, seat).is_pronoun
        and mention_of(text, seat).role != "other"
        and agreement_at(text, seat).possible & account.pronoun.genders
        for seat, _ in account.candidates
        if seat > first.seat
    )


def _suspect(text: AnalysedText, verdict: Verdict, forms: Mapping[Account, str]) -> Suspect:
    place, *also = (account.place for account in forms)
    suspect = Suspect(place, confidence=verdict.confidence, wording="no form", also=also)
    suspect.related = naming_words(text, verdict.meant.noun)
    if verdict.form:
        first, *others = (in_case_of(text.words(a.place)[0], form) for a, form in forms.items())
        suspect.hint, suspect.wording = first, "plain" if verdict.is_sure else "unsure"
        suspect.fixes = [Fix(first, also=others)] if verdict.is_sure else []
    return suspect


_MESSAGES = {
    "en": {
        "plain": "'{words}' does not fit '{related}'. If you mean that, write '{fix}'.",
        "unsure": "Does '{words}' refer to '{related}'? Then it should be '{hint}'.",
        "no form": "'{words}' does not fit '{related}' in gender or number.",
    },
    "de": {
        "plain": "„{words}“ passt nicht zu „{related}“. Wenn das gemeint ist, schreiben Sie "
        "„{fix}“.",
        "unsure": "Bezieht sich „{words}“ auf „{related}“? Dann müsste es „{hint}“ heißen.",
        "no form": "„{words}“ passt in Geschlecht oder Zahl nicht zu „{related}“.",
    },
}

CHECK = Check(
    "wrong_pronoun",
    _MESSAGES,
    _suspects,
    titles={"en": "Wrong pronoun", "de": "Falsches Pronomen"},
    example=Example(
        "Die Richterin fuhr nach Ulm. [Er] hielt dort einen Vortrag.", ["Sie"], "Richterin"
    ),
)
