"""Training the resolver and the checks that ship with the library."""

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from spacy.vocab import Vocab

from ..corpora.catalogue import corpora_of
from ..entities.resolver import Resolver
from ..findings.proofreader import Proofreader
from ..findings.proofreading import Case, proofread, scale_name
from ..findings.registry import CHECKS
from ..findings.scale import Scale
from ..support.progress import progress
from .examples import Example, Sources, Teacher
from .nouns import fit_nouns
from .parsed_corpora import Reader, texts_of
from .resolver import fit_resolver
from .scales import calibrated, fit_scale

# Fiction has the most pronouns, but few that stand for things.
_RESOLVER_TEXTS = {
    "wikipedia": 4000,
    "bundestag": 2500,
    "klexikon": 1500,
    "eltec": 400,
    "grimm": 80,
}
_OTHER_RESOLVER_TEXTS = 700
_TEXTS = 400


class Plan(NamedTuple):
    """`false_alarms` are allowed in 100 untouched sentences. `faults` come from each source."""

    false_alarms: float
    faults: int
    per_text: int = 2
    strength: float = 0.3
    is_assessed: bool = False
    is_balanced: bool = False
    least_confidence: float = 0.0


PLANS = {
    "wrong_pronoun": Plan(0.55, 220),
    "no_antecedent": Plan(0.45, 150),
    "ambiguous_pronoun": Plan(0.1, 100),
    "not_introduced": Plan(0.15, 400),
    "wrong_connective": Plan(0.02, 120, strength=0.05, is_balanced=True),
    "tense_shift": Plan(0.35, 250),
    "repetition": Plan(0.1, 60, per_text=1),
    # This floor was raised on the development texts, whose topics wander more.
    "off_topic": Plan(1.4, 80, per_text=1, least_confidence=0.55, is_assessed=True),
    "topic_shift": Plan(0.25, 40, per_text=1, is_assessed=True),
}
PROOFREADER_PLANS = {"wrong_pronoun": Plan(0.45, 50), "wrong_connective": Plan(0.3, 90, per_text=4)}


def train_resolver(vocab: Vocab, read: Reader) -> Resolver:
    texts = [
        text
        for name in corpora_of("training")
        for text in texts_of(read, name, "train", _RESOLVER_TEXTS.get(name, _OTHER_RESOLVER_TEXTS))
    ]
    random.Random(0).shuffle(texts)
    return fit_resolver(texts, fit_nouns(vocab, texts))


def read_training(read: Reader) -> Sources:
    return {name: list(texts_of(read, name, "train", _TEXTS)) for name in corpora_of("training")}


def read_calibration(read: Reader) -> Sources:
    return {
        name: list(texts_of(read, name, "validation", _TEXTS)) for name in corpora_of("calibration")
    }


def train_scales(
    teacher: Teacher, training: Sources, calibration: Sources, codes: Iterable[str] = PLANS
) -> dict[str, Scale]:
    scales = {}
    for code in progress(list(codes), "checks"):
        check, plan = CHECKS[code], PLANS[code]
        own = teacher if plan.is_assessed else replace(teacher, assessor=None)
        lessons = own.examples(check, training, plan.per_text, plan.faults)
        held_out = own.examples(check, calibration, plan.per_text, _TEXTS * plan.per_text)
        if plan.is_balanced:
            lessons, held_out = lessons.balanced(), held_out.balanced()
        scales[code] = calibrated(
            fit_scale(lessons.rows, plan.strength), held_out, plan.false_alarms
        )
        scales[code].floor = max(scales[code].floor, plan.least_confidence)
    return scales


def train_proofreader_scales(
    teacher: Teacher, scales: Mapping[str, Scale], calibration: Sources, proofreader: Proofreader
) -> dict[str, Scale]:
    """The model is not trained, so these few weights are fitted where they are calibrated."""
    found = {}
    for code, plan in PROOFREADER_PLANS.items():
        own = replace(teacher, assessor=None)
        examples = own.examples(CHECKS[code], calibration, plan.per_text, plan.faults)
        rows = (row for row in examples.rows if row.is_fault or row.is_untouched)
        examples.rows = list(_proofread(code, list(rows), scales[code], proofreader))
        scale = fit_scale(examples.rows, strength=1.0)
        found[scale_name(code)] = calibrated(scale, examples, plan.false_alarms)
    return found


def _proofread(
    code: str, rows: list[Example], scale: Scale, proofreader: Proofreader
) -> Iterator[Example]:
    for row in progress(rows, scale_name(code)):
        case = Case(CHECKS[code], row.suspect, scale.logit(row.suspect.cues))
        for suspect in proofread(row.text, [case], proofreader).values():
            yield row._replace(suspect=suspect)
