import gc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from samples import TEXT
from thinc.api import Maxout, get_current_ops
from threadpoolctl import threadpool_info, threadpool_limits

from spacy_coherence.support import ops
from spacy_coherence.support.ops import no_collection, one_thread
from spacy_coherence.text.sentence import Sentence


def blas_threads():
    return [pool["num_threads"] for pool in threadpool_info() if "numpy" in pool["filepath"]]


def test_the_base_computes_the_same_and_other_pipelines_are_untouched(nlp, pieces):
    ours, theirs = (p.get_pipe("tok2vec").model for p in (nlp, pieces))
    assert (ours.ops.use_blis, theirs.ops.use_blis, get_current_ops().use_blis) == (0, 1, 1)
    texts = [TEXT, "", "Sie kam , sie kam, und kam dann."]
    docs = [pieces.make_doc(text) for text in texts]
    docs[2][1].norm_ = "ging"
    for own, other in zip(ours.predict(docs), theirs.predict(docs), strict=True):
        np.testing.assert_allclose(own, other, atol=1e-3)


@pytest.mark.parametrize("is_train", [False, True])
def test_a_layers_shortcut_gives_thincs_output_and_gradient(is_train, monkeypatch):
    monkeypatch.setattr(ops, "_ROWS_IN_CACHE", 7)
    rng, model = np.random.default_rng(0), Maxout(5, 8, normalize=True).initialize()
    for layer in model.walk():
        for name in layer.param_names:
            layer.set_param(name, rng.standard_normal(layer.get_param(name).shape, np.float32))
    X, dY = (rng.standard_normal((20, width), np.float32) for width in (8, 5))
    expected, thincs = model(X, is_train)
    found, backprop = ops.use_blas(model.copy())(X, is_train)
    np.testing.assert_allclose(found, expected, atol=1e-4)
    np.testing.assert_allclose(backprop(dY), thincs(dY), atol=1e-3)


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
