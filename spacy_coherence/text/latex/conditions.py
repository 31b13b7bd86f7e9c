"""Which branch of a conditional is printed, where that is plain to see."""

import re
from typing import NamedTuple

_NAME, _VALUE = r"(?P<name>[a-zA-Z@]{1,60})", r"(?P<value>true|false)"
_SETTINGS = [
    re.compile(pattern + r"(?![a-zA-Z])" * (not pattern.endswith(r"\}")))
    for pattern in (
        rf"\\newif ?\\if{_NAME}",
        rf"\\new(?:boolean|bool|toggle)\{{{_NAME}\}}",
        rf"\\let ?\\if{_NAME} ?=? ?\\if{_VALUE}",
        rf"\\set(?:boolean|bool|toggle)\{{{_NAME}\}} ?\{{{_VALUE}\}}",
        rf"\\(?:bool|toggle){_VALUE}\{{{_NAME}\}}",
        rf"\\(?!if(?:true|false)){_NAME}{_VALUE}",
    )
]
_CONCERNED = re.compile(r"if.*|else|fi|let|(?:new|set)(?:if|bool.*|toggle)|.*(?:true|false)")
_ALIAS = re.compile(r"\\let ?\\[a-zA-Z@]{1,60}+ ?=? ?\\[a-zA-Z@]{1,60}+")
_TEST = re.compile(
    rf"\\if(?:(?P<nested>thenelse ?\{{\\boolean)|bool|toggle)\{{{_NAME}\}}(?(nested)\}})"
)
_OPERAND = r"(?: ?(?:\\value\{\w+\}|\\[a-zA-Z@]+|#\d|-?[\d.]+(?:pt|cm)?|[<>=]))"
_OPERANDS = {
    name: re.compile(rf"{_OPERAND}{{0,{count}}}")
    for count, names in enumerate(("ifdefined ifodd ifcase", "if ifx ifcat", "ifnum ifdim"), 1)
    for name in names.split()
}
_MARK = re.compile(r"\\(?:newif ?\\)?(?P<name>[a-zA-Z]++|.)|%[^\r\n]*+")


class Reading(NamedTuple):
    """Up to `end`, the source is that `command`. Without one, it prints nothing."""

    end: int
    command: str = ""


class Conditions:
    """What stays undecided reads as the commands `if`, `else` and `fi`.

    `trusts_switches` is for a text that shows all of its settings. `unclosed` is where a
    branch begins that takes the rest of the text with it.
    """

    def __init__(self, text: str, trusts_switches: bool) -> None:
        self.unclosed: int | None = None
        self._text, self._trusts_switches = text, trusts_switches
        self._switches: dict[str, bool | None] = {}
        self._are_decided: list[bool] = []  # the open conditionals
        self._n_undecided = 0
        self._is_paired = True

    def read(self, name: str, start: int, end: int, is_in_group: bool) -> Reading | None:
        """None for a command that is none of theirs."""
        text = self._text
        if not _CONCERNED.fullmatch(name):
            return None
        if setting := next(filter(None, (p.match(text, start) for p in _SETTINGS)), None):
            # In a definition or under a condition, nobody knows whether and when it is carried out.
            is_sure = not (is_in_group or self._n_undecided) and self._trusts_switches
            is_sure &= self._switches.get(setting["name"], False) is not None
            value = setting.groupdict().get("value") == "true"
            self._switches[setting["name"]] = value if is_sure else None
            return Reading(setting.end())
        if alias := _ALIAS.match(text, start):
            return Reading(alias.end())
        if (test := _TEST.match(text, start)) and self._switches.get(test["name"]) is not None:
            branch = "@firstoftwo" if self._switches[test["name"]] else "@secondoftwo"
            return Reading(test.end(), branch)
        if self._opens(name, end):
            return self._open(name, start, end)
        if name not in ("else", "fi") or not self._are_decided:
            return None
        if not self._are_decided[-1]:
            if name == "fi":
                self._are_decided.pop()
                self._n_undecided -= 1
            return Reading(end, name)
        self._are_decided.pop()
        mark = self._end_of_branch(end) if name == "else" else None
        return Reading(mark.end() if mark else end)

    def _opens(self, name: str, end: int) -> bool:
        """Other commands begin with "if" too, but take arguments."""
        if name[2:] in ("true", "false", "x") or name[2:] in self._switches:
            return name.startswith("if")
        is_bare = not self._text.startswith(("{", "[", "*", " {"), end)
        return name.startswith("if") and name != "iff" and is_bare

    def _open(self, name: str, start: int, end: int) -> Reading:
        value = {"iftrue": True, "iffalse": False}.get(name, self._switches.get(name[2:]))
        if value:
            self._are_decided.append(True)
            return Reading(end)
        if value is False and (mark := self._end_of_branch(end, is_sure=name == "iffalse")):
            self._are_decided += [True] * (mark["name"] == "else")
            return Reading(mark.end())
        if name == "iffalse":
            self.unclosed = start
            return Reading(len(self._text))
        self._are_decided.append(False)
        self._n_undecided += 1
        operands = _OPERANDS[name].match(self._text, end) if name in _OPERANDS else None
        return Reading(operands.end() if operands else end, "if")

    def _end_of_branch(self, start: int, is_sure: bool = False) -> re.Match[str] | None:
        """After one search in vain, only a sure branch is searched: more would take too long."""
        depth = 0
        for mark in _MARK.finditer(self._text, start) if is_sure or self._is_paired else ():
            name = mark["name"] or ""
            if name in ("else", "fi") and not depth:
                return mark
            depth += self._opens(name, mark.end()) and not mark[0].startswith("\\newif")
            depth -= name == "fi"
        self._is_paired = False
        return None
