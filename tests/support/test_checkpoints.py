import os

import numpy as np
import pytest

from spacy_coherence import CoherenceError
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.score.models.link.sets import LINK_V2
from spacy_coherence.support.checkpoints import Checkpoints, resumable
from spacy_coherence.support.weights import get_parameters
from spacy_coherence.training import link
from spacy_coherence.training.fitting import new_link_network, profiled
from spacy_coherence.training.mixtures import TrainingText


def squares(folder, stop_at=None):
    """The results, and the numbers that had to be computed."""
    computed = []

    def square(number):
        if number == stop_at:
            raise KeyboardInterrupt
        computed.append(number)
        return number**2

    with resumable(folder / "output", [folder / "input"]) as checkpoints:
        return checkpoints.map("squares", square, range(4)), computed


@pytest.mark.parametrize(("content", "computed"), [("same", [2, 3]), ("other", [0, 1, 2, 3])])
def test_a_stop_keeps_the_finished_pieces_of_the_same_input(tmp_path, content, computed):
    (tmp_path / "input").mkdir()
    (tmp_path / "input/file").write_text("same")
    with pytest.raises(KeyboardInterrupt):
        squares(tmp_path, stop_at=2)
    (tmp_path / "input/file").write_text(content)
    assert squares(tmp_path) == ([0, 1, 4, 9], computed)
    assert [path.name for path in tmp_path.iterdir()] == ["input"]


def test_two_processes_share_the_work_and_keep_its_order(tmp_path):
    checkpoints = Checkpoints(tmp_path, 2)
    numbers, workers = zip(
        *checkpoints.map_each("", lambda n: (n, os.getpid()), range(9), 2), strict=True
    )
    assert numbers == tuple(range(9)) and len(set(workers) - {os.getpid()}) == 2
    with pytest.raises(CoherenceError, match="fewer processes"):
        checkpoints.map("dying", os._exit, [1, 1])


def test_a_network_that_was_stopped_ends_as_one_that_was_not(
    nlp, report_utterances, tmp_path, monkeypatch
):
    lexicon = assessor_of(nlp).ensemble.link.lexicon
    texts = [profiled(TrainingText(str(n), t, [0] * 5)) for n, t in enumerate(report_utterances)]
    monkeypatch.setattr(link, "_BLOCK", 50)
    update, updates = link._update, []

    def trained(checkpoints, most_updates=99):
        def counted(*arguments):
            if len(updates) == most_updates:
                raise KeyboardInterrupt
            updates.append(update(*arguments))

        updates.clear()
        monkeypatch.setattr(link, "_update", counted)
        network = new_link_network(LINK_V2, rows=100, cue_width=4, width=8, pair_width=8)
        link.train_network(
            network, lexicon, [(texts, 1)], 200, batch_size=25, checkpoints=checkpoints
        )
        return get_parameters(network)

    whole = trained(Checkpoints())
    with pytest.raises(KeyboardInterrupt):
        trained(Checkpoints(tmp_path, 2), most_updates=6)
    np.testing.assert_equal(trained(Checkpoints(tmp_path, 2)), whole)
    assert len(updates) == 4
