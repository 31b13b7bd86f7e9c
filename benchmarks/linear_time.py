"""Does ten times the text cost about ten times as much, whatever it holds?

    python benchmarks/linear_time.py [CASES [SEED]]

Each case repeats a few random scraps of markup and prose, and reads the result at two lengths. The
exit status is 1 if one of them grows much faster than its length, or runs out of time.
"""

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
    rng, failures, slowest = random.Random(seed), 0, 0.0
    fixed = iter(KNOWN + SCRAPS)
    for _ in range(cases):
        head, tail = ("".join(rng.choices(SCRAPS, k=rng.randint(0, 2))) for _ in range(2))
        unit = next(fixed, "") or "".join(rng.choices(SCRAPS, k=rng.randint(2, 5)))
        short, long = (seconds(head + unit * (n // len(unit)) + tail) for n in (SHORT, LONG))
        slowest = max(slowest, long)
        if long == float("inf") or (long > NOTICEABLE and long >= WORST_GROWTH * short):
            failures += 1
            print(f"{head!r} + {unit!r} * n + {tail!r}: {short:.3f} s, then {long:.3f} s")
    print(f"{failures} of {cases} cases grew too fast; the slowest took {slowest:.2f} s")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
