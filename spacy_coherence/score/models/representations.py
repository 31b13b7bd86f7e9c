"""The twelve ways of Cheung & Penn (2010) to mark a mention in an entity grid, and users' own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from ...support.errors import CoherenceError

ABSENT = "-"
DEFAULT = "topf/pp"


class Placed(Protocol):
    """What a representation reads of a mention."""

    @property
    def kind(self) -> str: ...
    @property
    def field(self) -> str | None: ...
    @property
    def role(self) -> str: ...
    @property
    def case(self) -> str | None: ...
    @property
    def in_pp(self) -> bool: ...
    @property
    def position(self) -> int: ...
    @property
    def is_pronoun(self) -> bool: ...


class Representation(NamedTuple):
    """`symbols` run from most to least prominent; the first one present fills a cell."""

    name: str
    alias: str
    symbols: tuple[str, ...]
    label: Callable[[Placed], str]

    def code(self, mention: Placed) -> int:
        """The rank of the mention's symbol, from 1."""
        symbol = self.label(mention)
        if symbol not in self.symbols:
            raise CoherenceError(
                f"The representation '{self.name}' gave the label {symbol!r}, which is not among "
                f"its symbols: {', '.join(self.symbols)}. Declare it, or give one of those."
            )
        return self.symbols.index(symbol) + 1


def _case(mention: Placed) -> str:
    return str(mention.case) if mention.case in _CASES and mention.role != "other" else "other"


def _vf(mention: Placed) -> str:
    return "VF" if mention.field == "VF" and not mention.in_pp else "other"


def _field(mention: Placed) -> str:
    return mention.field if mention.field in ("VF", "MF", "NF") else "other"


def _topic(mention: Placed) -> str:
    if mention.field == "MF":
        return "TOPIC" if mention.position == 1 else "NONTOPIC"
    return "TOPIC" if mention.field == "VF" else _field(mention)


def _topic_pron(mention: Placed) -> str:
    if mention.is_pronoun and mention.field == "MF" and mention.position == 1:
        return "TOPIC" if mention.role == "subj" else "NONTOPIC"
    return _topic(mention)


_CASES = ("nom", "acc", "dat", "gen")
_ROLES = ("subj", "obj", "other")
_TOPICS = ("TOPIC", "NONTOPIC", "NF", "other")
_ROLE_BY_VF = tuple(f"{role}×{field}" for role in _ROLES for field in ("VF", "other"))

REPRESENTATIONS = {
    name: Representation(name, alias, symbols, label)
    for name, alias, symbols, label in (
        ("default", "default", ("X",), lambda m: "X"),
        ("order 1/2+", "order2", ("1", "2+"), lambda m: "1" if m.position == 1 else "2+"),
        (
            "order 1/2/3+",
            "order3",
            ("1", "2", "3+"),
            lambda m: ("1", "2", "3+")[min(m.position, 3) - 1],
        ),
        ("subj/obj", "subj_obj", _ROLES, lambda m: m.role),
        ("cases", "cases", (*_CASES, "other"), _case),
        ("vf", "vf", ("VF", "other"), _vf),
        ("vfpp", "vfpp", ("VF", "other"), lambda m: "VF" if m.field == "VF" else "other"),
        (
            "topf/pp",
            "topf_pp",
            ("VF", "MF", "NF", "PP", "other"),
            lambda m: "PP" if m.in_pp else _field(m),
        ),
        ("topf", "topf", ("VF", "MF", "NF", "other"), _field),
        ("subj/obj×vf", "subj_obj_vf", _ROLE_BY_VF, lambda m: f"{m.role}×{_vf(m)}"),
        ("topic", "topic", _TOPICS, _topic),
        ("topic+pron", "topic_pron", _TOPICS, _topic_pron),
    )
}
_BY_ANY_NAME = REPRESENTATIONS | {value.alias: value for value in REPRESENTATIONS.values()}
_OF_THE_PAPER = frozenset(_BY_ANY_NAME)


class UnknownRepresentationError(CoherenceError, KeyError):
    """Also a KeyError, so that `in` and `get` work on `grids`."""

    __str__ = CoherenceError.__str__


def register_representation(
    name: str, symbols: Sequence[str], label: Callable[[Placed], str]
) -> None:
    """Add a grid to `grids`, and to the choices of the setting `representation` and of `train`.

    symbols: from most to least prominent. The first one present fills a cell.
    label: gives a mention's symbol, from its `kind`, `is_pronoun`, `field`, `role`, `case`,
        `in_pp` and `position`.
    """
    declared = () if isinstance(symbols, str) else tuple(symbols)
    usable = {symbol for symbol in declared if isinstance(symbol, str)} - {ABSENT, ""}
    if not declared or len(usable) != len(declared):
        raise CoherenceError(
            f"The symbols {symbols!r} cannot be used. Give a list of different strings, without "
            f"'{ABSENT}', which stands for absence."
        )
    if not callable(label):
        raise CoherenceError("label is not a function. Give one from a mention to its symbol.")
    # A notebook's cell may run again, but weights depend on the symbols.
    if name in _OF_THE_PAPER or (name in _BY_ANY_NAME and _BY_ANY_NAME[name].symbols != declared):
        raise CoherenceError(f"There is a representation '{name}' already. Choose another name.")
    REPRESENTATIONS[name] = _BY_ANY_NAME[name] = Representation(name, name, declared, label)


def representation(name: str) -> Representation:
    if name not in _BY_ANY_NAME:
        raise UnknownRepresentationError(
            f"There is no representation '{name}'. Choose from: {', '.join(REPRESENTATIONS)}. "
            "One of your own needs register_representation() first, in each process."
        )
    return _BY_ANY_NAME[name]
