"""Training the checks that ship with the library."""

from collections.abc import Iterable
from dataclasses import replace

from ..corpora.catalogue import corpora_of
from ..findings.registry import CHECKS
from ..findings.scale import Scale
from ..support.progress import progress
from .examples import Sources, Teacher
from .parsed_corpora import Reader, texts_of
from .scales import calibrated, fit_scale

_TEXTS = 400


def read_training(read: Reader) -> Sources:
    return {name: list(texts_of(read, name, "train", _TEXTS)) for name in corpora_of("training")}


def read_calibration(read: Reader) -> Sources:
    return {
        name: list(texts_of(read, name, "validation", _TEXTS)) for name in corpora_of("calibration")
    }


def train_scales(
    teacher: Teacher, training: Sources, calibration: Sources, codes: Iterable[str]
) -> dict[str, Scale]:
    scales = {}
    for code in progress(list(codes), "checks"):
        check, plan = CHECKS[code], CHECKS[code].learning
        if plan is None:
            continue
        own = teacher if plan.is_assessed else replace(teacher, assessor=None)
        lessons = own.examples(check, training, plan.per_text, plan.faults)
        held_out = own.examples(check, calibration, plan.per_text, _TEXTS * plan.per_text)
        if plan.is_balanced:
            lessons, held_out = lessons.balanced(), held_out.balanced()
        scales[check.weights_name] = calibrated(
            fit_scale(lessons.rows, plan.strength), held_out, plan.false_alarms
        )
        scales[check.weights_name].floor = max(
            scales[check.weights_name].floor, plan.least_confidence
        )
    return scales
