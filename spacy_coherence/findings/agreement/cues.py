"""What speaks for a pronoun as it is written, and what for each of its rivals."""

import math
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from ...entities.lexicon import PREPOSITION_TAGS
from ...entities.nouns import PEOPLE
from ...entities.traits import GENDERS
from ...text.sentence import Sentence
from ..check import Cues
from ..scale import bent, flags
from .antecedents import AGREEING, Antecedent
from .context import Context, columns
from .forms import Genders
from .place_cues import place_cues

_LOG_CHANCES = (-9, -6, -4.5, -3, -2, -1, -0.4, 0)
_LEADS = (-5, -2, 0, 1.5, 3, 4.5, 6, 9)
_DISTANCES = (1, 2, 3, 5, 8, 13, 21, 40)
_TINY = 1e-6


class Rival(NamedTuple):
    """Another form for a pronoun's place, and the noun that it would refer to."""

    form: str
    gender: str
    meant: Antecedent | None
    cues: Cues


def rivals_of(context: Context) -> list[Rival]:
    pronoun = context.pronoun
    shared = flags(*place_cues(context)) | _support(context, "own", pronoun.genders)
    if pronoun.otherwise:
        shared |= flags(*_other_reading(context))
    found = []
    for form in pronoun.rivals:
        genders = pronoun.forms[form]
        cues = shared | _support(context, "rival", genders)
        cues |= flags(f"change={pronoun.kind} {_name(pronoun.genders)} {_name(genders)}")
        cues |= flags(
            *(
                f"both={pronoun.kind} {name} {noun.fit(pronoun.genders)} {noun.fit(genders)}"
                for name, noun in context.marked.items()
            )
        )
        if context.weighing:
            own = _chance(context, pronoun.genders) + _none(context, pronoun.genders)
            cues |= bent("lead", math.log(_chance(context, genders) / own), _LEADS)
        meant = context.meant(genders)
        gender = min((meant and (meant.likely & genders)) or genders, key=GENDERS.index)
        found.append(Rival(form, gender, meant, cues))
    return found


def _support(context: Context, side: str, genders: Genders) -> Cues:
    kind = context.pronoun.kind
    fits = [noun.fit(genders) for noun in context.before]
    names = [f"{side} fit={name} {noun.fit(genders)}" for name, noun in context.marked.items()]
    for level, accepted in (("agreeing", AGREEING), ("possible", ("possible",))):
        ranks = [rank for rank, fit in enumerate(fits) if fit in accepted]
        backs = [context.rows.index(context.before[rank].row) for rank in ranks]
        names.append(f"{side} count={level} {min(backs.count(0), 3)} {min(backs.count(1), 3)}")
        if not ranks:
            names.append(f"{side} nearest={level} {kind} none")
            continue
        noun = context.before[ranks[0]]
        other = context.text.sentences[noun.row]
        names += [
            f"{side} nearest={level} {kind} rank {bisect(_DISTANCES, ranks[0])}",
            f"{side} nearest={level} {kind} back {backs[0]}",
            f"{side} nearest={level} {noun.sort}",
            f"{side} nearest={level} {_function(other, noun.position)}",
        ]
        if noun.row == context.row:
            between = context.sentence.tags[noun.position + 1 : context.pronoun.position]
            verbs = min(sum(tag.endswith("FIN") for tag in between), 2)
            names.append(f"{side} between={level} {kind} {bisect(_DISTANCES, len(between))}")
            names.append(
                f"{side} between={level} {kind} verbs {verbs} {min(between.count('$,'), 3)}"
            )
        elif other.paragraph != context.sentence.paragraph:
            names.append(f"{side} between={level} paragraph")
    following = [a for a in context.after if a.is_noun and a.fit(genders) in AGREEING]
    names += [f"{side} follows={_function(context.sentence, a.position)}" for a in following[:2]]
    people = {a.fit(genders) for a in context.before if a.sort in PEOPLE}
    names += [f"{side} people={fit}" for fit in sorted(people)]
    if meant := context.meant(genders):
        other = context.text.sentences[meant.row]
        names += [
            f"{side} meant={meant.sort} {meant.fit(genders)}",
            f"{side} meant={_function(other, meant.position)} {context.rows.index(meant.row)}",
            f"{side} meant={meant.sort} where people stand {context.takers[0]}",
        ]
    if kind in ("personal", "possessive"):
        names.append(f"{side} remembered={min(len(_remembered(context, genders)), 3)}")
        names.append(f"{side} number={kind} {'Plur' in genders} {context.verb_numbers}")
    cues = flags(*names)
    if context.weighing:
        cues |= bent(f"{side} chance", math.log(_chance(context, genders)), _LOG_CHANCES)
        cues |= bent(f"{side} none", math.log(_none(context, genders)), _LOG_CHANCES)
    return cues


def _other_reading(context: Context) -> Iterator[str]:
    kind, genders = context.pronoun.kind, context.pronoun.otherwise
    yield f"otherwise={context.pronoun.word} {context.pronoun.case}"
    for name in ("last", "second", "above", "attached", "sb 1 True"):
        if name in context.marked:
            fit = context.marked[name].fit(genders)
            yield f"otherwise={kind} {context.pronoun.case} {name} {fit}"


def _remembered(context: Context, genders: Genders) -> list[Antecedent]:
    """People and their pronouns, from further back than other nouns count."""
    return [a for a in context.people if a.likely & genders - {"Neut", "Plur"}]


def _chance(context: Context, genders: Genders) -> float:
    assert context.weighing
    return float(context.weighing.chances[:, columns(genders)].sum()) + _TINY


def _none(context: Context, genders: Genders) -> float:
    assert context.weighing
    return float(context.weighing.none[columns(genders)].sum()) + _TINY


def _function(sentence: Sentence, index: int) -> str:
    head = sentence.heads[index]
    is_governed = sentence.tags[head] in PREPOSITION_TAGS
    return f"in {sentence.deps[head]}" if is_governed else sentence.deps[index]


def _name(genders: Genders) -> str:
    return "+".join(sorted(genders))
