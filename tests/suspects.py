"""What a check suspects before its weights have a say, so that a guard can be tested alone."""

from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.pipeline.merger import resolver_in
from spacy_coherence.pipeline.repair.clause_order import read_utterances
from spacy_coherence.research.training.examples import Teacher


def suspects_in(nlp, code, text):
    """The first three words of each."""
    analysed = Teacher(nlp, resolver_in(nlp)).analyse(read_utterances(nlp(text)))
    return [" ".join(analysed.words(s.place)[:3]) for s in CHECKS[code].suspects(analysed)]
