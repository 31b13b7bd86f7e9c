"""The steps of `project.yml` that train the score, for each of the three pipelines."""

from pathlib import Path

from spacy.language import Language

from ..corpora.catalogue import corpora_of, read_corpus
from ..models.link.model import LinkModel
from ..models.topic import TopicLexicon
from ..pipeline.base import load_base
from ..pipeline.coherence import assessor_of
from ..pipeline.standalone import encoder_in
from ..scoring.assessor import Assessor
from ..support import weights
from ..support.errors import CoherenceError
from ..training import contextual, distillation, shipped, topic
from ..training.parsed_corpora import Reader, reader
from .common import new_app
from .step_parts import Limit, with_tagger, write_weights

app = new_app("Training the score.")


@app.command()
def train_topics(
    assets: Path, vectors: str, output: Path, limit: Limit = 12_000, steps: int = 1500
) -> None:
    sources = {
        name: [(p.name, p.sentences) for p in read_corpus(assets, name, "train")[: limit or None]]
        for name in corpora_of("training")
    }
    counted = (text for texts in sources.values() for _, text in texts[: shipped.TEXTS_FOR_RARITY])
    table = topic.train_table(load_base(vectors).vocab, sources, steps)
    write_weights(TopicLexicon(topic.count_gram_rarity(counted), table).to_state(), output)


@app.command()
def train_link(corpus: Path, tagger: Path, topics: Path, output: Path) -> None:
    nlp = with_tagger(tagger)
    lexicon = TopicLexicon.from_state(weights.read(topics))
    write_weights(shipped.train_link(reader(nlp, corpus), nlp.vocab, lexicon).to_state(), output)


@app.command()
def train_scorer(corpus: Path, tagger: Path, link: Path, output: Path, limit: Limit = 0) -> None:
    nlp = with_tagger(tagger)
    model = LinkModel.from_state(weights.read(link), nlp.vocab)
    write_weights(shipped.train_assessor(reader(nlp, corpus, limit), model).to_state(), output)


@app.command()
def distil(
    corpus: Path, tagger: Path, scorer: Path, output: Path, rounds: float = 6, limit: Limit = 0
) -> None:
    nlp = with_tagger(tagger)
    read, teacher = reader(nlp, corpus, limit), Assessor.from_state(weights.read(scorer), nlp.vocab)
    sources = shipped.read_profiles(read)
    student = distillation.distil_link(nlp.vocab, teacher.ensemble.link, sources, rounds)
    held_out = shipped.read_held_out(read)
    write_weights(distillation.calibrate_student(student, held_out).to_state(), output)


@app.command()
def train_trf_scorer(corpus: Path, tagger: Path, output: Path, limit: Limit = 0) -> None:
    """Add to the shipped coherence weights a link network that reads the tagger's transformer."""
    nlp = with_tagger(tagger)
    read, default = _encoding_reader(nlp, corpus, limit), assessor_of(nlp)
    first = contextual.train_first_network(read, default.ensemble.link.lexicon)
    link = contextual.join_networks(read, default.ensemble.link, first)
    write_weights(contextual.train_contextual_assessor(read, default, link).to_state(), output)


def _encoding_reader(nlp: Language, corpus: Path, limit: int) -> Reader:
    encoder = encoder_in(nlp)
    if encoder is None:
        raise CoherenceError("The tagger has no transformer. Train one with `trf-tagger`.")
    encoder.cache_in(corpus / "encodings")
    return reader(nlp, corpus, limit)
