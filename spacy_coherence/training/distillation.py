"""Training `de_fast`: its network learns from the texts, and from the default's scores of them."""

import random
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from spacy.vocab import Vocab

from ..models.link.bag import Lexicon, count_rarity
from ..models.link.model import LinkModel
from ..models.link.profile import Profile
from ..models.link.sets import SURFACE_V1
from ..models.link.surface import surface_profile
from ..models.utterance import Utterance
from ..scoring.fast import FastAssessor, surface_evidence
from ..text.vectors import WordVectors
from .calibration import calibrate
from .contrast_sets import HeldOutSource, draw_contrast_sets
from .fitting import new_link_network
from .link import LinkExample, WeightedSources, fit_network, given_twice
from .mixtures import Mixture, TrainingText, mixtures
from .shipped import TEXTS_FOR_RARITY, examples_in

_NETWORK = {"rows": 30_000, "cue_width": 32, "width": 112, "pair_width": 64, "product_width": 24}
# The teacher costs more than all the rest of an example.
_TAUGHT_SHARE = 0.3


class _BothProfiles(NamedTuple):
    parsed: Profile
    surface: Profile


def distil_link(
    vocab: Vocab, teacher: LinkModel, sources: WeightedSources, rounds: float
) -> LinkModel:
    twins = [([_with_surface(sample) for sample in samples], weight) for samples, weight in sources]
    counted = (sample for samples, _ in twins for sample in samples[:TEXTS_FOR_RARITY])
    rarity = count_rarity([twin.surface for twin in sample.sentences] for sample in counted)
    lexicon = Lexicon(WordVectors(vocab, {}), rarity, teacher.lexicon.topics)
    student = LinkModel(lexicon, [new_link_network(SURFACE_V1, **_NETWORK)])
    rng = random.Random(0)

    def example(mixture: Mixture[_BothProfiles]) -> LinkExample:
        parsed, surface = zip(*mixture.sentences, strict=True)
        bag = student.bag(surface)
        taught = teacher.scores(teacher.bag(parsed)) if rng.random() < _TAUGHT_SHARE else None
        return LinkExample(SURFACE_V1.inputs(bag).halved(), mixture.sizes, mixture.copies, taught)

    total = examples_in(sources, rounds)
    examples = given_twice(map(example, islice(mixtures(twins, rng), total // 2)), rng)
    fit_network(student.networks[0], examples, total, learn_rate=0.004, cue_decay=2.0)
    return student


def calibrate_student(
    student: LinkModel, held_out: Sequence[HeldOutSource[Utterance]]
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
    contrasts = draw_contrast_sets(sources, lambda text: next(surface_evidence(student, [text])))
    return FastAssessor(student, calibrate(contrasts))


def _with_surface(sample: TrainingText[Profile]) -> TrainingText[_BothProfiles]:
    twins = [_BothProfiles(profile, surface_profile(profile.text)) for profile in sample.sentences]
    return TrainingText(sample.name, twins, sample.paragraphs)
