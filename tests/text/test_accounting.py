"""Each word of a source is prose that was read, a known kind of non-prose, or in a warning."""

import random
from itertools import count

import pytest

from spacy_coherence.text.latex import reader
from spacy_coherence.text.plain import read_text

DEFINITIONS = r"""\documentclass{article}\newif\ifan\antrue\newif\ifaus
\newcommand{\bunt}[1]{{\color{red}#1}} \newcommand{\luft}[1]{\vspace{2mm}#1\par}
\newcommand{\zweites}[3][x]{\label{#2}\bunt{#3}} \def\merk#1{\gdef\gemerkt{#1}}
\newcommand{\weg}[1]{} \newcommand{\rand}[1]{\marginpar{\tiny #1}}
\begin{document}
"""
# @ stands for more text that is printed, and § for text that is known to be no prose.
LATEX = r"""
    \bunt{@} \luft{@} \zweites{a}{@} \zweites[b]{a}{@} \merk{@} \emph{@} {\small{}@}
    \fremd{@} \fremd{@}{@} \fremd{@}{3cm} \fremd[a=b]{x/y}{@} \fremdref{a}{@} \textcolor{@}
    \begin{center}{@}\end{center} \begin{kasten}{@}@\end{kasten} \begin{kasten}[@]@\end{kasten}
    \begin{itemize}\item@\item[@]@\end{itemize} \begin{quote}@\end{quote} \noindent[@]
    \replaced{@}{§} \ifthenelse{\boolean{wer}}{@}{@} \ifthenelse{\boolean{aus}}{§}{@}
    \ifan{}@\else{}§\fi \ifaus{}§\else{}@\fi \ifdefined\x{}@\else{}@\fi \iffalse{}§\fi{}@
    @\weg{§} @\rand{§} @\footnote{§} \deleted{§}@ \begin{figure}§\end{figure}@
"""
MARKDOWN = [
    *("@ @", "@\n@", "@\n\n@", "@\n\n- @\n- @\n\n@", "@\n\n> @\n\n@", "@\n\n<p>@</p>\n\n@"),
    *("@\n\n::: eigenes\n@\n:::\n\n@", "@\n\n# §\n\n@", "@\n\n```\n§\n```\n\n@", "@ ~~§~~ @"),
    *("@\n\n<!-- § -->\n\n@", "@\n\n[^a]: §\n\n@", "@\n\nQuelle: §\n@", "@\n\n| § |\n|---|\n\n@"),
    *('@\n\n[a]: b.html "§"\n\n@', "@ \\cite{a} Nur 7 % sind es. @", "@\n\n::: @\n\n@"),
]


def compose(forms, rng):
    """A source, and the numbers of the sentences that it prints."""
    numbers, printed = count(100), []

    def sentence(is_printed):
        number = next(numbers)
        printed.extend([str(number)] * is_printed)
        return f"Die Fähre mit der Nummer {number} legt heute nicht ab."

    def filled(depth):
        if not depth or rng.random() < 0.2:
            return sentence(True)
        parts = (
            filled(depth - 1) if sign == "@" else sentence(False) if sign == "§" else sign
            for sign in rng.choice(forms)
        )
        return "".join(parts)

    return "\n\n".join(filled(3) for _ in range(3)), printed


def numbers_read(reading):
    words = (word for sentence in reading.sentences for word in sentence.text.split())
    return [word for word in words if word.isdecimal() and len(word) > 2]


def test_any_latex_gives_each_printed_sentence_once_and_no_other():
    forms = [form.replace("@", " @ ") for form in LATEX.split()]
    for seed in range(300):
        body, printed = compose(forms, random.Random(seed))
        reading = read_text(DEFINITIONS + body + "\n\\end{document}")
        assert (numbers_read(reading), reading.caveats) == (printed, []), body


def test_any_markdown_gives_each_sentence_of_prose_once_and_no_other():
    for seed in range(300):
        text, printed = compose(MARKDOWN, random.Random(seed))
        reading = read_text(text)
        assert numbers_read(reading) == printed, text
        assert {caveat.code for caveat in reading.caveats} <= {"low_coverage"}, text


def test_what_the_markdown_parser_drops_is_named_and_counted():
    reading = read_text("Sie legt heute ab.\n\n" + ">" * 99 + " Er bleibt im Hafen.")
    (caveat,) = reading.caveats
    assert (caveat.code, reading.coverage) == ("unread_part", 0.5)


def test_what_a_fault_of_the_latex_reader_drops_is_named_and_counted(monkeypatch):
    monkeypatch.setattr(reader._Reader, "_unknown", lambda _, index, token: index + 4)
    reading = read_text("Sie legt heute ab. \\fremd{Er bleibt im Hafen.}")
    (caveat,) = reading.caveats
    assert "Er bleibt im Hafen" in caveat.message and reading.coverage == pytest.approx(0.5)
