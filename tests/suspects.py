"""What a check suspects before its weights have a say, so that a guard can be tested alone."""

from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.pipeline.repair.clause_order import read_utterances
from spacy_coherence.research.training.examples import Teacher


def suspects_in(nlp, code, text, assess=None):
    """The first three words of each. `assess` gives the score's say, from the sentences' words."""
    analysed = Teacher(nlp).analyse(read_utterances(nlp(text)))
    analysed.assessment = assess and assess([s.words for s in analysed.sentences])
    return [" ".join(analysed.words(s.place)[:3]) for s in CHECKS[code].suspects(analysed)]
