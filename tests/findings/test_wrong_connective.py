import pytest
import spacy
from faulty import proofreading, selecting

FAULT = "Das Messer ist sehr scharf. Trotzdem gehört es nicht in Kinderhände."


def found(nlp, text):
    with proofreading(nlp), selecting(nlp, select=["wrong_connective"]):
        return [f for f in nlp(text)._.coherence.findings if f.code == "wrong_connective"]


def test_it_must_be_selected_and_needs_the_proofreader(nlp):
    assert [finding.replacements for finding in found(nlp, FAULT)] == [["Deshalb"]]
    with proofreading(nlp):
        assert nlp(FAULT)._.coherence.findings == []
    with pytest.warns(UserWarning, match="nothing without the proofreader"):
        spacy.blank("de").add_pipe("coherence", config={"select": ["wrong_connective"]})


@pytest.mark.parametrize(
    "text",
    [
        FAULT.replace("Trotzdem", "Deshalb"),
        "Obwohl wohl jeder den Begriff kennt, muss er für diese Studie enger gefasst werden.",
        f"Sie schrieb: „{FAULT}“",
        "Trotzdem bitten wir Sie um Verständnis.",
    ],
)
def test_a_sound_or_quoted_connective_stays(nlp, text):
    assert found(nlp, text) == []
