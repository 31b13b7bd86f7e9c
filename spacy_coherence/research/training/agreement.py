"""Training the judge of pronouns."""

import random
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from ...findings.agreement.judgement import NEIGHBOUR, NO_PERSON, Judge, proofread_cues
from ...findings.analysed import Place
from ...findings.check import Suspect
from ...findings.network import CueNetwork
from ...findings.scale import Scale
from ...score.reader.language_model import LanguageModel
from ...support.checkpoints import NO_CHECKPOINTS, Checkpoints
from ..corpora.catalogue import corpora_of
from .agreement_examples import Site, Sites, sites_of
from .cue_network import fit_network
from .examples import Example, Teacher
from .genders import fit_genders
from .parsed_corpora import Reader, texts_of
from .scales import fit_scale

# Fiction has the most pronouns, but few that stand for things.
_TEXTS = {
    "klexikon": 700,
    "bundestag": 500,
    "eltec": 200,
    "grimm": 40,
    "novels": 300,
    "laws": 300,
}
_OTHER_TEXTS, _HELD_OUT_TEXTS, _TEXTS_IN_A_PIECE = 2000, 100, 1000
# The most suspicious untouched pronouns of the training texts, which the language model reads.
_MOST_REVIEWED, _REVIEWED_SHARE = 1500, 0.03
_MARGIN_OF_A_FAULT = 2.0
_WEIGHT_OF_A_FALSE_ALARM = 2.0
# What the language model reads of the held-out texts: suspicious pronouns, others, and faults.
_SUSPICIOUS, _OTHERS, _FAULTS = 1500, 2500, 2000
_SUSPICIOUS_SHARE = 0.1

# The log-odds from which a sort of pronoun is reported, without and with the language model, and
# what its surroundings add. All these were set on the development half of the drafts.
_THRESHOLDS = {
    "es": [2.4, 0.8],
    "personal": [3.0, 3.0],
    "possessive": [4.4, 3.7],
    "genitive": [3.0, 2.8],
    "demonstrative": [1.5, 1.4],
    "relative": [1.4, 1.2],
    NEIGHBOUR: [3.0, 1.0],
    NO_PERSON: [-1.8, -1.0],
}
_LIMITS = {
    # Writers mostly slip into the gender of another noun nearby, which the faults put in seldom do.
    # So the language model's own margin gets a share beside what was fitted.
    "margin share": 0.4,
    # The language model is misled by later pronouns that repeat a fault, so it can lower the
    # network's log-odds only so far.
    "veto": 0.6,
    # A text of a few sentences hides no noun from the parser, and has few chances for a false
    # alarm. Its thresholds are lower, and by less and less up to the second number of tokens.
    "short": 1.8,
    "short proofread": 0.8,
    "short up to": 40,
    "long from": 90,
    "ceiling": 0.85,
    "floor": 0.25,
    "fix": 0.96,
    "short fix": 0.83,
}


def train_judge(
    teacher: Teacher,
    read: Reader,
    sentences: Iterable[str],
    checkpoints: Checkpoints = NO_CHECKPOINTS,
) -> Judge:
    """`sentences` are raw ones, as many as there are, for the lexicon of genders."""
    forms = checkpoints.once("genders", lambda: fit_genders(sentences))

    def sites_in(piece: tuple[str, str, int, int]) -> Sites:
        name, part, start, end = piece
        texts = islice(texts_of(read, name, part, end), start, None)
        return sites_of(teacher.nlp, teacher.resolver, forms, texts)

    training = corpora_of("training")
    pieces = [
        (name, "train", start, min(start + _TEXTS_IN_A_PIECE, most))
        for name in training
        for most in [_TEXTS.get(name, _OTHER_TEXTS)]
        for start in range(0, most, _TEXTS_IN_A_PIECE)
    ]
    fitting = checkpoints.map("pronouns to learn from", sites_in, pieces)
    sites = [site for piece in fitting for site in piece.sites]
    network = _fit(fitting, [1.0] * len(sites))
    proofread, model = None, teacher.language_model
    if model and sites:
        network = _fit(fitting, _reviewed(sites, _logits(fitting, network), model, checkpoints))
        parts = [
            (n, "validation", 0, _HELD_OUT_TEXTS) for n in training + corpora_of("calibration")
        ]
        held_out = checkpoints.map("pronouns to calibrate on", sites_in, parts)
        proofread = _fit_proofread(held_out, network, model, checkpoints)
    return Judge(forms, network, proofread, _THRESHOLDS, _LIMITS)


def with_thresholds(judge: Judge) -> Judge:
    return judge._replace(thresholds=_THRESHOLDS, limits=_LIMITS)


def _fit(pieces: Sequence[Sites], weights: Sequence[float]) -> CueNetwork:
    labels = [site.labels for piece in pieces for site in piece.sites]
    return fit_network(
        [piece.table for piece in pieces],
        np.array([label for row in labels for label in row]),
        np.repeat(weights, list(map(len, labels))),
    )


def _logits(pieces: Sequence[Sites], network: CueNetwork) -> list[list[float]]:
    found = ((piece.sites, piece.table.logits(network).tolist()) for piece in pieces)
    return [logits[site.rows] for sites, logits in found for site in sites]


def _by_suspicion(sites: Sequence[Site], logits: Sequence[list[float]]) -> list[int]:
    untouched = (n for n, site in enumerate(sites) if site.is_untouched)
    return sorted(untouched, key=lambda n: -max(logits[n]))


def _read(
    name: str, sites: Sequence[Site], model: LanguageModel, checkpoints: Checkpoints
) -> list[np.ndarray]:
    return checkpoints.map_each(name, lambda s: model.fill(s.gap, s.pronoun.choices), sites, 250)


def _reviewed(
    sites: Sequence[Site],
    logits: Sequence[list[float]],
    model: LanguageModel,
    checkpoints: Checkpoints,
) -> list[float]:
    """Each site's weight. Where the language model shares the network's suspicion, the corpus
    probably has a real fault, which must teach nothing. Elsewhere it is a false alarm."""
    ranking = _by_suspicion(sites, logits)
    asked = ranking[: min(_MOST_REVIEWED, int(_REVIEWED_SHARE * len(ranking)))]
    weights = [1.0] * len(sites)
    answers = _read("reviewing alarms", [sites[n] for n in asked], model, checkpoints)
    for n, (own, *rivals) in zip(asked, answers, strict=True):
        weights[n] = 0.0 if max(rivals) - own > _MARGIN_OF_A_FAULT else _WEIGHT_OF_A_FALSE_ALARM
    return weights


def _fit_proofread(
    pieces: Sequence[Sites], network: CueNetwork, model: LanguageModel, checkpoints: Checkpoints
) -> Scale:
    """On a sample, in which each site stands for those of its group that were left out."""
    sites, logits = [site for piece in pieces for site in piece.sites], _logits(pieces, network)
    ranking, rng = _by_suspicion(sites, logits), random.Random(0)
    cut = int(_SUSPICIOUS_SHARE * len(ranking))
    faults = [n for n, site in enumerate(sites) if not site.is_untouched]
    weights: dict[int, float] = {}
    for group, most in ((ranking[:cut], _SUSPICIOUS), (ranking[cut:], _OTHERS), (faults, _FAULTS)):
        drawn = rng.sample(group, min(most, len(group)))
        weights |= dict.fromkeys(drawn, len(group) / max(len(drawn), 1))
    answers = _read("reading pronouns", [sites[n] for n in weights], model, checkpoints)
    nowhere = Place(0, 0, 0)
    rows = [
        Example(Suspect(nowhere, cues), label, weight, sites[n].is_untouched)
        for (n, weight), read in zip(weights.items(), answers, strict=True)
        for cues, label in zip(
            proofread_cues(sites[n].pronoun, logits[n], read), sites[n].labels, strict=True
        )
    ]
    return fit_scale(rows, strength=0.3)
