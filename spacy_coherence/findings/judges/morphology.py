"""The pronouns that are plainly wrong: nothing that a reader would think of agrees with them."""

from collections.abc import Collection

from ...entities.agreement import agreement
from ...entities.detection import mention_at
from ...entities.merging import Seat
from ...entities.nouns import PEOPLE
from ..pronouns import mention_of
from .account import Account, Meant, Verdict, agreement_at, sort_at

# The meant noun's least chance, and how many times that of the written form it must be.
_LEAST_CHANCE, _LEAD = 0.5, 10
# In sentences: a reader remembers people for longer than subjects, and those longer than the rest.
_PEOPLE_REACH, _SUBJECT_REACH = 12, 2
_MAY_BE_PEOPLE = (*PEOPLE, "name", "personal", "possessive")
_CONFIDENCE = 0.75


def verdict_on(account: Account, wrong: Collection[Seat]) -> Verdict | None:
    """The earlier pronouns that are `wrong` do not speak for this one."""
    pronoun = account.pronoun
    # No noun can have that lead over one of these. Most pronouns end here.
    strong = (seat for seat, chance in account.candidates if _LEAD * chance > 1)
    is_right = any(pronoun.genders & agreement_at(account.text, seat).likely for seat in strong)
    if (is_right and pronoun.kind != "relative") or not account.meant:
        return None
    meant = account.meant[0]
    is_likely = meant.chance > max(_LEAST_CHANCE, _LEAD * account.support)
    is_settled = pronoun.genders.isdisjoint(agreement_at(account.text, meant.noun).possible)
    is_plain = is_settled and (is_likely or pronoun.kind == "relative")
    if not is_plain or _has_excuse(account, meant, wrong):
        return None
    return account.verdict(meant, pronoun.forms_for(meant.genders), _CONFIDENCE)


def _has_excuse(account: Account, meant: Meant, wrong: Collection[Seat]) -> bool:
    text, row = account.text, account.row
    if account.pronoun.kind == "relative":
        return _has_other_host(account, meant)
    # "dieses" may stand for a statement, as "dies" does.
    if account.pronoun.word == "dieses" or (
        account.pronoun.word == "es" and _may_be_empty(account)
    ):
        return True
    # Where the place calls for the meant noun, no thing that is named in passing can take it.
    noun = mention_of(text, meant.noun)
    is_called_for = account.needs_person and sort_at(text, meant.noun) in PEOPLE
    if account.pronoun.kind == "possessive" and noun.role == "subj":
        is_called_for = True
    for seat in account.agreeing(_PEOPLE_REACH):
        mention, sort, distance = mention_of(text, seat), sort_at(text, seat), row - seat[0]
        if distance == 0 and account.pronoun.kind == "possessive":
            is_rival = True
        elif account.pronoun.kind == "demonstrative":
            is_rival = distance == 0 or (distance == 1 and meant.noun[0] < row)
        elif sort in _MAY_BE_PEOPLE:
            # With its paragraph, a reader forgets somebody who had no name.
            is_past = text.sentences[seat[0]].paragraph != account.sentence.paragraph
            is_rival = not (is_past and mention.kind == "noun" and distance > _SUBJECT_REACH)
        elif mention.role == "subj" or sort not in ("thing", "place", "indefinite"):
            is_rival = distance <= (_SUBJECT_REACH if meant.noun[0] < row else 1)
        else:
            is_rival = distance <= max(row - meant.noun[0], 1) and not is_called_for
        if is_rival and seat not in wrong:
            return True
    rows = () if is_called_for else range(max(row - 1, meant.noun[0]), row + 1)
    return any(_has_missed_noun(account, earlier) for earlier in rows)


def _has_other_host(account: Account, meant: Meant) -> bool:
    """A noun of unknown gender further back is none, if the meant one is a common noun."""
    text = account.text
    hosts = [(seat, mention_of(text, seat)) for seat, _ in account.candidates]
    is_common = mention_of(text, meant.noun).kind == "noun"
    for seat, host in hosts:
        likely, possible = agreement_at(text, seat)
        is_weak = is_common and not (likely or host.is_pronoun) and seat < meant.noun
        if account.pronoun.genders & possible and not is_weak:
            return True
    furthest = hosts[-1][1]
    start = furthest.head if furthest.role != "other" else 0
    return _has_missed_noun(account, account.row, start)


def _has_missed_noun(account: Account, row: int, start: int = 0) -> bool:
    """One that could agree, but that the parser has made part of another noun's phrase."""
    sentence, mentions = account.text.sentences[row], account.text.utterances[row].mentions
    named = {word for mention in mentions for word in mention.label.split()}
    heads = {mention.head for mention in mentions}
    nouns = account.text.pronoun_resolver.describer.nouns
    for index in range(start, account.pronoun.position if row == account.row else len(sentence)):
        word = sentence.words[index]
        has_capital = index > 0 and word[0].isupper() and sentence.words[index - 1][0].isalnum()
        is_noun = has_capital or sentence.tags[index] in ("NN", "NE", "FM", "XY")
        if is_noun and index not in heads and word not in named:
            possible = agreement(sentence, mention_at(sentence, index), nouns).possible
            if possible & account.pronoun.genders:
                return True
    return False


def _may_be_empty(account: Account) -> bool:
    """An "es" may stand for a statement or for nothing, unless it acts on a thing."""
    sentence, verb = account.sentence, account.sentence.heads[account.pronoun.position]
    objects = [i for i in sentence.children[verb] if sentence.deps[i] == "oa"]
    acts = any(sentence.tags[i] == "NN" and sentence.children[i] for i in objects)
    return not acts or not {"$,", "PRF"}.isdisjoint(sentence.tags) or sentence.words[-1] == ":"
