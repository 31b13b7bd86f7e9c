"""The stretches in which a writer has turned findings off."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from ..findings.registry import CHECKS
from ..support.messages import MESSAGES
from ..text.caveats import Caveat
from ..text.directives import Directive

_VERBS = ("off", "on", "unread", "format")


class Silence:
    def __init__(self, directives: Sequence[Directive]) -> None:
        self._unknown: list[tuple[Directive, str]] = []
        self._starts, self._silenced = [0], [frozenset[str]()]
        for directive in directives:
            if directive.verb not in _VERBS:
                self._unknown.append((directive, directive.verb))
            elif directive.verb in ("off", "on"):
                codes = set(re.findall(r"[^\s,]+", directive.argument) or CHECKS)
                self._unknown += [(directive, code) for code in sorted(codes - CHECKS.keys())[:1]]
                now, codes = self._silenced[-1], codes & CHECKS.keys()
                self._starts.append(directive.start)
                self._silenced.append(now | codes if directive.verb == "off" else now - codes)

    def caveats(self, messages: str) -> Iterator[Caveat]:
        """For the comments with a word that means nothing."""
        wording = MESSAGES[messages].WARNINGS["unknown_directive"]
        for (start, end, *_), word in self._unknown:
            message = wording.format(word=word[:40], codes=", ".join(CHECKS))
            yield Caveat("unknown_directive", message, start, end)

    def covers_all(self, offset: int) -> bool:
        return all(self.covers(code, offset) for code in CHECKS)

    def covers(self, code: str, offset: int) -> bool:
        return code in self._silenced[bisect_right(self._starts, offset) - 1]
