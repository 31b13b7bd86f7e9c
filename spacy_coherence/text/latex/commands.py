"""What the commands and environments of LaTeX and its common packages mean for the prose."""

import re
from typing import Literal, NamedTuple

from ..blocks import Kind

Role = Literal[
    "silent",  # prints nothing that belongs to the sentence
    "break",  # ends the paragraph
    "line",  # ends the line
    "text",  # prints its argument
    "either",  # prints one of its arguments
    "quote",  # prints it in quotation marks
    "heading",
    "item",
    "word",  # one opaque word, where the sentence needs one
    "name",  # one opaque word
    "term",  # one opaque word, whose last argument may be its very name
    "number",
    "definition",
    "include",
    "caption",
    "code",
    "front",
    "reference",
]


class Command(NamedTuple):
    """`arguments` counts those in braces. With None, all that follow at once are its own.

    `printed` are the positions of those that are text.
    """

    role: Role
    arguments: int | None
    printed: tuple[int, ...] = (-1,)


def _commands(role: Role, names: dict[int | None, str]) -> dict[str, Command]:
    return {name: Command(role, count) for count, line in names.items() for name in line.split()}


COMMANDS = {
    **_commands(
        "silent",
        {
            0: """noindent indent centering raggedright raggedleft protect relax footnotemark
                tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge em bf it
                rm sf sl sc tt bfseries itshape slshape scshape upshape mdseries rmfamily sffamily
                ttfamily normalfont selectfont nolinebreak nopagebreak nobreak allowbreak sloppy
                fussy phantomsection onehalfspacing singlespacing doublespacing FloatBarrier xspace
                frontmatter mainmatter backmatter appendix flushbottom raggedbottom makeatletter
                makeatother if else fi leavevmode unskip ignorespaces pagebreak newpage vfill - / @
                ! smallskip medskip bigskip""",
            1: """footnote footnotetext endnote sidenote marginpar marginnote thanks todo label
                index glsadd acused vspace enlargethispage pagestyle thispagestyle pagenumbering
                color selectlanguage includegraphics bibliographystyle usepackage hypersetup lstset
                stepcounter linespread setstretch phantom nocite markright hyphenation
                textsuperscript includeonly includesvg deleted sout xout st comment
                DIFdel""",
            2: """setlength addtolength setcounter addtocounter settowidth fontsize markboth
                nomenclature addtocontents rule newglossaryentry""",
            3: "addcontentsline newacronym definecolor",
        },
    ),
    **_commands("break", {0: "par clearpage cleardoublepage"}),
    **_commands("line", {0: "\\ newline linebreak"}),
    **_commands(
        "text",
        {
            1: """emph textit textbf textsl textsc textsf textrm textmd textup textnormal text
                underline uline uuline ul hl mbox fbox makebox framebox hbox textsubscript
                MakeUppercase MakeLowercase hyperref centerline textins added highlight DIFadd""",
            2: "textcolor colorbox foreignlanguage href hyperlink hypertarget parbox raisebox",
        },
    ),
    **dict.fromkeys(["replaced", "texorpdfstring", "@firstoftwo"], Command("text", 2, (0,))),
    "@secondoftwo": Command("text", 2),
    **dict.fromkeys(
        ["ifthenelse", "ifbool", "iftoggle", "ifdef", "iflanguage", "IfFileExists"],
        Command("either", 3, (1, 2)),
    ),
    **_commands(
        "quote",
        {
            1: "enquote textquote blockquote say",
            2: "foreignquote hyphenquote textcquote blockcquote foreigntextquote foreignblockquote",
        },
    ),
    **_commands(
        "heading",
        {
            1: """part chapter section subsection subsubsection paragraph subparagraph addchap
                addsec addpart minisec frametitle poemtitle"""
        },
    ),
    **_commands("item", {0: "item"}),
    **_commands(
        "name",
        {
            0: "today",
            1: """autoref Autoref cref Cref nameref fullref textcite Textcite citet Citet citeauthor
                Citeauthor citetitle citeA si unit ensuremath ce""",
            None: "textcites",
        },
    ),
    **_commands(
        "term",
        {
            1: """texttt code ac acs acl acf acp Ac acsp aclp gls Gls glspl Glspl acrshort acrlong
                acrfull"""
        },
    ),
    **_commands(
        "number",
        {
            1: "ref vref pageref vpageref eqref subref citeyear num ang",
            2: "SI qty nicefrac sfrac numrange",
            3: "SIrange qtyrange",
        },
    ),
    **_commands(
        "definition",
        {
            2: "newcommand renewcommand providecommand DeclareRobustCommand",
            3: "newenvironment renewenvironment NewDocumentCommand",
            None: "def gdef edef",
        },
    ),
    **_commands(
        "include",
        {
            1: "input include subfile subfileinclude InputIfFileExists",
            2: "import subimport inputfrom subinputfrom includefrom subincludefrom",
        },
    ),
    **_commands("caption", {1: "caption subcaption attrib", 2: "captionof epigraph"}),
    **_commands("code", {1: "lstinputlisting verbatiminput", 2: "inputminted"}),
    **_commands(
        "front",
        {
            0: "maketitle tableofcontents listoffigures listoftables printglossaries",
            1: "title subtitle author date subject publishers dedication includepdf",
        },
    ),
    **_commands("reference", {0: "printbibliography", 1: "bibliography bibentry fullcite"}),
}
# The many commands of natbib and biblatex that the table above does not name.
CITATION = re.compile(r"[a-zA-Z]*[cC]ite(?:s|p|alp|alt|text|yearpar|NP)?")

# Where pylatexenc has no text for a command, or none that suits a parser.
SYMBOLS = {
    "glqq": "„",
    "grqq": "“",
    "glq": "‚",
    "grq": "‘",
    "flqq": "«",
    "frqq": "»",
    "flq": "‹",
    "frq": "›",
    "dq": '"',
    "dots": "…",
    "ldots": "…",
    "textelp": "…",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "S": "§",
    "euro": "€",
    "slash": "/",
    "degree": "°",
    "textrightarrow": "→",
    "zB": "z.B.",  # defined in many a preamble that a chapter does not show
    **{sign: sign for sign in "%&$#_{}"},
    **dict.fromkeys([*" ,;:\n\r\t", "quad", "qquad", "space", "enspace", "hfill", "hspace"], " "),
}
ACCENTS = frozenset("\"'`^~=.cvuHkr")
# TeX's ligatures, and the shorthands of babel's German.
SHORTHANDS = {
    **dict(zip((f'"{letter}' for letter in "aouAOUsz"), "äöüÄÖÜßß", strict=True)),
    **dict.fromkeys(['"-', '""', '"|'], ""),
    **{'"`': "„", "\"'": "“", '"<': "«", '">': "»", '"=': "-", '"~': "-"},
    **{"``": "“", "''": "”", ",,": "„", "`": "‘", "---": "–", "--": "–"},
}

VERBATIM_COMMANDS = frozenset(["verb", "lstinline", "mintinline", "url", "nolinkurl", "path"])
VERBATIM = re.compile(r"[BL]?[vV]erbatim|lstlisting|minted|comment|filecontents|alltt|\w*code")
_UNSCORED: dict[Kind, str] = {
    "formula": """equation align alignat flalign gather multline eqnarray displaymath math split
        dmath IEEEeqnarray""",
    "code": "algorithm algorithmic algorithm2e listing",
    "table": "tabbing tblr longtblr acronym exe",
    "caption": "picture tikzpicture circuitikz pspicture",
    "reference": "thebibliography",
    "front": "titlepage titlingpage",
}
_KINDS = {name: kind for kind, names in _UNSCORED.items() for name in names.split()}
LISTS = re.compile(r".*(?:item(?:ize)?|enum(?:erate)?|desc(?:ription)?|list|labeling)")
QUOTATIONS = re.compile(r".*(?:quot(?:e|ation|ing)|verse|zitat)", re.IGNORECASE)
# Environments that leave the paragraph whole.
FONTS = frozenset(["em", "small", "footnotesize", "itshape", "bfseries", "otherlanguage"])


def unscored_kind(environment: str) -> Kind | None:
    name = environment.rstrip("*")
    if "figure" in name.lower():
        return "caption"
    return "table" if "table" in name.lower() or "tabu" in name else _KINDS.get(name)
