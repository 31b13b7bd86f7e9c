"""The steps of `project.yml` that train the weights."""

import sys
from itertools import chain
from pathlib import Path

from spacy.vocab import Vocab

from ...findings.checker import Checker
from ...formats.command import ProcessesOption, new_app
from ...pipeline import fast
from ...pipeline.base import load_base
from ...pipeline.coherence import assessor_of, component_of
from ...pipeline.merger import resolver_in
from ...pipeline.migrations.components import upgrade_weights
from ...score.factors import Factors
from ...score.models.link.model import LinkModel
from ...score.models.link.surface import surface_profile
from ...score.models.topic import TopicLexicon
from ...score.models.utterance import Utterance
from ...score.reader.reader import Reader, shipped_reader
from ...score.reader.runtime import Source
from ...support import weights
from ...support.checkpoints import in_processes
from ...text.sentence import read_sentences
from ...text.vectors import WordVectors
from ...training import topic
from ...training.reader import with_reader
from ..corpora.catalogue import CORPORA, TRAINING_GENRES, corpora_of, read_corpus, read_whole
from ..corpora.parsed import read_shards
from ..corpora.passage import Passage
from ..training import constituents, distillation, documents, lessons, resolver, shipped
from ..training.examples import Teacher
from ..training.findings import train_scales
from ..training.kinds import with_kinds
from ..training.parsed_corpora import texts_of
from .step_parts import (
    ASSETS,
    CORPUS,
    SCORING,
    TOPICS,
    TRAINED,
    WEIGHTS,
    Limit,
    is_trained,
    pipeline_with,
    training_on,
    write_weights,
)

app = new_app("Training.")

_PASSAGES_FOR_KINDS = 1500
_CONSTITUENT_PASSAGES = {**dict.fromkeys(TRAINING_GENRES, 1200), "biographies": 100}
_LINK, _STUDENT, _LESSONS = (WEIGHTS / f"{name}.zip" for name in ("link", "student", "lessons"))


@app.command()
def train_pronouns(vectors: str, processes: ProcessesOption = 1) -> None:
    """The resolver, and the kinds of names and nouns, which are learned from `vectors`."""
    nlp, output = pipeline_with("topo_fields"), TRAINED["pronouns"]
    with training_on(nlp, output, [], 0, processes) as (read, _):
        trained = resolver.train_resolver(nlp.vocab, read)
    vocab = load_base(vectors).vocab
    texts = [
        list(map(Utterance, read_sentences(doc)))
        for name in TRAINING_GENRES
        for doc in read_shards(CORPUS / name / "train", vocab, _PASSAGES_FOR_KINDS)
    ]
    write_weights(with_kinds(trained, vocab, texts).to_state(), output)


@app.command()
def train_topics(
    vectors: str, limit: Limit = 12_000, steps: int = 1500, processes: ProcessesOption = 1
) -> None:
    def texts_in(name: str) -> list[topic.NamedText]:
        return [(p.name, p.sentences) for p in read_corpus(ASSETS, name, "train")[: limit or None]]

    names = corpora_of("training")
    sources = dict(zip(names, in_processes(texts_in, names, processes), strict=True))
    counted = (text for texts in sources.values() for _, text in texts[: shipped.TEXTS_FOR_RARITY])
    table = topic.train_table(load_base(vectors).vocab, sources, steps)
    write_weights(TopicLexicon(topic.count_gram_rarity(counted), table).to_state(), TOPICS)


@app.command()
def train_link(processes: ProcessesOption = 1) -> None:
    nlp, lexicon = pipeline_with("topo_fields"), TopicLexicon.from_state(weights.read(TOPICS))
    with training_on(nlp, _LINK, [TOPICS], 0, processes) as (read, checkpoints):
        write_weights(shipped.train_link(read, nlp.vocab, lexicon, checkpoints).to_state(), _LINK)


@app.command()
def read_lessons(count: int, processes: ProcessesOption = 1) -> None:
    """What the reader says of so many excerpts, for the link networks to learn from."""
    nlp, inputs = pipeline_with("topo_fields"), [TRAINED["reader"], count]
    with training_on(nlp, _LESSONS, inputs, 0, processes) as (read, checkpoints):
        found = lessons.read_lessons(read, _reader(), count, checkpoints) if count else {}
        write_weights(dict(found), _LESSONS)


def _reader() -> Reader:
    file = TRAINED["reader"]
    return Reader(**weights.read(file)) if is_trained(file) else shipped_reader()


def _lessons(network: Path) -> lessons.Lessons:
    """A shipped network that stands in for it has had its lessons."""
    return weights.read(_LESSONS) if network.exists() and _LESSONS.exists() else {}


@app.command()
def train_scorer(limit: Limit = 0, processes: ProcessesOption = 1) -> None:
    nlp, output = pipeline_with("topo_fields", "pronouns"), TRAINED["coherence"]
    if is_trained(_LINK):
        link = LinkModel.from_state(weights.read(_LINK), nlp.vocab)
    else:
        link = assessor_of(nlp).ensemble.link
    inputs = [_LINK, _LESSONS, TRAINED["pronouns"]]
    with training_on(nlp, output, inputs, limit, processes) as (read, checkpoints):
        lessons.teach(link, lambda utterance: utterance.profile, read, _lessons(_LINK))
        assessor = shipped.train_assessor(read, link, resolver_in(nlp), checkpoints)
        write_weights(assessor.to_state(), output)


@app.command()
def distil(rounds: float = 6, limit: Limit = 0, processes: ProcessesOption = 1) -> None:
    nlp, inputs = pipeline_with(*SCORING), [TRAINED["coherence"], rounds]
    with training_on(nlp, _STUDENT, inputs, limit, processes) as (read, checkpoints):
        teacher, sources = assessor_of(nlp).ensemble.link, shipped.read_profiles(read)
        student = distillation.distil_link(nlp.vocab, teacher, sources, rounds, checkpoints)
        write_weights(student.to_state(), _STUDENT)


@app.command()
def train_fast_scorer(limit: Limit = 0, processes: ProcessesOption = 1) -> None:
    nlp, output = pipeline_with(*SCORING), TRAINED["fast"]
    link, scale = _student(nlp.vocab), assessor_of(nlp).calibration.scale
    assert isinstance(scale, Factors)
    with training_on(nlp, output, [_STUDENT, _LESSONS], limit, processes) as (read, checkpoints):
        lessons.teach(link, lambda said: surface_profile(said.text), read, _lessons(_STUDENT))
        held_out = shipped.read_held_out(read)
        assessor = distillation.calibrate_student(link, held_out, scale.fluency, checkpoints)
        write_weights(assessor.to_state(), output)


def _student(vocab: Vocab) -> LinkModel:
    if is_trained(_STUDENT):
        return LinkModel.from_state(weights.read(_STUDENT), vocab)
    shipped_state = upgrade_weights("coherence_fast", weights.read(weights.SHIPPED / fast.WEIGHTS))
    return LinkModel.from_state(shipped_state["link"], vocab)


@app.command()
def train_documents(limit: Limit = 0) -> None:
    own = weights.SHIPPED / fast.WEIGHTS
    topics = weights.read(TOPICS) if is_trained(TOPICS) else weights.read(own)["link"]["topics"]
    sources = documents.read_documents(ASSETS, "train", limit)
    model = documents.train_documents(sources, TopicLexicon.from_state(topics))
    write_weights(model.to_state(), TRAINED["documents"])


@app.command()
def train_constituents(processes: ProcessesOption = 1) -> None:
    nlp, output = pipeline_with("topo_fields"), TRAINED["constituents"]
    with training_on(nlp, output, [], 0, processes) as (read, checkpoints):
        parts = (texts_of(read, name, "train", n) for name, n in _CONSTITUENT_PASSAGES.items())
        texts, vectors = [*chain(*parts)], WordVectors.fit(nlp.vocab)
        write_weights(constituents.train_constituents(texts, vectors, checkpoints), output)


@app.command()
def train_checks(limit: Limit = 0, processes: ProcessesOption = 1) -> None:
    nlp, output, inputs = pipeline_with(*SCORING), TRAINED["findings"], [*map(TRAINED.get, SCORING)]
    component_of(nlp)._checker.replace(weights.dumps({}), "no file")
    with training_on(nlp, output, inputs, limit, processes) as (read, checkpoints):
        write_weights(Checker(train_scales(Teacher(nlp), read, checkpoints)).to_state(), output)


@app.command()
def train_reader(steps: int, gpu_id: int = -1, processes: ProcessesOption = 1) -> None:
    """Its checkpoint stays, so that a run with more `steps` goes on from there."""
    from ..reader.training import train  # which needs torch

    by_genre: dict[str, list[Passage]] = {}
    for name in corpora_of("training"):
        whole = read_whole(ASSETS, name, "train", sys.maxsize)
        by_genre.setdefault(CORPORA[name].genre, []).extend(whole)
    output = TRAINED["reader"]
    reader = train(Source(), by_genre, steps, output.with_suffix(".checkpoint"), processes, gpu_id)
    write_weights(reader.to_state(), output)


@app.command()
def weigh_reader(limit: Limit = 8, processes: ProcessesOption = 1) -> None:
    """Add the reader to the default's weights."""
    nlp, output, file = pipeline_with(*SCORING), TRAINED["coherence_trf"], TRAINED["reader"]
    with training_on(nlp, output, [file, WEIGHTS], limit, processes) as (read, checkpoints):
        held_out = shipped.read_held_out(read, parts=["validation"])
        assessor = with_reader(assessor_of(nlp), _reader(), held_out, checkpoints)
        write_weights(assessor.to_state(), output)
