"""The weights of `de_fast`: a link network on word shapes, with scales of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from spacy.vocab import Vocab

from ..entities.detectors.repetition import Layout
from ..support.weights import State
from ..text.plain import PlainSentence
from .calibration import Calibration
from .evidence import Assessment, Evidence, add_cohesion, add_repetitions, stretches, weigh
from .models.link.model import LinkModel
from .models.link.profile import Profile
from .models.link.surface import surface_profile


@dataclass
class FastAssessor:
    link: LinkModel
    calibration: Calibration

    def assess(self, texts: Sequence[Sequence[PlainSentence]]) -> Iterator[Assessment]:
        """Each text has two sentences or more."""
        profiles = [[surface_profile(sentence.text) for sentence in text] for text in texts]
        for text, evidence in zip(texts, surface_evidence(self.link, profiles, texts), strict=True):
            paragraphs, sections = [s.paragraph for s in text], [s.section for s in text]
            score, factors, seams, strays, fluency = self.calibration.judge(evidence, sections)
            links = self.calibration.links(evidence, paragraphs, sections)
            scores = factors | {"link": self.calibration.mix(evidence)}
            yield Assessment(score, scores, links, evidence, seams, strays, fluency)

    def to_state(self) -> State:
        return {"link": self.link.to_state(), "calibration": self.calibration.to_state()}

    @classmethod
    def from_state(cls, state: State, vocab: Vocab) -> "FastAssessor":
        link = LinkModel.from_state(state["link"], vocab)
        return cls(link, Calibration.from_state(state["calibration"]))


def surface_evidence(
    link: LinkModel, texts: Sequence[Sequence[Profile]], layouts: Sequence[Layout] = ()
) -> Iterator[Evidence]:
    """The network reads the stretches of all texts in batches."""
    topics = link.lexicon.topics
    assert topics, "A surface model has a lexicon of topics."
    bags = (link.bag(text[part]) for text in texts for part in stretches(len(text)))
    scored = ((scores, bag.similarity) for bag, scores in link.pipe(bags))
    for text, layout in zip_longest(texts, layouts):
        opinions, similarities = zip(*islice(scored, len(stretches(len(text)))), strict=True)
        evidence = weigh(opinions)
        sentences = [profile.text for profile in text]
        add_cohesion(evidence, opinions, similarities, sentences, topics)
        add_repetitions(evidence, sentences, layout)
        yield evidence
