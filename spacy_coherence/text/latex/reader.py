"""The blocks of a LaTeX source."""

import re
from itertools import islice

from .. import citations
from ..blocks import Kind, Layout, opaque_code, opaque_formula, opaque_name, opaque_number
from ..directives import Directive, read_directive
from ..nonprose import classified
from . import commands
from .commands import COMMANDS, SHORTHANDS, Command
from .definitions import Definitions
from .inclusions import inclusion_at
from .page import Page
from .symbols import as_text, symbol
from .tokens import Token, Tokens

_SHORTHAND = "|".join(map(re.escape, SHORTHANDS))
_PIECE = re.compile(
    rf"(?P<space>[\s~]++)|{_SHORTHAND}|(?:[^\s~\"`',-]| (?=\w)|-(?!-)|,(?!,))++|.", re.DOTALL
)
_UMLAUT_OR_QUOTE = re.compile(r'"[aouAOUsz][^"\n]{0,200}+"(?![\w`\'=~|"<>-])')
_LETTER = re.compile(r" ?([a-zA-Z])")
_LINE_START = re.compile(r"(?:\r\n?|\n)[ \t]*+")
_LENGTH = re.compile(r" ?=? ?-?\d*+(?:[.,]\d++)? ?(?:pt|em|ex|cm|mm|in)\b")
_FOLLOWING = re.compile(r"(?:\{\}|\\ |[\s~]){0,40}+(.?)")
_WORDS = re.compile(r"[^\W\d_]{2}[.,]?\s+[^\W\d_]{2}|^[^\W\d_]{3,}(?:-[^\W\d_]+)*$")
_NEW_LINE = re.compile(r"[ \t]*+(?:\\\\|\\newline|[\r\n]\s{0,40}+[A-ZÄÖÜ])")
_LONGEST_TITLE = 120
_LONGEST_ACCENT = 60


def read_latex(text: str) -> Layout:
    return _Reader(text).read()


class _Reader:
    """Goes through the tokens once. Each step returns the index of the next token to read."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = Tokens(text)
        self._page = Page(text)
        self._directives: list[Directive] = []
        self._defined = Definitions(self._tokens)
        # The groups and environments around the token: where each closes, and what it holds.
        self._scopes: list[tuple[int, Kind, int]] = [(len(self._tokens.all), "prose", 0)]
        self._closing_quotes: set[int] = set()
        self._read_up_to = 0

    def read(self) -> Layout:
        tokens, page = self._tokens.all, self._page
        index = body = self._preamble()
        while index < len(tokens) and (tokens[index].type, tokens[index].name) != (
            "end",
            "document",
        ):
            while self._scopes[-1][0] <= index:
                self._scopes.pop()
                page.open(*self._scopes[-1][1:])
            index = self._step(index, tokens[index])
        page.close()
        end = tokens[index].start if index < len(tokens) else len(self._text)
        for index, token in enumerate(tokens):
            source = self._text[token.start : token.end] if token.type == "comment" else ""
            directive = read_directive(source, token.start, token.end)
            # What a preamble includes is no prose, and often comes with LaTeX itself.
            if directive and (index >= body or directive.verb != "unread"):
                self._directives.append(directive)
        for token in [token for token in self._tokens.left_open if token.start < end][:1]:
            self._report(token.start, token.end, "open", self._text[token.start : token.end])
        blocks = sorted(classified(page.blocks, page.texts), key=lambda block: block.start)
        return Layout.of(blocks, sorted(self._directives), self._tokens.unclosed, is_latex=True)

    def _preamble(self) -> int:
        tokens = self._tokens.all
        is_start = (token.type == "begin" and token.name == "document" for token in tokens)
        end = next((i + 1 for i, found in enumerate(is_start) if found), 0)
        if not end and any(token.name == "documentclass" for token in tokens):
            end = len(tokens)
        for index, token in enumerate(islice(tokens, end)):
            if token.type == "command" and COMMANDS.get(token.name, "-")[0] == "definition":
                self._defined.read(index)
        if end:
            self._page.set_apart(0, tokens[end - 1].end, "front")
        return end

    def _step(self, index: int, token: Token) -> int:
        page = self._page
        match token.type:
            case "text":
                self._print(max(token.start, self._read_up_to), token.end)
            case "gap":
                page.end_paragraph(token.start)
            case "comment":
                page.leave_out()
                # It takes its line break with it. Where that parts two words, a space is meant.
                line = _LINE_START.match(self._text, token.end)
                if line and self._text[token.start - 1 : token.start] in ("{", "-"):
                    self._read_up_to = line.end()
            case "mark" if index in self._closing_quotes:
                page.leave_out()
                page.write(token.start, token.end, "“")
            case "mark" if token.name in "[]":
                page.write(token.start, token.end, token.name)
            case "verb":
                page.write(token.start, token.end, opaque_code(token.name))
            case "listing":
                page.display(token.start, token.end, "code")
            case "math" if index in self._tokens.closers:
                return self._formula(index, token)
            case "begin":
                return self._environment(index, token)
            case "command":
                return self._command(index, token)
        return index + 1

    def _print(self, start: int, end: int) -> None:
        text = self._text
        for piece in _PIECE.finditer(text, start, end):
            printed = SHORTHANDS.get(piece[0], piece[0])
            if piece["space"]:
                self._page.space(piece.start())
            elif printed != piece[0] and self._is_straight_quote(piece.start()):
                self._page.write(*piece.span(), piece[0])
            elif printed:
                self._page.write(*piece.span(), printed)

    def _is_straight_quote(self, position: int) -> bool:
        """Tell the mark that opens "alles" from the umlaut of "Ubung."""
        is_in_word = self._text[position - 1 : position].isalpha()
        return not is_in_word and bool(_UMLAUT_OR_QUOTE.match(self._text, position))

    def _formula(self, index: int, token: Token) -> int:
        closer = self._tokens.closers[index]
        end, inside = self._tokens.all[closer].end, self._tokens.inside(index)
        if not inside.strip("~ \\,;"):
            self._page.space(token.start)
        elif token.name in ("$$", r"\["):
            self._page.display(token.start, end, "formula")
        else:
            self._page.write(token.start, end, opaque_formula(inside))
        return closer + 1

    def _environment(self, index: int, token: Token) -> int:
        name, closer = token.name, self._tokens.closers.get(index)
        after = self._tokens.arguments(index, None)[1]
        if closer is None or name.rstrip("*") in commands.FONTS:
            return after
        kind, end = commands.unscored_kind(name), self._tokens.all[closer].end
        if kind:
            place = self._page.display if kind == "formula" else self._page.set_apart
            place(token.start, end, kind)
            return closer + 1
        _, kind, depth = self._scopes[-1]
        if commands.QUOTATIONS.fullmatch(name.rstrip("*")):
            kind, depth = "quotation", depth + 1
        elif commands.LISTS.fullmatch(name):
            kind = "item"
        elif commands.LISTS.fullmatch(name.rstrip("*")):
            return after  # a list that runs on within its sentence
        self._enter(closer, kind, depth)
        return after

    def _enter(self, closer: int, kind: Kind, depth: int) -> None:
        self._scopes.append((min(closer, self._scopes[-1][0]), kind, depth))
        self._page.open(kind, depth)

    def _command(self, index: int, token: Token) -> int:
        name = token.name
        if name in commands.ACCENTS and (after := self._accent(index, token)):
            return after
        if command := self._defined.commands.get(name):
            return self._known(index, token, command)
        if commands.CITATION.fullmatch(name):
            return self._citation(index, token)
        if name.endswith("ref") and name not in self._defined.symbols:
            return self._known(index, token, Command("name", None))
        if printed := self._defined.symbols.get(name) or symbol(name):
            return self._symbol(index, token, printed)
        return self._unknown(index, token)

    def _known(self, index: int, token: Token, command: Command) -> int:
        tokens, page = self._tokens, self._page
        if command.role == "definition":
            return self._defined.read(index)
        groups, after = tokens.arguments(index, command.arguments)
        start, end = token.start, tokens.all[after - 1].end
        match command.role:
            case "text" | "quote" | "heading" if len(groups) == command.arguments:
                if command.role == "quote":
                    page.write(start, tokens.all[groups[-1]].end, "„")
                    self._closing_quotes.add(tokens.closers[groups[-1]])
                elif command.role == "heading" or self._is_bold_line(token, end):
                    self._enter(tokens.closers[groups[-1]], "heading", self._scopes[-1][2])
                return groups[-1] + 1
            case "break":
                page.end_paragraph(start)
            case "line":
                page.end_line(start)
                self._read_up_to = end + self._text.startswith(("!", ">"), end)  # in verses
            case "item":
                return self._item(index, after)
            case "term" if groups:
                page.write(start, end, opaque_code(tokens.inside(groups[-1])))
            case "name":
                page.write(start, end, opaque_name(self._text[start:end]))
            case "number":
                page.write(start, end, opaque_number(self._text[start:end]))
            case "include" if inclusion := inclusion_at(tokens, index):
                self._read_up_to = inclusion.end
                self._report(start, inclusion.end, "include", inclusion.name)
            case "caption" | "code" | "front" | "reference" as kind:
                page.set_apart(start, end, kind)
            case _:
                page.leave_out()
        return after

    def _citation(self, index: int, token: Token) -> int:
        count = None if token.name.endswith("s") else 1
        end = self._tokens.all[self._tokens.arguments(index, count)[1] - 1].end
        following = self._text[end : end + citations.REACH]
        is_word = token.name == "cite" and citations.is_word(self._page.recent, following)
        return self._known(index, token, Command("name" if is_word else "silent", count))

    def _is_bold_line(self, token: Token, end: int) -> bool:
        """Many writers set their lowest headings like this."""
        is_bold = token.name in ("textbf", "underline") and end - token.start < _LONGEST_TITLE
        is_apart = self._page.is_at_line_start and not self._page.is_in_sentence
        is_sentence = self._text[end - 2] in ".!"
        return is_bold and is_apart and not is_sentence and bool(_NEW_LINE.match(self._text, end))

    def _item(self, index: int, after: int) -> int:
        """The label of a description is the subject of its sentence, or else a heading."""
        tokens = self._tokens
        if self._scopes[-1][1] != "item" and self._page.is_in_sentence:
            return after
        self._page.close()
        following = _FOLLOWING.match(self._text, tokens.all[after - 1].end)
        label = self._text[tokens.all[index].end : tokens.all[after - 1].end]
        if following and following[1].islower() and label[1:-1].strip()[-1:] not in ").:":
            self._page.write(
                tokens.all[index].end, tokens.all[after - 1].end, opaque_code(label[1:-1])
            )
        return after

    def _accent(self, index: int, token: Token) -> int | None:
        groups, after = self._tokens.arguments(index, None)
        if groups[:1] == [index + 1]:
            after = self._tokens.closers[index + 1] + 1
            end = self._tokens.all[after - 1].end
        elif letter := _LETTER.match(self._text, token.end):
            after, end = index + 1, letter.end()
        else:
            return None
        if end - token.start > _LONGEST_ACCENT:
            return None
        if printed := as_text(self._text[token.start : end]).strip():
            return self._letter(token.start, end, printed, after)
        return after

    def _symbol(self, index: int, token: Token, printed: str) -> int:
        has_argument = token.name in ("hspace", "textelp")
        after = self._tokens.arguments(index, 1)[1] if has_argument else index + 1
        end = self._tokens.all[after - 1].end
        if printed.isspace():
            self._page.space(token.start)
            return after
        if self._text.startswith("{}", end):
            end, after = end + 2, after + 2
        elif (
            printed in "„‚»ßæøåœł" and token.name.isalpha() and self._text[end : end + 1].isspace()
        ):
            # A command swallows the space after it, which is meant only within words and quotes.
            end += self._tokens.all[after].type == "text"
        elif printed in "“‘«":
            self._page.leave_out()
        return self._letter(token.start, end, printed, after)

    def _letter(self, start: int, end: int, printed: str, after: int) -> int:
        """Braces around it belong to it, so that its word holds both or neither."""
        tokens = self._tokens.all
        if self._text[start - 1 : start] == "{" and self._text[end : end + 1] == "}":
            opener = after - 1
            while tokens[opener].start >= start:
                opener -= 1
            is_argument = opener and tokens[opener - 1].type in ("command", "mark")
            if tokens[opener].name == "{" and not is_argument:
                start, end = start - 1, end + 1
        self._page.write(start, end, printed)
        self._read_up_to = end
        return after

    def _unknown(self, index: int, token: Token) -> int:
        """Words in its last argument are prose. Otherwise it is a word where one is needed."""
        tokens, text, page = self._tokens, self._text, self._page
        groups, after = tokens.arguments(index, None)
        end = tokens.all[after - 1].end
        following = _FOLLOWING.match(text, end)
        goes_on = bool(following and (following[1].islower() or following[1] in ("-", ",")))
        if not groups and (length := _LENGTH.match(text, end)):
            self._read_up_to = length.end()
            return after
        if groups and _WORDS.search(tokens.inside(groups[-1])):
            return groups[-1] + 1
        is_switch = (
            not groups and text[token.start - 1 : token.start] == "{" and text[end : end + 1] != "}"
        )
        is_needed = goes_on or (page.is_in_sentence and not page.is_at_line_start)
        if token.name.isalpha() and is_needed and not is_switch:
            page.write(token.start, end, opaque_name(text[token.start : end]))
        return after

    def _report(self, start: int, end: int, what: str, detail: str) -> None:
        self._directives.append(Directive(start, end, "unread", f"{what} {detail}"))
