"""`train`: adapting all models to a user's own texts, which need no annotation."""

import random
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean

import numpy as np
from spacy.language import Language

from ..ordering.metrics import kendall_tau
from ..ordering.search import search
from ..pipeline.base import BASE_PIPELINES
from ..pipeline.coherence import assessor_of, component_of
from ..pipeline.loading import load, save
from ..pipeline.merger import resolver_in
from ..pipeline.meta import note_adaptation
from ..pipeline.scorers import shuffle_accuracy
from ..pipeline.standalone import analyse_sentences, split_texts
from ..score.assessor import Assessor
from ..score.models.grid import GridSettings
from ..score.models.permutations import shuffles
from ..score.models.representations import representation as find_representation
from ..score.models.utterance import Utterance
from ..support import weights
from ..support.errors import CoherenceError
from ..support.files import replacing
from ..support.weights import seeded
from .contrast_sets import HeldOutSource
from .fitting import fit_mixes
from .mixtures import TrainingText
from .reader import with_reader
from .user_ensemble import fit_ensemble

FEWEST_TEXTS = 20
_FEWEST_SENTENCES = 3
_PIECE = 30
_MOST_HELD_OUT = 150
# Few texts are damaged several times over, each time in other ways.
_FEWEST_FOR_MIXES = 40


def train(
    texts: Iterable[str],
    output: str | Path,
    *,
    lang: str = "de",
    model: str | Path | None = None,
    representation: str | None = None,
    transition_length: int = 3,
    salience: int = 0,
    log: Callable[[str], None] = print,
) -> dict[str, dict[str, float | None]]:
    """Adapt the models to `texts`, and write a pipeline that `load(output)` opens.

    model: the pipeline to start from; by default that of `lang`.
    representation, transition_length, salience: the settings of the entity grid's ranker.
    Returns shuffle accuracy and Kendall's τ on held-out texts, "before" and "after".
    """
    output = Path(output)
    _check_arguments(texts, output, lang)
    nlp = load(model or lang)
    settings = grid_settings(nlp, representation, transition_length, salience)
    with replacing(output) as draft:
        figures = adapt(nlp, texts, settings, log=log)
        save(nlp, draft)
    log(f"Wrote {output}")
    return figures


def grid_settings(
    nlp: Language, representation: str | None, transition_length: int, salience: int
) -> GridSettings:
    if not 2 <= transition_length <= 4:
        raise CoherenceError(f"transition_length must be 2, 3 or 4, not {transition_length}.")
    name = find_representation(representation or component_of(nlp).representation).name
    return GridSettings(name, transition_length, salience)


@seeded()
def adapt(
    nlp: Language,
    texts: Iterable[str],
    settings: GridSettings | None = None,
    *,
    log: Callable[[str], None] = print,
) -> dict[str, dict[str, float | None]]:
    """Fit the weights of the pipeline's `coherence` to `texts`, and leave them there."""
    component = component_of(nlp)
    settings = settings or GridSettings(component.representation)
    log("Analysing the texts")
    documents = _analyse(nlp, texts)
    n = min(max(len(documents) // 8, 4), _MOST_HELD_OUT)
    parts = documents[:n], documents[n : 3 * n], documents[3 * n :]
    test, mixing, rest = ([*chain(*part)] for part in parts)
    before = assessor_of(nlp) if component.weights_version else None
    log(f"Training on {len(rest)} texts, fitting the mix on {len(mixing)}, testing on {len(test)}")
    link, scale = (before.ensemble.link, before.calibration.scale) if before else (None, None)
    held_out = [HeldOutSource(mixing * -(-_FEWEST_FOR_MIXES // len(mixing)))]
    resolver = resolver_in(nlp)
    ensemble = fit_ensemble(nlp.vocab, rest, link, settings, resolver)
    assessor = fit_mixes(ensemble, held_out, scale, resolver)
    if before and before.reader:
        assessor = with_reader(assessor, before.reader, held_out)
    figures = {"before": _measure(before, test), "after": _measure(assessor, test)}
    for name, values in figures.items():
        accuracy, tau = values["shuffle_accuracy"], values["tau"]
        shown = "no weights" if tau is None else f"shuffle accuracy {accuracy:.1%}, τ {tau:.2f}"
        log(f"{name:>6}: {shown}")
    log("Training again on all texts")
    assessor.ensemble = fit_ensemble(nlp.vocab, rest + mixing + test, link, settings, resolver)
    component.use_weights(weights.dumps(assessor.to_state()))
    note_adaptation(nlp, figures["after"]["shuffle_accuracy"])
    return figures


def _check_arguments(texts: Iterable[str], output: Path, lang: str) -> None:
    if isinstance(texts, str | Path):
        raise CoherenceError(
            "Give train() a list of texts. For a folder, use `spacy-coherence train`."
        )
    if lang not in BASE_PIPELINES:
        raise CoherenceError(
            f"There is no language '{lang}'. Choose from: {', '.join(BASE_PIPELINES)}."
        )
    is_pipeline = (output / "config.cfg").is_file() and (output / "coherence").is_dir()
    if output.exists() and not is_pipeline and (not output.is_dir() or any(output.iterdir())):
        raise CoherenceError(
            f"{output} exists and is not a trained pipeline, so it "
            "is not replaced. Choose a new folder."
        )


def _analyse(nlp: Language, texts: Iterable[str]) -> list[list[TrainingText[Utterance]]]:
    """Each usable text in pieces, in a seeded random order. Its sentences are parsed alone, so
    that nothing in them tells of their neighbours."""
    given = list(texts)
    for number, text in enumerate(given, 1):
        if not isinstance(text, str) or len(text) > nlp.max_length:
            raise CoherenceError(
                f"Text {number} is not a string of up to {nlp.max_length:,} characters."
            )
    distinct = list(dict.fromkeys(given))
    documents: list[list[TrainingText[Utterance]]] = []
    for sentences, paragraphs in split_texts(nlp, distinct):
        if len(sentences) >= _FEWEST_SENTENCES:
            utterances = analyse_sentences(nlp, sentences)
            for utterance, paragraph in zip(utterances, paragraphs, strict=True):
                utterance.sentence.paragraph = paragraph
            cuts = np.array_split(np.arange(len(utterances)), -(-len(utterances) // _PIECE))
            name, parts = str(len(documents)), [slice(cut[0], cut[-1] + 1) for cut in cuts]
            documents.append([TrainingText(name, utterances[p], paragraphs[p]) for p in parts])
    if len(documents) < FEWEST_TEXTS:
        raise CoherenceError(
            f"Training needs at least {FEWEST_TEXTS} different texts of {_FEWEST_SENTENCES} or "
            f"more sentences, and found {len(documents)} among {len(given)}. "
            "Add texts: a few hundred work well."
        )
    random.Random(0).shuffle(documents)
    return documents


def _measure(
    assessor: Assessor | None, samples: Sequence[TrainingText[Utterance]]
) -> dict[str, float | None]:
    if assessor is None:
        return {"shuffle_accuracy": None, "tau": None}
    rng, texts, taus = random.Random(0), [sample.sentences for sample in samples], []
    for text in texts:
        [key] = shuffles(len(text), rng, 1)
        found, _ = search(assessor.terms([text[i] for i in key]), method="beam")
        taus.append(kendall_tau([key[i] for i in found[0].order]))
    return {"shuffle_accuracy": shuffle_accuracy(assessor, texts), "tau": fmean(taus)}
