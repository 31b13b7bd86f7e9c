"""The texts to measure on: those of the project's sources, or a user's."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, zip_longest
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from ....formats.records import read_texts
from ....pipeline.results.coherence import result_of
from ....text.plain import plain_sentences
from ....text.tidy import Tidied
from ...corpora.catalogue import FEWEST_SENTENCES, LONGEST_SENTENCE, corpora_of, read_unseen
from ...corpora.parsed import read_shards
from ...corpora.passage import ENDS_SENTENCE, MAX_SENTENCES
from ..drafts.halves import read_drafts

_TWINS = {"wikipedia": "klexikon", "klexikon": "wikipedia"}


class Sample(NamedTuple):
    """`text` has its headings and paragraphs. `sentences` are those at its start, without them.
    `twin` has those of another text on the same topic."""

    text: str
    sentences: list[str]
    twin: Sequence[str] = ()


def movable(sentences: Iterable[str]) -> list[str]:
    """Sentences that stay apart in any order when they are joined by spaces.

    One without a final stop would run into its new neighbour and give the damage away. So it
    stays with its own neighbour, or is left out at the end of the text.
    """
    found: list[str] = []
    for sentence in (" ".join(sentence.split()) for sentence in sentences):
        goes_on = sentence[:1].islower() or not re.search(r"[^\W\d_]", sentence)
        if found and (goes_on or not ENDS_SENTENCE.search(found[-1])):
            found[-1] += f" {sentence}"
        else:
            found.append(sentence)
    return [sentence for sentence in found if ENDS_SENTENCE.search(sentence)]


def unseen_samples(assets: Path, part: str, limit: int) -> dict[str, list[Sample]]:
    sources = {
        name: usable((Sample(p.text, p.sentences) for p in read_unseen(assets, name, part)), limit)
        for name in corpora_of("unseen")
    }
    if any(assets.glob("drafts/*/")):
        sources["drafts"] = usable(_sections(assets / "drafts.jsonl", part), limit)
    return sources


def _sections(listing: Path, part: str) -> Iterator[Sample]:
    """The prose between two headings. The drafts take turns, so that no long one prevails."""
    rng, drafts = random.Random(0), []
    for record in read_drafts(listing, part):
        prose = (s for s in plain_sentences(Tidied(record.text)) if s.kind == "prose")
        sections = [[s.text for s in own] for _, own in groupby(prose, attrgetter("section"))]
        drafts.append(rng.sample(sections, len(sections)))
    return (Sample(" ".join(s), s) for s in chain(*zip_longest(*drafts)) if s)


def samples_in(
    nlp: Language, paths: Sequence[Path], limit: int, text_column: str | None = None
) -> dict[str, list[Sample]]:
    """By name, those of a user's files, or of parsed corpora of the project."""
    found: dict[str, list[Sample]] = {}
    for path in paths:
        if _is_parsed(path):
            name, samples = path.resolve().parent.name, _parsed_samples(nlp, path.resolve())
        else:
            texts = read_texts([path], text_column)
            name = path.name
            samples = (Sample(t, [s.text for s in result_of(nlp(t)).sentences]) for t in texts)
        found[str(path) if name in found else name] = usable(samples, limit)
    return found


def _is_parsed(path: Path) -> bool:
    return (path / "0000.spacy").is_file()


def _parsed_samples(nlp: Language, folder: Path) -> Iterator[Sample]:
    """Twins come from the same part of the other encyclopedia."""

    def texts(folder: Path) -> Iterator[tuple[str, list[str]]]:
        for doc in read_shards(folder, nlp.vocab):
            yield doc.user_data["name"], [sentence.text for sentence in doc.sents]

    other = folder.parent.parent / _TWINS.get(folder.parent.name, "") / folder.name
    twins = dict(texts(other)) if folder.parent.name in _TWINS and _is_parsed(other) else {}
    for name, sentences in texts(folder):
        yield Sample(" ".join(sentences), sentences, movable(twins.get(name, ())))


def usable(samples: Iterable[Sample], limit: int) -> list[Sample]:
    def distinct() -> Iterator[Sample]:
        # A text joined to its own copy would not be two texts.
        seen = set()
        for text, sentences, twin in samples:
            kept = movable(sentences)[:MAX_SENTENCES]
            fits = len(kept) >= FEWEST_SENTENCES and max(map(len, kept)) <= LONGEST_SENTENCE
            if fits and tuple(kept) not in seen:
                seen.add(tuple(kept))
                yield Sample(text, kept, twin)

    return list(islice(distinct(), limit))
