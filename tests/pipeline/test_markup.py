"""Findings and suggestions in texts with markup."""

import pytest
from samples import BIOGRAPHY, TEXT

from spacy_coherence.findings.registry import CHECKS
from spacy_coherence.pipeline.repair.edits import keeps_markup, move_edits
from spacy_coherence.pipeline.results.suggestion import apply_edits
from spacy_coherence.text.directives import comment
from spacy_coherence.text.tidy import Tidied

EXAMPLE = CHECKS["wrong_pronoun"].example


def codes(result):
    return [finding.code for finding in result.findings]


@pytest.mark.parametrize("marks", ["**%s**", "[%s](a.html)", "\\emph{%s}"])
def test_a_finding_is_mended_in_the_source(nlp, marks):
    def written(word):
        return EXAMPLE.marked.replace(f"[{EXAMPLE.words}]", marks % word)

    (finding,) = nlp(written(EXAMPLE.words))._.coherence.findings
    assert finding.span.text == EXAMPLE.words
    assert finding.apply() == written(EXAMPLE.replacements[0])


@pytest.mark.parametrize(("marks", "fixes"), [("%s", [""]), ("**%s**", []), ("%s[^1]", [])])
def test_a_repetition_is_deleted_only_if_no_markup_suffers(nlp, marks, fixes):
    text = " ".join([*BIOGRAPHY[:4], marks % BIOGRAPHY[2], *BIOGRAPHY[4:]])
    findings = nlp(text)._.coherence.findings
    assert [f.replacements for f in findings if f.code == "repetition"] == [fixes]


@pytest.mark.parametrize("is_latex", [False, True])
@pytest.mark.parametrize(
    ("before", "after", "is_found"),
    [
        (["off"], ["on"], False),
        (["off repetition, wrong_pronoun"], [], False),
        (["off", "on repetition"], [], False),
        (["off repetition"], [], True),
        (["off", "on"], [], True),
        ([], ["off"], True),
    ],
)
def test_comments_silence_the_findings_between_them(nlp, is_latex, before, after, is_found):
    head, tail = ([comment(d, is_latex=is_latex) for d in part] for part in (before, after))
    result = nlp("\n".join([*head, EXAMPLE.text, *tail]))._.coherence
    assert (codes(result), result.warnings) == (["wrong_pronoun"] * is_found, [])


@pytest.mark.parametrize("directive", ["off wrong_pronouns", "aus"])
def test_an_unknown_word_in_a_comment_silences_nothing_and_gets_a_warning(nlp, directive):
    result = nlp(f"{comment(directive, is_latex=False)}\n{EXAMPLE.text}")._.coherence
    (warning,) = result.warnings
    assert codes(result) == ["wrong_pronoun"]
    assert all(word in warning.message for word in [f"'{directive.split()[-1]}'", *CHECKS])


def test_warnings_are_in_the_language_of_the_messages(nlp, monkeypatch):
    monkeypatch.setattr(nlp.get_pipe("coherence"), "messages", "de")
    (warning,) = nlp(f"{TEXT}\n\\label{{a}}\n\\input{{anhang}}\n% Ende\n")._.coherence.warnings
    assert "„anhang“ wurde nicht gelesen" in warning.message
    assert warning.span.text == "\\input{anhang}"


def test_no_move_breaks_the_markup(nlp):
    text = "Anna kam. **Ben ging. Cem las.** Dora aß.[^1] Eva *sang* [@a] laut. Finn schlief."
    sentences, tidied = nlp(text)._.coherence.sentences, Tidied(text)
    moves = [(a, b, side) for a in range(6) for b in range(6) for side in (False, True) if a != b]
    results = [apply_edits(text, e) for m in moves if (e := move_edits(tidied, sentences, *m))]
    assert len(results) > 10
    for result in results:
        assert sorted(result.split()) == sorted(text.split())
        assert result.index("**Ben") < result.index("las.**")


def test_a_move_to_the_start_of_a_section_stays_below_its_heading(de_trf):
    head = "# Wetter\n\nDer Winter war kalt. Der Schnee lag hoch.\n\n# Leben\n\n"
    text = head + " ".join([*BIOGRAPHY[1:3], BIOGRAPHY[0], *BIOGRAPHY[3:5]])
    moves = [s.apply() for s in de_trf(text)._.coherence.suggestions() if s.kind == "move"]
    assert head + " ".join(BIOGRAPHY[:5]) in moves


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Dort wohnt sie *gern* allein.", "Sie wohnt dort *gern* allein.", True),
        ("**Dort** wohnt sie allein.", "Sie wohnt dort allein.", False),
        ("Dort wohnt [sie](a.html) allein.", "Sie wohnt dort allein.", False),
    ],
)
def test_no_rewording_shifts_words_with_markup(nlp, old, new, expected):
    assert keeps_markup(Tidied(old), nlp(old)._.coherence.sentences[0], new) == expected
