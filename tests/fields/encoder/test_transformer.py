import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import parsed
from tiny_encoder import WIDTH, write_tiny_encoder

from spacy_coherence import CoherenceError
from spacy_coherence.fields.encoder.transformer import ENCODER, Encoder


def loaded(name, layers=2):
    encoder = Encoder(name, layers)
    encoder.load_pretrained()
    return encoder


def vectors(encoder, *sentences):
    rows = [parsed("x/NN/nk/0 " * len(words)) for words in sentences]
    for row, words in zip(rows, sentences, strict=True):
        row.words = list(words)
    return [encoding.vectors for encoding in encoder.encode(rows)]


@pytest.fixture(scope="module")
def encoder(tiny):
    return loaded(tiny)


def test_a_word_is_the_mean_of_its_pieces_in_the_chosen_layer(tiny, encoder):
    from transformers import AutoModel, AutoTokenizer

    pieces = AutoTokenizer.from_pretrained(tiny)("Er kam .", return_tensors="pt")
    output = AutoModel.from_pretrained(tiny)(**pieces, output_hidden_states=True)
    hidden = output.hidden_states[2][0].detach().numpy()
    expected = [hidden[1:3].mean(axis=0), hidden[3:6].mean(axis=0), hidden[6]]
    found = vectors(encoder, ["Sie", "schlief", "lange", "aus"], ["Er", "kam", "."], ["Ja"])[1]
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_the_end_of_a_very_long_sentence_is_read(encoder):
    cats, dogs = vectors(encoder, ["und"] * 300 + ["Katzen"], ["und"] * 300 + ["Hunde"])
    assert np.abs(cats).sum(axis=1).min() > 0
    assert not np.allclose(cats[-2], dogs[-2], atol=1e-3)
    np.testing.assert_allclose(cats[:200], dogs[:200], atol=1e-5)


WORD = st.text(st.characters(codec="utf-8"), min_size=1, max_size=90) | st.sampled_from(
    ["[PAD]", "[SEP]", "\u200b", "a" * 200, "Haus"]
)


@given(st.lists(st.lists(WORD, min_size=1, max_size=8), min_size=1, max_size=4))
def test_any_words_get_the_same_vectors_alone_and_in_a_batch(encoder, sentences):
    for words, together in zip(sentences, vectors(encoder, *sentences), strict=True):
        assert together.shape == (len(words), WIDTH)
        np.testing.assert_allclose(together, vectors(encoder, words)[0], atol=1e-4, equal_nan=False)


def test_the_cache_spares_the_work_and_never_serves_another_encoder(tiny, tmp_path, monkeypatch):
    first, second = loaded(tiny), loaded(tiny)
    first.cache_in(tmp_path)
    (stored,) = vectors(first, ["Er", "kam"])
    second.cache_in(tmp_path)
    monkeypatch.setattr(second, "_predict", lambda sentences: dict.fromkeys(sentences))
    np.testing.assert_array_equal(vectors(second, ["Er", "kam"])[0], stored)

    namesake = loaded(write_tiny_encoder(tmp_path / tiny.rsplit("/")[-1], seed=1))
    (own,) = vectors(namesake, ["Er", "kam"])
    namesake.cache_in(tmp_path)
    assert len(list(tmp_path.glob("*.sqlite"))) == 1
    np.testing.assert_allclose(vectors(namesake, ["Er", "kam"])[0], own, atol=0.01)


def test_an_encoder_that_cannot_be_had_is_named(tiny, tmp_path):
    with pytest.raises(CoherenceError, match="cannot be loaded"):
        loaded(str(tmp_path))
    for layers in (0, 4):
        with pytest.raises(CoherenceError, match="from 1 to 3"):
            loaded(tiny, layers)


@pytest.mark.parametrize("file", ["model.safetensors", "tokenizer.json"])
def test_a_damaged_file_is_named(tiny, tmp_path, file):
    copy = shutil.copytree(tiny, tmp_path / "copy")
    (copy / file).write_bytes((copy / file).read_bytes()[:300])
    with pytest.raises(CoherenceError, match="damaged"):
        loaded(str(copy))


def test_the_default_encoder_is_fetched_at_a_fixed_revision(tiny, monkeypatch):
    revisions = set()

    def download(name, file, revision):
        revisions.add(revision)
        return f"{tiny}/{file}"

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    encoder = loaded(ENCODER)
    assert (encoder.width, [len(revision) for revision in revisions]) == (WIDTH, [40])
    assert tiny.encode() not in encoder.to_state()["transformer"].tobytes()
