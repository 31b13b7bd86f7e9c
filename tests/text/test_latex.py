import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import TEXT

from spacy_coherence.text.blocks import MADE_UP_NAME
from spacy_coherence.text.dialects import is_latex
from spacy_coherence.text.layout import find_layout
from spacy_coherence.text.plain import read_text
from spacy_coherence.text.segmentation import find_rows
from spacy_coherence.text.sentence import read_sentences

HEAD = "\\section{Brücken}\n"


def prose(source):
    """The sentences between bars, with X for a made-up name and 0 for any number."""
    text = "|".join(sentence.text for sentence in read_text(source).sentences)
    return re.sub(r"\d+", "0", MADE_UP_NAME.sub("X", text))


CASES = {
    r"Die \emph{alte} {\bf Brücke} \textcolor{red}{hält}.": "Die alte Brücke hält.",
    r"Sie hält.\cite{a} Er geht \citep[vgl.][3]{b}. Gut\autocites{a}{b}.": "Sie hält.|Er geht.|Gut.",
    r"\cite{a} zeigt es. Laut~\cite{b} hält sie.": "X zeigt es.|Laut X hält sie.",
    r"\lstnewenvironment{java}{}{}\begin{java}Das ist } Code.\end{java} Ja.": "Ja.",
    r"Wie \textcite[3]{a} zeigt, hält sie.": "Wie X zeigt, hält sie.",
    "Sie\\footnote{Die alte. {Ja}.\n\nNein.} hält.": "Sie hält.",
    r"Abbildung~\ref{a} zeigt \SI{3}{\meter} davon.\label{b}": "Abbildung 0 zeigt 0 davon.",
    r"Die $x$-Achse ist \(a. B\) lang. Es gilt $a$$b$.": "Die X-Achse ist X lang.|Es gilt XX.",
    "Es gilt\n\\[ a = b, \\]\nwobei sie hält.": "Es gilt X, wobei sie hält.",
    "Es gilt\n\\begin{equation}\na.\n\\end{equation}\nSie hält.": "Es gilt X.|Sie hält.",
    "Es gilt:\n\n$$a$$\n\nSie hält.": "Es gilt:|Sie hält.",
    "Sie hält.\n\\begin{lstlisting}\nDas { ist $ Code. %\n\\end{lstlisting}\nJa.": "Sie hält.|Ja.",
    r"Mit \verb|{%| und \lstinline{a{b}} geht \url{a%20b} auf.": "Mit X und X geht X auf.",
    r"Die \href{a.de/%20}{Seite} nennt \texttt{Bogen} und \ac{ICE}.": "Die Seite nennt Bogen und ICE.",
    "Sie % Stimmt das?\nhält zu 50\\,\\%.\n% Nein.\n\nJa.": "Sie hält zu 0 %.|Ja.",
    r"Sie hält. \iffalse Nein. \ifx a\fi Nie. \fi Ja.": "Sie hält.|Ja.",
    "\\begin{comment}\nNein.\n\\end{comment}\nJa.": "Ja.",
    r'"Uber die Br"ucke f\"ahrt ein gro\ss er B{\"a}r mit Ma"s.': "Über die Brücke fährt ein großer Bär mit Maß.",
    r'Er sagt "alles" und "`ja"' + "'.": 'Er sagt "alles" und „ja“.',
    r"Er ruft \glqq Halt\grqq{} und \enquote{Los} -- im Caf\'e.": "Er ruft „Halt“ und „Los“ – im Café.",
    r'Die Bogen\-brü"-cke ist 3"=teilig\dots': "Die Bogenbrücke ist 0-teilig…",
    "Sie\n\\begin{figure}[h]\\caption{Ein Satz.}\\end{figure}\nhält.": "Sie hält.",
    r"\begin{tabular}{ll} Ein Satz. & Noch einer. \end{tabular} Ja.": "Ja.",
    r"\begin{thebibliography}{9}\bibitem{a} Er schrieb es.\end{thebibliography}": "",
    r"Die \fremd{alte Brücke} trägt \zeichen{x2} und \name{} gern.": "Die alte Brücke trägt X und X gern.",
    "\\grafik{a/b.png}{0.5}\n\nSie hält.": "Sie hält.",
    r"\newcommand{\ort}{K\"oln}\def\rand#1{\todo{#1}} In \ort{} hält\rand{Ist das so} sie.": "In Köln hält sie.",
    "\\textbf{Wozu das?}\\\\\nSie trägt die \\\\ Bahn.": "Sie trägt die Bahn.",
    r"\begin{description}\item[Stahl] rostet oft. \item[Holz:] Es fault.\end{description}": "Stahl rostet oft.|Es fault.",
    r"Sie \replaced[id=a]{hält}{fiel} \added{gut}\deleted{ nie}\sout{ oft}.": "Sie hält gut.",
    r"Sie hält \ifthenelse{\equal{a}{b}}{gut}{sehr schlecht}.": "Sie hält gut.",
    r"Sie hält \ifx\a\b gut\else schlecht\fi.": "Sie hält gut.",
    r"\newif\ifa\ifa Nie.\else Ja.\fi \atrue\ifa Gut.\ifa\else Nie.\fi\else Nie.\fi": "Ja.|Gut.",
    r"\let\ifa\iffalse Ja. \ifa Nie. \iftoggle{b}{}{} \fi Gut.": "Ja.|Gut.",
    r"\newboolean{a}\setboolean{a}{true}\ifthenelse{\boolean{a}}{Ja.}{Nie.}": "Ja.",
    r"\newif\ifa\def\an{\atrue}\an\ifa Ja.\else Gut.\fi": "Ja.|Gut.",
    r"\newcommand{\bild}[2][h]{\begin{figure}\caption{#2}\end{figure}}\bild{Sie fiel.} Ja.": "Ja.",
    r"\newcommand{\abb}[1]{Bild~\ref{#1}}\def\z#1{\glqq #1\grqq} \abb{a} zeigt \z{sie}.": "X zeigt „sie“.",
    r"\aufgabe{Erste Aufgabe}{Sie rechnen das aus.}{3}": "Sie rechnen das aus.",
    "Sie kostet 5$ im Jahr.\n\nEr zahlt $x$ dafür.": "Sie kostet 0 im Jahr.|Er zahlt X dafür.",
}


@pytest.mark.parametrize(("source", "expected"), CASES.items(), ids=range(len(CASES)))
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_prose_of_a_source(source, expected, line_end):
    assert prose((HEAD + source).replace("\n", line_end)) == expected
    assert "unread_part" not in [caveat.code for caveat in read_text(HEAD + source).caveats]


def test_blocks_have_their_kinds_and_places():
    source = r"""\documentclass{article}\title{Das ist ein Satz.}\begin{document}
        \section*[kurz]{Lang} Sie hält. \begin{quote}Sie fällt.\end{quote}
        \begin{itemize}\item Sie steht. \item[b)] Sie wankt.\end{itemize} Gut so.
        \begin{align}a\end{align}\begin{verbatim}b\end{verbatim}\end{document} Das fehlt."""
    layout = find_layout(source)
    assert [(block.kind, source[block.start : block.end]) for block in layout.blocks] == [
        ("heading", "Lang"),
        ("prose", "Sie hält."),
        ("quotation", "Sie fällt."),
        ("item", "Sie steht."),
        ("item", "Sie wankt."),
        ("prose", "Gut so."),
    ]
    assert [block.kind for block in layout.unscored] == ["front", "formula", "code"]


@pytest.mark.parametrize("form", [r"\ifx\a\b %s\else %s\fi", r"\ifbool{a}{%s}{%s}", r"\x{%s}{%s}"])
def test_two_branches_do_not_repeat_each_other(nlp, form):
    sentence = "Die alte Brücke trägt seit Jahren den ganzen Verkehr."
    result = nlp(HEAD + form % (sentence, sentence))._.coherence
    assert ([span.text for span in result.sentences], result.findings) == ([sentence] * 2, [])


def test_sentences_of_the_preamble_are_read():
    source = r"""\documentclass{a}\stil{Helvetica Neue}\kurz{Die Brücke hält sehr gut.}
        \newcommand{\dank}{Wir danken allen für ihre Hilfe.}\begin{document}\dank Ja.\end{document}"""
    assert prose(source) == "Die Brücke hält sehr gut.|Wir danken allen für ihre Hilfe.|Ja."


def test_markup_changes_no_score(nlp):
    source = TEXT.replace("ü", '"u').replace(". ", ".\\cite{a}\n").replace("sie", "\\emph{sie}")
    preamble = "\\documentclass{article}\n\\usepackage{babel}\n\\begin{document}\n"
    result = nlp(f"{preamble}{source}\n\\end{{document}}\n")._.coherence
    assert result.score == pytest.approx(nlp(TEXT)._.coherence.score)
    assert (result.coverage, result.warnings) == (1, [])


@pytest.mark.parametrize(
    "source", [HEAD + "\\begin{quote}Die %s hält.\\end{quote}", "> Die %s hält."]
)
def test_a_sentence_knows_its_kind_and_its_opaque_words(nlp, source):
    doc = nlp(source % "$x$-Achse von $a + b$")
    (sentence,) = read_sentences(doc)
    assert sentence.kind == "quotation"
    assert [doc[sentence.tokens[i]].text for i in sorted(sentence.opaque)] == [
        "$x$-Achse",
        "$a + b$",
    ]
    assert not any(MADE_UP_NAME.search(entity.name) for entity in doc._.coherence.entities)


@pytest.mark.parametrize(
    ("source", "code", "rest"),
    [
        (r"Sie \emph{hält. Er geht.", "unread_part", "Sie hält.|Er geht."),
        (r"Sie hält. \begin{itemize} Er geht.", "unread_part", "Sie hält.|Er geht."),
        (r"Sie hält. \input{teil} Er geht.", "unread_part", "Sie hält.|Er geht."),
        (
            r"\def\kap#1{\input{#1}}Sie hält. \kap{teil} Er geht.",
            "unread_part",
            "Sie hält.|Er geht.",
        ),
        (r"Sie hält. \begin{verbatim} Er geht.", "low_coverage", "Sie hält."),
    ],
)
def test_what_is_left_open_or_out_gets_a_warning(source, code, rest):
    assert [caveat.code for caveat in read_text(HEAD + source).caveats] == [code]
    assert prose(HEAD + source) == rest


@pytest.mark.parametrize("pair", [("{", "}"), ("\\emph{", "}"), ("\\begin{a}", "\\end{a}")])
def test_nesting_has_no_limit(pair):
    assert prose(HEAD + pair[0] * 3000 + "Sie hält." + pair[1] * 3000) == "Sie hält."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sie hält.\\cite{a} Er geht.", True),
        ("\\begin{verbatim}\n# a\n# b\n\\end{verbatim}\nSie hält.", True),
        ("Das liegt in C:\\Daten\\neu. Es hat 5 % mehr.", False),
        ("Das sagt \\cite{a}, auch \\cite{b}. Nur 7 % glauben es.", False),
        ("\\section{A}\nEs war 2020 % stimmt das?\nso.", True),
        ("Schreiben Sie `\\emph{so}`. Es gilt $\\frac{a}{b}$.", False),
        ("So beginnt es:\n\n```\n\\documentclass{article}\n```\n", False),
        ("# Titel\n\nSie **hält** \\cite{a}.", False),
    ],
)
def test_latex_is_told_from_markdown(text, expected):
    assert is_latex(text) == expected


SCRAPS = [
    *'\n\n\r {}{}[]$%\\"~*.,',
    *(
        "\n\n",
        "Anna ",
        "kam",
        " Der ",
        ". ",
        "\\\\",
        "\\[",
        "\\]",
        "\\(",
        "$$",
        '\\"',
        "\\ss ",
        "\\x",
    ),
    *("\\emph", "\\enquote{", "\\section", "\\item", "\\footnote", "\\ref{a}", "\\verb", "\\href"),
    *("\\def", "\\newcommand", "\\input", "\\iffalse", "\\fi", "\\glqq", "\\hspace", "\\textbf{A}"),
    *(f"\\{edge}{{{name}}}" for edge in ("begin", "end") for name in ("quote", "align", "table")),
]


@given(st.integers())
def test_any_source_is_read_and_its_doc_has_the_same_sentences(nlp, seed):
    rng = random.Random(seed)
    for _ in range(10):
        text = "% !TeX\n" + "".join(rng.choices(SCRAPS, k=rng.randint(1, 20)))
        doc = nlp.make_doc(text)
        spans = [doc[row.tokens[0] : row.tokens[-1] + 1] for row in find_rows(doc)]
        assert doc.text == text
        assert [(span.start_char, span.end_char) for span in spans] == [
            sentence[:2] for sentence in read_text(text).sentences
        ], text
