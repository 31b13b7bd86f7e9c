from hypothesis import given
from hypothesis import strategies as st

from spacy_coherence.batch.ratings import Rating, cutoffs_for, store_ratings, stored_ratings

SCORES = st.floats(0, 1) | st.sampled_from([0.0, 0.5, 0.5000000000000001, 1.0])
RATINGS = st.builds(Rating, SCORES, st.sampled_from([None, None, "wrong_language"]))


@given(st.lists(st.lists(RATINGS, max_size=8), min_size=1, max_size=3), st.floats(0, 1))
def test_the_cutoffs_keep_what_sorting_would(tmp_path_factory, shards, share):
    paths = [tmp_path_factory.getbasetemp() / f"{n}.ratings" for n in range(len(shards))]
    for ratings, path in zip(shards, paths, strict=True):
        store_ratings(ratings, path)
        assert list(stored_ratings(path)) == ratings
    scores = [[r.score for r in ratings if not r.obstacle] for ratings in shards]
    ranked = sorted((-score, n) for n, shard in enumerate(scores) for score in shard)
    kept = []
    for n, (least, ties) in enumerate(cutoffs_for(share, paths)):
        kept += [(-score, n) for score in scores[n] if score > least]
        kept += [(-least, n)] * min(ties, scores[n].count(least))
    assert sorted(kept) == ranked[: int(share * len(ranked) + 0.5)]
