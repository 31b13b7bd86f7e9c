from spacy_coherence.app.batch import local
from spacy_coherence.formats.record import Record


def test_the_vocabulary_keeps_the_first_words_and_then_stops_growing(monkeypatch):
    monkeypatch.setattr(local, "_LOADED", {})
    monkeypatch.setattr(local, "_BATCH_RECORDS", 1)
    vocab = local.shared_pipeline("de_fast").vocab
    monkeypatch.setattr(local, "_KEPT_WORDS", len(vocab) + 20)
    records = (Record("", n, f"Das Haus{n} steht leer. Es wird verkauft.") for n in range(40))
    scores = [result["score"] for _, result in local.score_records(records, "de_fast")]
    assert len(scores) == 40 and all(scores)
    assert ("Haus0" in vocab, "Haus39" in vocab) == (True, False)
