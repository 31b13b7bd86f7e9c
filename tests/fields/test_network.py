import numpy as np
from samples import TEXT

from spacy_coherence.fields import network
from spacy_coherence.fields.features import token_features
from spacy_coherence.text.sentence import read_sentences


def test_scores_do_not_depend_on_where_the_pieces_are_cut(nlp, monkeypatch):
    doc = nlp(TEXT)
    sentences = read_sentences(doc)
    inputs = [network.TaggerInput(doc, sentences, list(map(token_features, sentences)))]
    model = nlp.get_pipe("topo_fields").model
    whole = np.vstack(model.predict(inputs))
    monkeypatch.setattr(network, "_ROWS_PER_PIECE", 7)
    np.testing.assert_allclose(np.vstack(model.predict(inputs)), whole, atol=1e-3)
