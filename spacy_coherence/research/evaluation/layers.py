"""How many of the transformer's layers to run: a small link network trained on each depth."""

import random
from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language

from ...fields.encoder.transformer import Encoder
from ...pipeline.coherence import assessor_of
from ...score.models.link.loss import link_gradient
from ...score.models.link.profile import Profile
from ...score.models.utterance import Utterance
from ...support.checkpoints import NO_CHECKPOINTS
from ...training.mixtures import TrainingText
from ..training.contextual import train_contextual_link
from ..training.parsed_corpora import reader
from .ablation import shuffle_wins
from .tables import Table

_GENRES = ("wikipedia", "wikinews")
_PASSAGES = {"train": 300, "validation": 150}
_NETWORK = {"rows": 5000, "cue_width": 16, "width": 96, "pair_width": 64, "product_width": 24}
_EPOCHS = 6


def evaluate_layers(nlp: Language, corpus: Path, name: str, depths: Sequence[int]) -> Table:
    table = Table(
        f"A small link network on the first layers of {name}",
        note="Trained on {train} and tested on {validation} passages a genre.".format(**_PASSAGES),
    )
    texts = {
        part: {genre: list(reader(nlp, corpus)(genre, part, size)) for genre in _GENRES}
        for part, size in _PASSAGES.items()
    }
    for depth in (0, *depths):
        encoder = Encoder(name, depth) if depth else None
        if encoder:
            encoder.load_pretrained()
            encoder.cache_in(corpus / "encodings")
        train, validation = (
            {genre: _profiles(found, encoder) for genre, found in texts[part].items()}
            for part in _PASSAGES
        )
        lexicon = assessor_of(nlp).ensemble.link.lexicon
        sources = [(samples, 1.0) for samples in train.values()]
        link = train_contextual_link(lexicon, sources, _EPOCHS, NO_CHECKPOINTS, **_NETWORK)
        row = f"{depth} layers" if depth else "no transformer"
        for genre, profiles in validation.items():
            scores = [link.scores(link.bag(text.sentences)) for text in profiles]
            wins = shuffle_wins(scores, random.Random(0))
            loss = sum(link_gradient(found, [len(found.start)], {})[0] for found in scores)
            table.add(row, f"{genre}: shuffle (%)", 100 * sum(map(sum, wins)) / sum(map(len, wins)))
            table.add(
                row, f"{genre}: loss", f"{loss / sum(len(found.start) for found in scores):.2f}"
            )
    return table


def _profiles(
    samples: Sequence[TrainingText[Utterance]], encoder: Encoder | None
) -> list[TrainingText[Profile]]:
    if encoder:
        encoder.encode([u.sentence for sample in samples for u in sample.sentences])
    return [
        TrainingText(name, [Utterance(u.sentence, u.mentions).profile for u in text], paragraphs)
        for name, text, paragraphs in samples
    ]
