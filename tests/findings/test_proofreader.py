import pickle

import numpy as np
import pytest
from faulty import SOUND

from spacy_coherence import CoherenceError
from spacy_coherence.findings.check import Probe
from spacy_coherence.findings.proofreader import MODEL, REVISION, Proofreader


@pytest.fixture(scope="module")
def proofreader():
    pytest.importorskip("transformers")
    return Proofreader()


@pytest.fixture
def proofread(nlp, proofreader, monkeypatch):
    monkeypatch.setattr(nlp.get_pipe("coherence"), "_proofreader", proofreader)
    return lambda text: nlp(text)._.coherence.findings


def test_a_batch_gives_the_odds_of_the_models_own_head(proofreader):
    import torch
    from transformers import BertForMaskedLM, BertTokenizerFast

    tokenizer = BertTokenizerFast.from_pretrained(MODEL, revision=REVISION)
    model = BertForMaskedLM.from_pretrained(MODEL, revision=REVISION).eval()
    gaps = [("Der Hund bellt , weil", "Hunger hat ."), ("Anna sagt , dass", "kommt .")]
    found = proofreader.weigh([Probe(a.split(), b.split(), ["er"], [["sie"]]) for a, b in gaps])
    for (before, after), (lead,) in zip(gaps, found, strict=True):
        pieces = tokenizer(f"{before} [MASK] {after}", return_tensors="pt")
        with torch.no_grad():
            logits = model(**pieces).logits[pieces.input_ids == tokenizer.mask_token_id][0]
        he, she = logits[tokenizer.convert_tokens_to_ids(["er", "sie"])]
        assert lead == pytest.approx((she - he).item(), abs=1e-3)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Die Straße war vereist. Trotzdem kam der Bus zu spät.", ("wrong_connective", "Deshalb")),
        ("Die Ministerin kam nach Kiel. Er sprach dort über die Werft.", ("wrong_pronoun", "Sie")),
        ("Er steht [MASK] im Text [SEP] herum. " * 2 + "Er ruht.", None),
    ],
)
def test_it_proposes_the_replacement(proofread, text, expected):
    found = [(f.code, *f.replacements[:1]) for f in proofread(text)]
    assert found == [expected] if expected else ("repetition", "") in found


def test_sound_texts_stay_sound(proofread):
    texts = ["Die Straße war vereist. Deshalb kam der Bus zu spät.", *SOUND]
    assert [finding.message for text in texts for finding in proofread(text)] == []


def test_a_page_of_pronouns_stays_within_its_budget(proofread, proofreader, monkeypatch):
    read = []

    def weigh(probes):
        read.extend(probes)
        return [np.zeros(len(probe.rivals)) for probe in probes]

    monkeypatch.setattr(proofreader, "weigh", weigh)
    proofread(" ".join(f"Die Frau sah {n} Häuser, obwohl er trotzdem schlief." for n in range(44)))
    assert 1500 < sum(map(proofreader.size, read)) <= 2000


def test_it_is_pickled_without_its_model_and_the_texts(proofread, proofreader):
    proofread("Die Ministerin kam nach Kiel. Er sprach dort.")
    assert len(pickle.dumps(proofreader)) < 300


def test_a_model_that_is_not_there_is_named(proofreader, tmp_path):
    with pytest.raises(CoherenceError, match="proofreader's model"):
        Proofreader(str(tmp_path)).weigh([Probe([], [], ["er"], [["sie"]])])
