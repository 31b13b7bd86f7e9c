"""Does ten times the text cost about ten times as much, whatever it holds?

    python benchmarks/linear_time.py [CASES [SEED]]

Each case repeats a few random scraps of markup and prose, and reads the result at two lengths. The
exit status is 1 if one of them grows much faster than its length, or runs out of time.
"""

import gc
import random
import signal
import sys
import time

from spacy_coherence.text.plain import read_text

SCRAPS = [
    *'\n\r\f\t .,:;?!"„“»()[]<>*_`~#-=+>|\\&1aA¹•😀\xad\u0308\u200b',
    *("\n\n", "    ", "```", "~~~", "---", "1. ", "- ", "> ", "a: b", "Der ", "Hund ", "kam", ". "),
    *("<p>", "<b ", "<!--", "-->", "<pre", "[1]", "[^1]", "[^1]: ", "[a]: ", "](", "![", "ab- "),
    *("Hallo ", "Gruß", "Am 1.2.20 schrieb ", "Seite 3", "z.B.", "www.", "| a ", "|-", "(1) "),
    *("~~a", "<s>", "a-b", "The ship is old. "),
    *(
        "$",
        "$$",
        "$$\n",
        "[@a",
        "@a",
        "^[",
        "{#a",
        "{{<",
        "::: a\n",
        "**",
        "a = 1;",
        "Roth, E.",
        "Abb. 1",
    ),
]
LATEX_SCRAPS = [
    *'\n {}[]$%\\"~.,',
    *(
        "\n\n",
        "Der ",
        "Hund ",
        "kam",
        ". ",
        "\\\\",
        "\\[",
        "\\]",
        "\\(",
        "$$",
        '\\"',
        '"a',
        "\\ss ",
        "\\x",
    ),
    *(
        "\\emph",
        "\\emph{",
        "\\enquote{",
        "\\section{",
        "\\item",
        "\\item[",
        "\\footnote{",
        "\\ref{",
    ),
    *(
        "\\verb|",
        "\\url{",
        "\\href",
        "\\def",
        "\\newcommand",
        "\\input",
        "\\iffalse",
        "\\texttt{",
        "{}",
    ),
    *(
        "\\ifa ",
        "\\newif\\ifa ",
        "\\atrue ",
        "\\else ",
        "\\fi ",
        "\\ifthenelse{",
        "\\def\\x#1{",
        "#1",
    ),
    *(f"\\{edge}{{{name}}}" for edge in ("begin", "end") for name in ("a", "align", "verbatim")),
]
# Each of these has a rule of Markdown look far ahead.
KNOWN = ["- ~~~\n", "> # a\nb\n", "> ```\nb\n", ">> # a\n>b\n", "-a: b\n", "[a]: b '\n"]
SHORT, LONG = 3000, 30_000  # characters
WORST_GROWTH = 30
NOTICEABLE = 0.1  # seconds
TIME_LIMIT = 5


def seconds(text: str) -> float:
    signal.setitimer(signal.ITIMER_VIRTUAL, TIME_LIMIT)
    start = time.process_time()
    try:
        read_text(text)
    except TimeoutError:
        return float("inf")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.process_time() - start


def give_up(*_: object) -> None:
    raise TimeoutError


def main(cases: int = 1000, seed: int = 0) -> int:
    signal.signal(signal.SIGVTALRM, give_up)
    read_text("Le chien aboie dans le jardin.")  # loads the language identifier
    gc.freeze()  # or a full collection, which takes as long as any case, falls into one of them
    rng, failures, slowest = random.Random(seed), 0, 0.0
    fixed = {False: iter(KNOWN + SCRAPS), True: iter(LATEX_SCRAPS)}
    for case in range(cases):
        is_latex = case % 3 == 2
        scraps = LATEX_SCRAPS if is_latex else SCRAPS
        head, tail = ("".join(rng.choices(scraps, k=rng.randint(0, 2))) for _ in range(2))
        unit = next(fixed[is_latex], "") or "".join(rng.choices(scraps, k=rng.randint(2, 5)))
        closer = rng.choice(["", "}", "]"]) if is_latex else ""
        head = "% !TeX\n" * is_latex + head
        counts = (n // len(unit + closer) for n in (SHORT, LONG))
        short, long = (seconds(head + unit * n + closer * n + tail) for n in counts)
        slowest = max(slowest, long)
        if long == float("inf") or (long > NOTICEABLE and long >= WORST_GROWTH * short):
            failures += 1
            case_text = f"{head!r} + {unit!r} * n + {closer!r} * n + {tail!r}"
            print(f"{case_text}: {short:.3f} s, then {long:.3f} s")
    print(f"{failures} of {cases} cases grew too fast; the slowest took {slowest:.2f} s")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
