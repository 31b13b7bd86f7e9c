import threading

import pytest

from spacy_coherence.app.service.worker import MOST_LONG, MOST_SHORT, QueueFullError, Worker


@pytest.fixture
def busy():
    """A worker in the middle of a job, and the way to end that."""
    worker, started, release = Worker(), threading.Event(), threading.Event()
    worker.submit(lambda: started.set() or release.wait(60), is_long=True)
    assert started.wait(60)
    yield worker, release.set
    release.set()


def test_short_jobs_go_first_and_a_long_one_still_has_its_turn(busy):
    (worker, release), done = busy, []
    kinds = [True] * MOST_LONG + [False] * MOST_SHORT
    futures = [worker.submit(lambda k=kind: done.append(k), is_long=kind) for kind in kinds]
    release()
    for future in futures:
        future.result(60)
    assert 0 < done.index(True) < MOST_SHORT


def test_a_cancelled_job_frees_its_place_and_is_not_run(busy):
    (worker, release), done = busy, []
    futures = [worker.submit(lambda n=n: done.append(n), is_long=True) for n in range(MOST_LONG)]
    with pytest.raises(QueueFullError):
        worker.submit(list, is_long=True)
    futures[0].cancel()
    last = worker.submit(lambda: 1 / 0, is_long=True)
    futures[1].cancel()
    release()
    assert isinstance(last.exception(60), ZeroDivisionError)
    assert done == list(range(2, MOST_LONG))
    assert worker.submit(lambda: 7, is_long=False).result(60) == 7
