import gc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from samples import TEXT
from thinc.api import get_current_ops
from threadpoolctl import threadpool_info, threadpool_limits

from spacy_coherence.support.ops import no_collection, one_thread
from spacy_coherence.text.sentence import Sentence


def blas_threads():
    return [pool["num_threads"] for pool in threadpool_info() if "numpy" in pool["filepath"]]


def test_the_base_computes_the_same_and_other_pipelines_are_untouched(nlp, pieces):
    ours, theirs = (p.get_pipe("tok2vec").model for p in (nlp, pieces))
    assert (ours.ops.use_blis, theirs.ops.use_blis, get_current_ops().use_blis) == (0, 1, 1)
    np.testing.assert_allclose(nlp(TEXT).tensor, pieces(TEXT).tensor, atol=1e-3)


def test_the_callers_number_of_threads_comes_back():
    def inside(_):
        with one_thread():
            return blas_threads()

    with threadpool_limits(2, user_api="blas"):
        assert (inside(0), blas_threads()) == ([1], [2])
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(inside, range(20)))
        assert blas_threads() == [2]


def test_the_collector_is_as_the_caller_had_it(nlp):
    assert [gc.isenabled() for _ in nlp.pipe([TEXT] * 3, batch_size=2)] == [True] * 3
    with pytest.raises(ValueError, match="E1041"):
        list(nlp.pipe([TEXT, 7]))
    assert gc.isenabled()
    with no_collection():
        nlp(TEXT)
        assert not gc.isenabled()


def test_what_was_read_is_freed_without_the_collector(nlp):
    def sentences():
        return sum(type(thing) is Sentence for thing in gc.get_objects())

    with no_collection():
        before, docs = sentences(), [nlp(TEXT), *nlp.pipe([TEXT])]
        assert sentences() == before
    assert all(doc._.coherence.score for doc in docs)
