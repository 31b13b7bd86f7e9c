from pathlib import Path
from unicodedata import normalize

import pytest

from spacy_coherence.formats.settings import Settings, SettingsFinder

FAULTY = "Die Richterin fuhr nach Ulm. Dort hielt er einen Vortrag."
QUIET = 'ignore = ["wrong_pronoun", "no_antecedent"]'


def write(**files):
    for name, text in files.items():
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def flagged(cli, *arguments):
    return [line.split(":")[0] for line in cli("check", *arguments)[1].splitlines()]


def test_each_file_has_the_nearest_settings_and_flags_win(cli):
    write(
        **{
            "pyproject.toml": f"\ufeff[tool.spacy-coherence]\n{QUIET}",
            "a/pyproject.toml": "[tool.other]",
            "b/spacy-coherence.toml": "",
            **dict.fromkeys(("a/x.md", "b/x.md"), FAULTY),
        }
    )
    assert flagged(cli, "a/x.md", "b/x.md", "a/x.md") == ["b/x.md"]
    assert flagged(cli, "a", "b", "--select", "wrong_pronoun") == ["a/x.md", "b/x.md"]
    assert flagged(cli, "b", "--ignore", "no_antecedent,wrong_pronoun") == []
    assert flagged(cli, "a", "--config", "b/spacy-coherence.toml") == ["a/x.md"]
    assert flagged(cli, "b", "--config", "pyproject.toml") == []
    assert cli("check", stdin=FAULTY)[0] == 0


def test_words_that_are_never_flagged_and_paths_to_skip(cli):
    write(**dict.fromkeys(("a.md", "alt/b.md", "alt/c.png"), FAULTY))
    write(**{"spacy-coherence.toml": 'exclude = ["alt"]'})
    assert flagged(cli, ".") == flagged(cli, "a.md", "alt/b.md") == ["a.md"]
    assert cli("check", ".")[2] == "" and cli("check", "alt/b.md")[0] == 0
    write(**{"spacy-coherence.toml": 'ignore-words = ["er"]'})
    assert flagged(cli, ".") == []


@pytest.mark.parametrize(("written", "named"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_umlauts_may_be_decomposed_on_either_side(cli, written, named):
    text = normalize(named, "Die Tür-Klinke hakt. Die Türklinke ist alt. Eine Türklinke fehlt.")
    write(**{normalize(named, "Übung/a.md"): text})
    assert cli("check", ".")[0] == 1
    for settings in ('exclude = ["Übung"]', 'ignore_words = ["Tür-Klinke"]'):
        write(**{"spacy-coherence.toml": normalize(written, settings)})
        assert cli("check", ".")[0] == 0


def test_each_chapter_of_a_book_has_its_own_settings(cli):
    write(**{"main.tex": "\\include{a/x}\\include{b/x}", "a/spacy-coherence.toml": QUIET})
    write(**{"a/x.tex": FAULTY, "b/x.tex": "Wir bauen ein Modell, welche den Ablauf zeigt."})
    assert flagged(cli, ".") == ["b/x.tex"]


@pytest.mark.parametrize("silenced", ["", "% spacy-coherence: off\n"])
def test_a_finding_outlives_its_first_place(cli, silenced):
    main = "Der Webclient startet. Ein Webclient lädt. Kein Webclient ruht.\n"
    write(**{"main.tex": f"{main}{silenced}\\include{{a}}% spacy-coherence: on\n\\include{{b}}"})
    write(**{"a.tex": "Früher hing der Web-Client.", "b.tex": "Heute läuft der Web-Client gut."})
    write(**{"spacy-coherence.toml": "" if silenced else 'exclude = ["a.tex"]'})
    assert flagged(cli, "main.tex") == ["b.tex"]


@pytest.mark.parametrize(
    ("pattern", "excluded"),
    [
        ("alt", ["alt/a.md", "neu/alt/b.tex"]),
        ("./alt/", ["alt/a.md"]),
        ("*.tex", ["neu/alt/b.tex"]),
        ("neu/*", ["neu/alt/b.tex"]),
        ("**/alter.md", ["alter.md"]),
    ],
)
def test_patterns_count_from_the_settings_file(tmp_path, pattern, excluded):
    settings = Settings(exclude=[pattern], file=tmp_path / "spacy-coherence.toml")
    names = ("alt/a.md", "neu/alt/b.tex", "alter.md")
    assert [name for name in names if settings.excludes(tmp_path / name)] == excluded


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ('ignore = ["pronoun"]', "wrong_pronoun"),
        ("skip = []", "ignore_words"),
        ('select = "repetition"', "a list"),
        ("exclude = [1]", "a list"),
        ('messages = "fr"', "de"),
        ("ignore = [", "TOML"),
    ],
)
def test_wrong_settings_are_an_error_that_names_the_right_ones(command, settings, advice):
    write(**{"spacy-coherence.toml": settings, "a.md": FAULTY})
    status, _, errors = command("check", "a.md")
    assert status == 2 and "spacy-coherence.toml" in errors and advice in errors


def test_wrong_flags_are_an_error(command):
    assert "wrong_pronoun" in command("check", "--select", "pronoun")[2]
    assert command("check", "--config", "none.toml")[0] == 2


def test_the_settings_are_a_config_of_the_component(tmp_path):
    (tmp_path / "spacy-coherence.toml").write_text(f'{QUIET}\nexclude = ["a"]')
    component = SettingsFinder(ignore=["repetition"])(tmp_path).component
    assert component == {"ignore": ["wrong_pronoun", "no_antecedent", "repetition"]}
