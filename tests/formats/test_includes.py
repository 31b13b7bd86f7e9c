import pytest

from spacy_coherence.formats.records import read_document, read_records
from spacy_coherence.text.plain import read_text

DOCUMENT = "\\documentclass{book}\n\\input{glyphs}\n\\begin{document}\n%s\n\\end{document}\n"


@pytest.fixture
def save(tmp_path):
    def save(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return save


def sentences(record):
    return [sentence.text for sentence in read_text(record.text).sentences]


def test_each_word_is_located_in_its_own_file(save):
    paths = [
        save("main.tex", DOCUMENT % "Anna kam. \\input{teile/a} Emil ging.\n%\\input{b}"),
        save("teile/a.tex", "% Kopf\r\nBernd aß.\\include{teile/b.tex} Dora las. % Ende", "cp1252"),
        save("teile/b.tex", DOCUMENT % "  Clara schlief."),
    ]
    record = read_document(paths[0])
    assert sentences(record) == [
        "Anna kam.",
        "Bernd aß.",
        "Clara schlief.",
        "Dora las.",
        "Emil ging.",
    ]
    assert not read_text(record.text).caveats
    names = ("Anna", "Bernd", "Clara", "Dora", "Emil")
    main, a, b = map(str, paths)
    assert [record.locate(record.text.index(name)) for name in names] == [
        (main, 4, 1),
        (a, 2, 1),
        (b, 4, 3),
        (a, 2, 32),
        (main, 4, 27),
    ]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("fehlt", "not found"),
        ("../privat", "outside"),
        ("link", "outside"),
        ("main", "includes itself"),
        ("binary", "binary"),
    ],
)
def test_a_file_that_is_not_followed_gets_a_warning_at_its_command(save, name, cause):
    main = save("work/main.tex", f"Anna kam spät.\n\\input{{{name}}} Sie ging früh.")
    (main.parent / "link.tex").symlink_to(save("privat.tex", "Das ist privat."))
    (main.parent / "binary.tex").write_bytes(bytes(range(256)) * 9)
    record = read_document(main)
    (caveat,) = read_text(record.text).caveats
    assert cause in caveat.message
    assert record.locate(caveat.start_char) == (str(main), 2, 1)
    assert sentences(record) == ["Anna kam spät.", "Sie ging früh."]


@pytest.mark.parametrize(
    "command",
    [
        r"\subfileinclude{k/a}",
        r"\IfFileExists{k/a}{\input{k/a}}{}",
        r"\teil{a}",
        r"\alles",
        r"\ifa\input{k/a}\fi",
    ],
)
def test_every_way_to_include_a_file(save, command):
    save("k/a.tex", "Anna kam.")
    save("own.tex", r"\newcommand{\teil}[1]{\clearpage\input{k/#1}}\def\alles{\teil{a}}\atrue")
    record = read_document(save("main.tex", r"\newif\ifa\input{own}" + DOCUMENT % command))
    assert sentences(record) == ["Anna kam."] and not read_text(record.text).caveats


def test_a_command_that_includes_without_end_is_refused(save):
    (record,) = read_records([save("a.tex", r"\def\a#1{\a{#1}\input{b}}\a{x}")])
    assert "includes more than" in record.error


def test_an_upload_opens_no_file(save):
    main = save("main.tex", "Anna kam. \\input{a}")
    save("a.tex", "Das ist privat.")
    assert "privat" not in read_document(main, main.read_bytes()).text


def test_files_that_multiply_are_refused(save):
    paths = [save(f"{n}.tex", f"\\input{{{n + 1}}}" * 20) for n in range(9)]
    (record,) = read_records(paths[:1])
    assert "includes more than" in record.error


def test_a_folder_reads_each_chapter_once(save, tmp_path):
    save("a.tex", "Anna kam.")
    save("main.tex", DOCUMENT % "\\input{a}")
    save("x.tex", "Xaver kam. \\input{y}")
    save("y.tex", "Yvonne kam. \\input{x}")
    save("z.Rmd", "Zoe kam.")
    found = list(map(sentences, read_records([tmp_path])))
    assert found == [["Anna kam."], ["Xaver kam.", "Yvonne kam."], ["Zoe kam."]]


def test_the_name_of_a_file_settles_its_markup(save):
    assert sentences(read_document(save("a.tex", 'Er f"ahrt. % Nein.'))) == ["Er fährt."]
    assert sentences(read_document(save("a.md", "Es sind 5 % mehr \\cite{a}."))) == [
        "Es sind 5 % mehr."
    ]
    (caveat,) = read_text(read_document(save("a.rst", "Er fährt heim.")).text).caveats
    assert "reStructuredText" in caveat.message
