import numpy as np
import pytest

from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.research.steps import training_steps
from spacy_coherence.research.training import lessons
from spacy_coherence.score.models.link.model import LinkModel
from spacy_coherence.support.checkpoints import NO_CHECKPOINTS
from spacy_coherence.training.mixtures import TrainingText


class Teacher:
    """With a `sign` of -1, it finds that each sentence belongs before those that it follows."""

    def __init__(self, sign):
        self.sign = sign

    def judge_pairs(self, utterances, is_read):
        places = np.arange(len(utterances))
        later = 20.0 * self.sign * np.sign(places - places[:, None])
        return np.array([later * is_read, later * is_read, 0 * later])


@pytest.mark.parametrize("sign", [1, -1])
def test_a_network_learns_the_teachers_order_and_not_the_writers(nlp, report_utterances, sign):
    def read(name, part, limit):
        texts = report_utterances[1:] if name == "novels" else []
        return (TrainingText(str(n), text, [0] * len(text)) for n, text in enumerate(texts))

    shipped = assessor_of(nlp).ensemble.link
    link = LinkModel(shipped.lexicon, [shipped.networks[0].copy()])
    taught = lessons.read_lessons(read, Teacher(sign), 30, NO_CHECKPOINTS)
    assert 10 < len(taught) <= 30
    lessons.teach(link, lambda utterance: utterance.profile, read, taught)
    bag = link.bag([utterance.profile for utterance in report_utterances[0][:4]])
    for head in ("follows", "before"):
        tables = (getattr(model.scores(bag), head) for model in (shipped, link))
        before, after = (np.triu(table - table.T).sum() for table in tables)
        assert sign * (after - before) > 0.5, head


def test_only_a_network_that_was_trained_anew_is_taught(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    network = tmp_path / "link.zip"
    training_steps._LESSONS.parent.mkdir(parents=True)
    training_steps.write_weights({"Es regnet.": np.ones(2)}, training_steps._LESSONS)
    assert not training_steps._lessons(network)
    network.touch()
    assert list(training_steps._lessons(network)) == ["Es regnet."]
