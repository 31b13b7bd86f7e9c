"""The steps of `project.yml` that train the weights, other than those of the checks."""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ...entities.resolver import Resolver, shipped_resolver
from ...formats.command import ProcessesOption, new_app
from ...pipeline import fast
from ...pipeline.base import load_base
from ...pipeline.coherence import assessor_of
from ...pipeline.merger import resolver_in
from ...pipeline.standalone import encoder_in
from ...score.factors import Factors
from ...score.models.link.model import LinkModel
from ...score.models.pairs import PairModel
from ...score.models.topic import TopicLexicon
from ...score.models.utterance import Utterance
from ...score.reader.language_model import LanguageModel
from ...support import weights
from ...support.checkpoints import in_processes, resumable
from ...support.errors import CoherenceError
from ...text.sentence import read_sentences
from ...text.vectors import WordVectors
from ...training import topic
from ...training.second_reader import with_pairs
from ..corpora.catalogue import TRAINING_GENRES, corpora_of, read_corpus
from ..corpora.parsed import read_shards
from ..training import constituents, contextual, distillation, resolver, shipped
from ..training.kinds import with_kinds
from ..training.parsed_corpora import texts_of
from .step_parts import Limit, is_trained, pipeline_with, training_on, write_weights

app = new_app("Training.")

_PASSAGES_FOR_KINDS = 1500
_CONSTITUENT_PASSAGES = {**dict.fromkeys(TRAINING_GENRES, 1200), "biographies": 100}


@app.command()
def train_pronouns(
    corpus: Path,
    output: Path,
    tagger: Path | None = None,
    limit: Limit = 0,
    processes: ProcessesOption = 1,
) -> None:
    nlp = pipeline_with(tagger)
    with training_on(nlp, corpus, output, [], limit, processes) as (read, _):
        write_weights(resolver.train_resolver(nlp.vocab, read).to_state(), output)


@app.command()
def train_kinds(corpus: Path, vectors: str, start: Path, output: Path) -> None:
    """Add the kinds of names and nouns to the resolver in `start`."""
    vocab = load_base(vectors).vocab
    texts = [
        list(map(Utterance, read_sentences(doc)))
        for name in TRAINING_GENRES
        for doc in read_shards(corpus / name / "train", vocab, _PASSAGES_FOR_KINDS)
    ]
    before = Resolver.from_state(weights.read(start)) if is_trained(start) else shipped_resolver()
    write_weights(with_kinds(before, vocab, texts).to_state(), output)


@app.command()
def train_topics(
    assets: Path,
    vectors: str,
    output: Path,
    limit: Limit = 12_000,
    steps: int = 1500,
    processes: ProcessesOption = 1,
) -> None:
    def texts_in(name: str) -> list[topic.NamedText]:
        return [(p.name, p.sentences) for p in read_corpus(assets, name, "train")[: limit or None]]

    names = corpora_of("training")
    sources = dict(zip(names, in_processes(texts_in, names, processes), strict=True))
    counted = (text for texts in sources.values() for _, text in texts[: shipped.TEXTS_FOR_RARITY])
    table = topic.train_table(load_base(vectors).vocab, sources, steps)
    write_weights(TopicLexicon(topic.count_gram_rarity(counted), table).to_state(), output)


@app.command()
def train_link(
    corpus: Path, tagger: Path, topics: Path, output: Path, processes: ProcessesOption = 1
) -> None:
    nlp, lexicon = pipeline_with(tagger), TopicLexicon.from_state(weights.read(topics))
    with training_on(nlp, corpus, output, [topics], 0, processes) as (read, checkpoints):
        write_weights(shipped.train_link(read, nlp.vocab, lexicon, checkpoints).to_state(), output)


@app.command()
def train_scorer(
    corpus: Path,
    tagger: Path,
    link: Path,
    output: Path,
    pronouns: Path | None = None,
    limit: Limit = 0,
    processes: ProcessesOption = 1,
) -> None:
    nlp = pipeline_with(tagger, pronouns)
    if is_trained(link):
        model = LinkModel.from_state(weights.read(link), nlp.vocab)
    else:
        model = assessor_of(nlp).ensemble.link
    with training_on(nlp, corpus, output, [link, pronouns], limit, processes) as (
        read,
        checkpoints,
    ):
        assessor = shipped.train_assessor(read, model, resolver_in(nlp), checkpoints)
        write_weights(assessor.to_state(), output)


@app.command()
def distil(
    corpus: Path,
    tagger: Path,
    link: Path,
    output: Path,
    rounds: float = 6,
    limit: Limit = 0,
    processes: ProcessesOption = 1,
) -> None:
    nlp = pipeline_with(tagger)
    teacher = LinkModel.from_state(weights.read(link), nlp.vocab)
    with training_on(nlp, corpus, output, [link, rounds], limit, processes) as (
        read,
        checkpoints,
    ):
        sources = shipped.read_profiles(read)
        student = distillation.distil_link(nlp.vocab, teacher, sources, rounds, checkpoints)
        write_weights(student.to_state(), output)


@app.command()
def train_fast_scorer(
    corpus: Path,
    tagger: Path,
    student: Path,
    scorer: Path,
    output: Path,
    pronouns: Path | None = None,
    limit: Limit = 0,
    processes: ProcessesOption = 1,
) -> None:
    nlp = pipeline_with(tagger, pronouns, scorer)
    shipped_file = weights.SHIPPED / fast.WEIGHTS
    state = weights.read(student) if is_trained(student) else weights.read(shipped_file)["link"]
    link, scale = LinkModel.from_state(state, nlp.vocab), assessor_of(nlp).calibration.scale
    assert isinstance(scale, Factors)
    with training_on(nlp, corpus, output, [student], limit, processes) as (read, checkpoints):
        held_out = shipped.read_held_out(read)
        assessor = distillation.calibrate_student(link, held_out, scale.fluency, checkpoints)
        write_weights(assessor.to_state(), output)


@app.command()
def train_constituents(
    corpus: Path, tagger: Path, output: Path, limit: Limit = 0, processes: ProcessesOption = 1
) -> None:
    nlp = pipeline_with(tagger)
    with training_on(nlp, corpus, output, [], limit, processes) as (read, checkpoints):
        parts = (texts_of(read, name, "train", n) for name, n in _CONSTITUENT_PASSAGES.items())
        vectors = WordVectors.fit(nlp.vocab)
        write_weights(
            constituents.train_constituents([*chain(*parts)], vectors, checkpoints), output
        )


@app.command()
def train_pairs(
    assets: Path, output: Path, examples: int = 24_000, processes: ProcessesOption = 1
) -> None:
    from ..training import pairs  # which needs torch

    texts = {
        name: [passage.sentences for passage in read_corpus(assets, name, "train")]
        for name in corpora_of("training")
    }
    rivalries = pairs.draw_rivalries(texts, examples)
    del texts
    with resumable(output, [assets / "sources.json", examples], processes) as checkpoints:
        write_weights(pairs.train_pairs(LanguageModel(), rivalries, checkpoints).to_state(), output)


@app.command()
def weigh_pairs(
    corpus: Path,
    pairs: Path,
    output: Path,
    tagger: Path | None = None,
    pronouns: Path | None = None,
    scorer: Path | None = None,
    texts: Annotated[int, typer.Option(help="The most passages of each corpus.")] = 8,
    processes: ProcessesOption = 1,
) -> None:
    """Add the second reader to the default's `scorer`."""
    nlp, model = pipeline_with(tagger, pronouns, scorer), PairModel(**weights.read(pairs))
    inputs = [pairs, pronouns, scorer, texts]
    with training_on(nlp, corpus, output, inputs, 0, processes) as (read, checkpoints):
        held_out = shipped.read_held_out(read, texts, ["validation"])
        write_weights(with_pairs(assessor_of(nlp), model, held_out, checkpoints).to_state(), output)


@app.command()
def train_trf_scorer(
    corpus: Path,
    tagger: Path,
    output: Path,
    pronouns: Path | None = None,
    scorer: Path | None = None,
    limit: Limit = 0,
    processes: ProcessesOption = 1,
) -> None:
    """Add to the default's `scorer` a link network that reads the tagger's transformer."""
    nlp = pipeline_with(tagger, pronouns, scorer)
    if encoder_in(nlp) is None:
        raise CoherenceError("The tagger has no transformer. Train one with `trf-tagger`.")
    with training_on(nlp, corpus, output, [pronouns, scorer], limit, processes) as (
        read,
        checkpoints,
    ):
        assessor = contextual.train_contextual_assessor(read, assessor_of(nlp), checkpoints)
        write_weights(assessor.to_state(), output)
