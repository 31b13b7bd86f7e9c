"""Choosing a pronoun's antecedent by agreement and salience."""

from collections.abc import Iterable
from typing import NamedTuple

from .mention import Mention

REACH = 2  # sentences before the pronoun's own

_ROLE_SALIENCE = {"subj": 2.0, "obj": 0.8, "other": 0.0}
_DISTANCE_COST = (0.0, 1.6, 3.4)
# A demonstrative takes up the latest noun, and shuns the subject.
_DEMONSTRATIVE_ROLE_SALIENCE = {"subj": 0.0, "obj": 0.8, "other": 0.4}


class Candidate(NamedTuple):
    mention: Mention
    entity: int
    distance: int  # in sentences
    agreement: frozenset[str]
    frequency: int  # mentions of the entity nearby


def resolve(pronoun: Mention, candidates: Iterable[Candidate]) -> Candidate | None:
    candidates = list(candidates)
    barred = {c.entity for c in candidates if c.distance == 0 and _is_barred(pronoun, c.mention)}
    scored = [
        (salience, rank)
        for rank, candidate in enumerate(candidates)
        if candidate.entity not in barred and (salience := _salience(pronoun, candidate)) is not None
    ]
    return candidates[max(scored)[1]] if scored else None


def _is_barred(pronoun: Mention, other: Mention) -> bool:
    """A pronoun is not the phrase that holds it, nor its own clause's other argument."""
    if other.start <= pronoun.head < other.end:
        return pronoun.kind != "personal" or other.clause == pronoun.clause
    if pronoun.kind != "personal" or other.clause != pronoun.clause or other.kind == "possessive":
        return False
    return other.role == "subj" or pronoun.role == "subj" and other.role == "obj"


def _salience(pronoun: Mention, candidate: Candidate) -> float | None:
    other, distance = candidate.mention, candidate.distance
    same_clause = distance == 0 and other.clause == pronoun.clause
    if distance == 0 and other.head > pronoun.head:
        if not (same_clause and pronoun.kind == "possessive" and other.role == "subj"):
            return None
    salience = -_DISTANCE_COST[distance]
    if not pronoun.agreement & candidate.agreement:
        is_bare_name = other.kind == "name" and other.determiner == "none" and other.key in other.names
        is_open = not candidate.agreement or (is_bare_name and pronoun.key != "es")
        if not is_open or (pronoun.agreement == {"Plur"} and other.kind == "name"):
            return None
        # The morphologiser guesses the gender of a bare name.
        salience -= 2.0 if other.role == "subj" or not candidate.agreement else 4.0
    if pronoun.kind == "demonstrative":
        return salience + _DEMONSTRATIVE_ROLE_SALIENCE[other.role] + 0.03 * other.head
    salience += _ROLE_SALIENCE[other.role] + 0.4 * min(candidate.frequency - 1, 3)
    salience += 0.5 * (other.kind in ("personal", "possessive")) - 0.7 * other.in_pp
    salience += 0.3 * (other.field == "VF") - 0.5 * (other.case == "gen" and other.kind == "noun")
    if same_clause:
        salience += 1.5 if pronoun.kind == "possessive" else -2.0
    if "Masc" not in candidate.agreement and pronoun.agreement == {"Masc", "Neut"}:
        salience -= 0.6
    return salience + 0.01 * other.head
