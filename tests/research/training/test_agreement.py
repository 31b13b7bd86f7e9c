"""Learning which pronoun is wrong."""

import random

import numpy as np
import pytest

from spacy_coherence import CoherenceError
from spacy_coherence.entities.nouns import by_head
from spacy_coherence.entities.resolver import shipped_resolver
from spacy_coherence.findings.network import CueNetwork
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.research.training.agreement_examples import sites_of
from spacy_coherence.research.training.cue_network import CueTable, fit_network
from spacy_coherence.research.training.genders import fit_genders
from spacy_coherence.support import weights

DETERMINERS = {
    "m": "der den dem einen ein",
    "f": "die der eine einer",
    "n": "das dem ein ins",
    "p": "die der den viele zwei",
}


def test_determiners_tell_a_forms_genders():
    rng = random.Random(0)
    nouns = {"Hund": "m", "Katze": "f", "Haus": "n", "Leute": "p", "Tisch": "m", "Lampe": "f"}
    sentences = [
        f"Dort ist {rng.choice(DETERMINERS[gender].split())} {rng.choice(['', 'alte '])}{noun}."
        for noun, gender in [*nouns.items(), ("Holztisch", "m")]
        for _ in range(200)
    ]
    relative = ["Das ist die Frau, die Hund und Katze hat, und das Kind, das Lampe sagt."] * 500
    genders = fit_genders(sentences + relative)
    assert {noun: genders[noun.lower()] for noun in nouns} == nouns
    assert "holztisch" not in genders and by_head(genders, "holztisch") == "m"


def test_the_network_learns_what_no_single_cue_tells():
    rng = random.Random(0)
    pairs = [(rng.randrange(2), rng.randrange(2)) for _ in range(20_000)]
    rows = [{f"a={a}": 1.0, f"b={b}": 1.0, f"rare={n}": 1.0} for n, (a, b) in enumerate(pairs)]
    labels = np.array([a != b for a, b in pairs])
    tables = [CueTable.of(rows[:9]), CueTable.of(rows[9:])]
    fitted = fit_network(tables, labels, np.ones(len(rows)))
    network = CueNetwork(**weights.loads(weights.dumps(fitted.to_state())))
    logits = list(map(network.logit, rows[:9]))
    assert [logit > 0 for logit in logits] == labels[:9].tolist()
    assert logits == pytest.approx(tables[0].logits(fitted), abs=1e-4)
    with pytest.raises(CoherenceError, match="cue 'c'"):
        network.logit({"c=1": 1.0})


def test_each_pronoun_is_seen_as_written_and_exchanged_but_no_empty_es(nlp):
    text = analyse_sentences(
        nlp, ["Die Ärztin kam früh.", "Sie öffnete das Fenster.", "Es war nötig zu heizen."]
    )
    sites, table = sites_of(nlp, shipped_resolver(), {}, [text])
    assert [(s.pronoun.word, s.right) for s in sites[:2]] == [("sie", "sie"), ("es", "es")]
    (fault,) = sites[2:]
    assert fault.right == "sie" != fault.pronoun.word and sum(fault.labels) == 1
    assert table.values.shape[0] == fault.rows.stop == 6
