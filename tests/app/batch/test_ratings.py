from hypothesis import given
from hypothesis import strategies as st

from spacy_coherence.app.batch.ratings import Rating, cutoffs_for, store_ratings, stored_ratings

# Equal scores differ in their last digits.
SCORES = st.builds(lambda n, noise: n / 20 + noise, st.integers(0, 20), st.floats(0, 1e-6))
RATINGS = st.builds(
    Rating, SCORES, st.sampled_from([None, None, "wrong_language"]), st.floats(0, 1)
)


@given(st.lists(st.lists(RATINGS, max_size=8), min_size=1, max_size=3), st.floats(0, 1))
def test_the_cutoffs_keep_what_sorting_would(tmp_path_factory, shards, share):
    paths = [tmp_path_factory.getbasetemp() / f"{n}.ratings" for n in range(len(shards))]
    for ratings, path in zip(shards, paths, strict=True):
        store_ratings(ratings, path)
        assert list(stored_ratings(path)) == ratings
    scores = [
        [r.score for r in ratings if not r.obstacle and r.coverage >= 0.2] for ratings in shards
    ]
    ranked = sorted((-round(score, 2), n) for n, shard in enumerate(scores) for score in shard)
    kept = []
    for n, (least, ties, slack) in enumerate(cutoffs_for(share, paths, 0.2)):
        kept += [(-round(score, 2), n) for score in scores[n] if score > least + slack]
        equal = [(-round(score, 2), n) for score in scores[n] if abs(score - least) <= slack]
        kept += equal[: min(ties, len(equal))]
    assert sorted(kept) == ranked[: int(share * len(ranked) + 0.5)]
