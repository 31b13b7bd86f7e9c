"""Choosing a pronoun's antecedent by agreement and salience."""

from collections.abc import Iterable
from typing import NamedTuple

from ..german.lexicon import is_person
from .mention import LocalMention

REACH = 2  # sentences before the pronoun's own

_ROLE_SALIENCE = {"subj": 1.6, "obj": 0.8, "other": 0.0}
_DISTANCE_COST = (0.0, 2.2, 3.8)
# A demonstrative takes up the latest noun, and shuns the subject.
_DEMONSTRATIVE_ROLE_SALIENCE = {"subj": 0.0, "obj": 0.8, "other": 0.4}


class Candidate(NamedTuple):
    mention: LocalMention
    entity: int
    distance: int  # in sentences
    agreement: frozenset[str]
    frequency: int  # mentions of the entity nearby


def resolve(pronoun: LocalMention, candidates: Iterable[Candidate]) -> Candidate | None:
    candidates = list(candidates)
    barred = {c.entity for c in candidates if c.distance == 0 and is_barred(pronoun, c.mention)}
    scored = [
        (salience, rank)
        for rank, candidate in enumerate(candidates)
        if candidate.entity not in barred
        and (salience := _salience(pronoun, candidate)) is not None
    ]
    return candidates[max(scored)[1]] if scored else None


def is_barred(pronoun: LocalMention, other: LocalMention) -> bool:
    """A pronoun is not the noun that it determines, nor its own clause's other argument."""
    if other.start <= pronoun.head < other.head:
        return True
    if pronoun.kind != "personal" or other.clause != pronoun.clause or other.kind == "possessive":
        return False
    return other.role == "subj" or (pronoun.role == "subj" and other.role == "obj")


def _salience(pronoun: LocalMention, candidate: Candidate) -> float | None:
    other, distance = candidate.mention, candidate.distance
    same_clause = distance == 0 and other.clause == pronoun.clause
    is_later = distance == 0 and other.head > pronoun.head
    if is_later and not (same_clause and pronoun.kind == "possessive" and other.role == "subj"):
        return None
    mismatch = _mismatch(pronoun, candidate)
    if mismatch is None:
        return None
    salience = -mismatch - _DISTANCE_COST[distance]
    if pronoun.kind == "demonstrative":
        return salience + _DEMONSTRATIVE_ROLE_SALIENCE[other.role] + 0.03 * other.head
    salience += _ROLE_SALIENCE[other.role] + 0.3 * min(candidate.frequency - 1, 3)
    salience += 0.8 * (other.kind in ("personal", "possessive")) - 0.4 * other.in_pp
    if other.kind == "name" or is_person(other.key):
        salience += 1.4 if pronoun.key != "es" else -1.0
    elif other.kind == "noun" and other.determiner in ("none", "indefinite"):
        salience -= 0.3 if "Plur" in other.agreement else 1.0
    if same_clause:
        salience += 1.8 if pronoun.kind == "possessive" else -2.0
    if "Masc" not in candidate.agreement and pronoun.agreement == {"Masc", "Neut"}:
        salience -= 0.6
    return salience - 0.005 * other.head


def _mismatch(pronoun: LocalMention, candidate: Candidate) -> float | None:
    """What a doubtful agreement costs, or None if there is none."""
    other = candidate.mention
    if pronoun.agreement & candidate.agreement:
        return 0.0
    if other.kind == "name":
        # The morphologiser can only guess the gender of a bare name.
        is_bare = other.determiner == "none" and other.key in other.names
        if is_bare and pronoun.key != "es" and pronoun.agreement != {"Plur"}:
            return 1.5 if not candidate.agreement else 3.0 if other.role == "subj" else 4.5
        return None
    if other.kind != "noun" or not is_person(other.key) or "Plur" in other.agreement:
        return None
    # "Bürger" and "Abgeordneten" look the same in both numbers.
    if "Plur" in pronoun.agreement and other.label.endswith(("er", "en")) and other.role != "subj":
        return 3.0
    return 4.5 if ("Fem" if other.key.endswith("in") else "Masc") in pronoun.agreement else None
