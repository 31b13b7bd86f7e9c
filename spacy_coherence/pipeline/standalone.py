"""From sentences to utterances, each analysed as if it stood alone."""

import re
from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..fields.encoder.transformer import Encoder
from ..score.models.utterance import Utterance
from ..support.errors import CoherenceError
from ..text.segmentation import as_one_sentence, find_rows
from ..text.sentence import with_fields
from .doc_cache import sentences_of
from .tagger import TopoFields

_AFTER_PARSING = ("topo_fields", "entity_merger", "coherence")


def names_of(nlp: Language, factory: str) -> list[str]:
    return [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory == factory]


def encoder_in(nlp: Language) -> Encoder | None:
    """The tagger's transformer, also where the tagger is disabled."""
    taggers = (pipe for _, pipe in nlp.components if isinstance(pipe, TopoFields))
    return next(filter(None, (tagger._encoder for tagger in taggers)), None)


def encode(nlp: Language, utterances: Sequence[Utterance]) -> None:
    """Make up for encodings that the tagger did not just leave with these sentences."""
    if encoder := encoder_in(nlp):
        encoder.encode([utterance.sentence for utterance in utterances])


def parse_alone(nlp: Language, docs: Iterable[Doc | str], batch_size: int = 256) -> Iterator[Doc]:
    """Run the base pipeline only. A string is taken as one sentence."""
    ours = [name for factory in _AFTER_PARSING for name in names_of(nlp, factory)]
    given = (as_one_sentence(nlp.make_doc(doc)) if isinstance(doc, str) else doc for doc in docs)
    return nlp.pipe(given, disable=ours, batch_size=batch_size)


def split_texts(nlp: Language, texts: Iterable[str]) -> Iterator[tuple[list[str], list[int]]]:
    """Each text's sentences, and the number of each one's paragraph."""
    for doc in parse_alone(nlp, map(nlp.make_doc, texts), batch_size=8):
        rows = find_rows(doc)
        yield [doc[r.tokens[0] : r.tokens[-1] + 1].text for r in rows], [r.paragraph for r in rows]


def utterances_of_parsed(nlp: Language, docs: Iterable[Doc]) -> Iterator[list[Utterance]]:
    """Each parsed Doc's utterances, with fields from the pipeline's tagger."""
    taggers = [nlp.get_pipe(name) for name in names_of(nlp, "topo_fields")]
    if nlp.lang == "de" and not taggers:
        raise CoherenceError(
            "The pipeline lacks 'topo_fields'. Add it, or use spacy_coherence.load()."
        )
    for batch in minibatch(docs, 64):
        tagger = taggers[0] if taggers else None
        fields = tagger.predict(batch) if isinstance(tagger, TopoFields) else [[] for _ in batch]
        for doc, spans in zip(batch, fields, strict=True):
            yield list(map(Utterance, with_fields(sentences_of(doc), spans)))


def analyse_sentences(nlp: Language, sentences: Sequence[str]) -> list[Utterance]:
    utterances = []
    for index, found in enumerate(utterances_of_parsed(nlp, parse_alone(nlp, sentences))):
        if not found and (words := re.findall(r"[^\W_]+", sentences[index])):
            # It is given as a sentence, whatever markup it looks like.
            found = next(utterances_of_parsed(nlp, parse_alone(nlp, [" ".join(words)])))
        if len(found) != 1:
            problem = "is too long for a sentence" if len(sentences[index]) > 200 else "has no word"
            raise CoherenceError(
                f"{sentences[index][:40]!r} {problem}. Remove it from the sentences."
            )
        utterances += found
    return utterances
