"""Training the checks that ship with the library."""

from ...findings.registry import CHECKS
from ...findings.scale import Scale
from ...support.checkpoints import Checkpoints
from ..corpora.catalogue import corpora_of
from .examples import Examples, Teacher
from .parsed_corpora import Reader, texts_of
from .scales import calibrated, fit_scale

Part = tuple[str, str]  # of a corpus


def train_scales(teacher: Teacher, read: Reader, checkpoints: Checkpoints) -> dict[str, Scale]:
    """Each is fitted on the training corpora, and calibrated on texts that no model trained on."""
    plans = [(check, check.learning) for check in CHECKS.values() if check.learning]

    def examples_in(part: Part) -> list[Examples]:
        most = max(plan.texts for _, plan in plans)
        texts = [teacher.analyse(text) for text in texts_of(read, *part, most)]
        return [teacher.examples(check, texts[: plan.texts]) for check, plan in plans]

    def collected(name: str, parts: list[Part]) -> list[Examples]:
        by_part = checkpoints.map(name, examples_in, parts)
        return [sum(by_check, Examples()) for by_check in zip(*by_part, strict=True)]

    training, others = corpora_of("training"), corpora_of("calibration")
    fitting = collected("faults to learn from", [(name, "train") for name in training])
    held_out = collected("faults to calibrate on", [(n, "validation") for n in training + others])
    return {
        check.weights_name: calibrated(fit_scale(examples.rows, plan.strength), trials, plan)
        for (check, plan), examples, trials in zip(plans, fitting, held_out, strict=True)
    }
