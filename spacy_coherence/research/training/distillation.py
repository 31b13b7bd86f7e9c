"""Training `de_fast`: its network learns from the texts, and from the default's scores of them."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from spacy.vocab import Vocab

from ...score.fast import FastAssessor, surface_evidence
from ...score.models.fluency import Fluency
from ...score.models.link.bag import Lexicon, count_rarity
from ...score.models.link.model import LinkModel
from ...score.models.link.profile import Profile
from ...score.models.link.sets import SURFACE_V1
from ...score.models.link.surface import surface_profile
from ...score.models.utterance import Utterance
from ...support.checkpoints import Checkpoints
from ...text.vectors import WordVectors
from ...training.calibration import calibrate
from ...training.contrast_sets import HeldOutSource, draw_contrast_sets
from ...training.fitting import new_link_network
from ...training.link import LinkExample, WeightedSources, draw_mixtures, examples_in, fit_network
from ...training.mixtures import Mixture, TrainingText
from .shipped import TEXTS_FOR_RARITY

_NETWORK = {"rows": 30_000, "cue_width": 32, "width": 112, "pair_width": 64, "product_width": 24}
# The teacher costs more than all the rest of an example.
_TAUGHT_SHARE = 0.3


class _BothProfiles(NamedTuple):
    parsed: Profile
    surface: Profile


def distil_link(
    vocab: Vocab,
    teacher: LinkModel,
    sources: WeightedSources,
    rounds: float,
    checkpoints: Checkpoints,
) -> LinkModel:
    twins = [([_with_surface(sample) for sample in samples], weight) for samples, weight in sources]
    counted = (sample for samples, _ in twins for sample in samples[:TEXTS_FOR_RARITY])
    rarity = count_rarity([twin.surface for twin in sample.sentences] for sample in counted)
    lexicon = Lexicon(WordVectors(vocab, {}), rarity, teacher.lexicon.topics)
    student = LinkModel(lexicon, [new_link_network(SURFACE_V1, **_NETWORK)])

    def example(item: tuple[Mixture[_BothProfiles], bool]) -> LinkExample:
        (sentences, sizes, copies), is_taught = item
        parsed, surface = zip(*sentences, strict=True)
        taught = teacher.scores(teacher.bag(parsed)) if is_taught else None
        return LinkExample(SURFACE_V1.inputs(student.bag(surface)).halved(), sizes, copies, taught)

    rng, drawn = random.Random(1), draw_mixtures(twins, examples_in(sources, rounds) // 2)
    items = [(mixture, rng.random() < _TAUGHT_SHARE) for mixture in drawn]
    fit_network(
        student.networks[0],
        items,
        example,
        learn_rate=0.004,
        cue_decay=2.0,
        checkpoints=checkpoints,
    )
    return student


def calibrate_student(
    student: LinkModel,
    held_out: Sequence[HeldOutSource[Utterance]],
    fluency: Fluency | None,
    checkpoints: Checkpoints,
) -> FastAssessor:
    sources = [
        HeldOutSource(
            [
                TrainingText(name, [surface_profile(u.text) for u in text], paragraphs)
                for name, text, paragraphs in source.samples
            ],
            source.is_held_out,
        )
        for source in held_out
    ]
    contrasts = draw_contrast_sets(
        sources, lambda text: next(surface_evidence(student, [text])), checkpoints=checkpoints
    )
    return FastAssessor(student, calibrate(contrasts, fluency=fluency))


def _with_surface(sample: TrainingText[Profile]) -> TrainingText[_BothProfiles]:
    twins = [_BothProfiles(profile, surface_profile(profile.text)) for profile in sample.sentences]
    return TrainingText(sample.name, twins, sample.paragraphs)
