"""The blocks of a LaTeX source. Only a command that is known may keep words from being read."""

import re

from .. import citations
from ..accounting import gaps, lost_in
from ..blocks import (
    SCORED,
    Block,
    Kind,
    Layout,
    opaque_code,
    opaque_formula,
    opaque_name,
    opaque_number,
)
from ..directives import Directive, read_directive
from ..lines import Range, is_finished
from ..nonprose import classified
from . import commands
from .commands import SHORTHANDS, Command
from .definitions import Definitions, definition_at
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
_WORD = re.compile(r"[^\W\d_]{3,}(?:-[^\W\d_]+)*")
_SENTENCE = re.compile(r"(?:(?<!\S)[^\W\d_]{2,}+,? ){4}")
_NEW_LINE = re.compile(r"[ \t]*+(?:\\\\|\\newline|[\r\n]\s{0,40}+[A-ZÄÖÜ])")
_LONGEST_TITLE = 120
_LONGEST_ACCENT = 60


def read_latex(text: str) -> Layout:
    return _Reader(text).read()


class _Reader:
    """Goes through the tokens once. Each step returns the index of the next token to read."""

    def __init__(self, text: str, defined: Definitions | None = None) -> None:
        self._text = text
        self._tokens = Tokens(text)
        self._page = Page(text)
        self._directives: list[Directive] = []
        self._defined, self._learns = defined or Definitions(), defined is None
        self._accounted: list[Range] = []
        # Where reading goes on when an argument closes, and the arguments that follow another.
        self._exits: dict[int, int] = {}
        self._further: dict[int, bool] = {}  # whether it is printed in the other's place
        self._titles: set[int] = set()
        # The groups and environments around the token: where each closes, and what it holds.
        self._scopes: list[tuple[int, Kind, int]] = [(len(self._tokens.all), "prose", 0)]
        self._closing_quotes: set[int] = set()
        self._read_up_to = 0

    def read(self) -> Layout:
        text, tokens = self._text, self._tokens
        start, end = self._end_of_preamble(), self._run()
        for token in tokens.all:
            source = text[token.start : token.end] if token.type == "comment" else ""
            self._directives += filter(None, [read_directive(source, token.start, token.end)])
        # What a preamble includes is no prose, and often comes with LaTeX itself.
        self._directives = [d for d in self._directives if d.start >= start or d.verb != "unread"]
        for token in [token for token in tokens.left_open if token.start < end][:1]:
            self._report(token.start, token.end, "open", text[token.start : token.end])
        blocks = sorted(self._blocks(start), key=lambda block: block.start)
        lost = lost_in(text, [*self._accounted, (0, start), (end, len(text))])
        return Layout.of(blocks, sorted(self._directives), tokens.unclosed, lost, is_latex=True)

    def _run(self) -> int:
        """Print the source, and say where that ended."""
        tokens, index = self._tokens.all, 0
        while index < len(tokens) and tokens[index][:2] != ("end", "document"):
            while self._scopes[-1][0] <= index:
                self._scopes.pop()
                self._page.open(*self._scopes[-1][1:])
            self._accounted.append(tokens[index][2:])
            index = self._step(index, tokens[index])
        self._page.close()
        return tokens[index].start if index < len(tokens) else len(self._text)

    def _end_of_preamble(self) -> int:
        tokens = self._tokens.all
        end = next((token.end for token in tokens if token[:2] == ("begin", "document")), 0)
        return end or len(self._text) * any(token.name == "documentclass" for token in tokens)

    def _blocks(self, start: int) -> list[Block]:
        """Of the preamble only sentences are prose, such as those of a template's abstract."""
        printed = list(zip(self._page.blocks, self._page.texts, strict=True))
        early = [
            block
            for block, text in printed
            if block.end <= start and block.kind in SCORED
            if is_finished(text) and _SENTENCE.search(text)
        ]
        front = [Block([gap], "front") for gap in gaps((b.lines[0] for b in early), 0, start)]
        body = [(block, text) for block, text in printed if block.end > start]
        return front + early + classified([b for b, _ in body], [text for _, text in body])

    def _printed_by(self, body: str) -> list[tuple[str, str]]:
        reader = _Reader(body, self._defined)
        reader._run()
        kinds = (block.kind for block in reader._page.blocks)
        printed: list[tuple[str, str]] = list(zip(kinds, reader._page.texts, strict=True))
        return printed + [("include", "")] * len(reader._directives)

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
            case "mark" if index in self._exits:
                return self._exit(index, token)
            case "mark" if index in self._further:
                return self._other_text(index, self._further[index])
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
            case "command" if token.name == "else" and index in self._tokens.closers:
                return self._other_text(index, is_alternative=True)
            case "command":
                return self._command(index, token)
        return index + 1

    def _read_only(self, groups: list[int], index: int, after: int, either: bool = False) -> int:
        """Of the command from `index` to `after`, these arguments are text and the rest is not."""
        tokens = self._tokens
        inside = map(tokens.range_inside, groups)
        self._accounted += gaps(inside, tokens.all[index].start, tokens.all[after - 1].end)
        exits = zip(groups, [*groups[1:], after], strict=False)
        self._exits |= {tokens.closers[group]: following for group, following in exits}
        self._further |= dict.fromkeys(groups[1:], either)
        return groups[0] + 1 if groups else after

    def _exit(self, index: int, token: Token) -> int:
        if index in self._closing_quotes:
            self._page.leave_out()
            self._page.write(token.start, token.end, "“")
        elif index in self._titles and not self._goes_on(token.end):
            self._page.end_paragraph(token.start)
        return self._exits[index]

    def _other_text(self, opener: int, is_alternative: bool) -> int:
        """A further argument or branch. Within a sentence, the first of two wordings will do."""
        tokens = self._tokens
        if tokens.holds_sentence(opener) or not self._page.is_in_sentence:
            self._page.part()
        elif is_alternative:
            self._accounted.append(tokens.range_inside(opener))
            return tokens.closers[opener]
        else:
            self._page.space(tokens.all[opener].start)
        return opener + 1

    def _prose_among(self, index: int, after: int) -> list[int]:
        return list(filter(self._tokens.holds_prose, self._tokens.groups_between(index, after)))

    def _titled(self, index: int, after: int) -> int:
        """The words that an environment or an item is given stand before its text."""
        groups = self._prose_among(index, after)
        self._titles.update(self._tokens.closers[group] for group in groups)
        return self._read_only(groups, index, after)

    def _goes_on(self, position: int) -> bool:
        following = _FOLLOWING.match(self._text, position)
        return bool(following and (following[1].islower() or following[1] in ("-", ",")))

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
        return self._read_only([], index, closer + 1)

    def _environment(self, index: int, token: Token) -> int:
        name, closer = token.name, self._tokens.closers.get(index)
        after = self._tokens.arguments(index, None)[1]
        if closer is None or name.rstrip("*") in commands.FONTS:
            return self._read_only(self._prose_among(index, after), index, after)
        kind, end = commands.unscored_kind(name), self._tokens.all[closer].end
        if kind:
            place = self._page.display if kind == "formula" else self._page.set_apart
            place(token.start, end, kind)
            return self._read_only([], index, closer + 1)
        _, kind, depth = self._scopes[-1]
        if commands.QUOTATIONS.fullmatch(name.rstrip("*")):
            kind, depth = "quotation", depth + 1
        elif commands.LISTS.fullmatch(name):
            kind = "item"
        elif commands.LISTS.fullmatch(name.rstrip("*")):
            return self._titled(index, after)  # a list that runs on within its sentence
        self._enter(closer, kind, depth)
        return self._titled(index, after)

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
        if printed := self._defined.symbols.get(name) or symbol(name):
            return self._symbol(index, token, printed)
        return self._unknown(index, token)

    def _known(self, index: int, token: Token, command: Command) -> int:
        tokens, page = self._tokens, self._page
        if command.role == "definition":
            return self._definition(index)
        groups, after = tokens.arguments(index, command.arguments)
        start, end = token.start, tokens.all[after - 1].end
        match command.role:
            case "text" | "quote" | "heading" | "either" if len(groups) != command.arguments:
                return self._unknown(index, token) if groups else after
            case "either":
                branches = [groups[n] for n in command.printed if tokens.inside(groups[n]).strip()]
                return self._read_only(branches, index, after, either=True)
            case "text" | "quote" | "heading":
                printed = [groups[number] for number in command.printed]
                if command.role == "quote":
                    page.write(start, tokens.all[printed[0]].end, "„")
                    self._closing_quotes.add(tokens.closers[printed[0]])
                elif command.role == "heading" or self._is_bold_line(token, end):
                    self._enter(tokens.closers[printed[0]], "heading", self._scopes[-1][2])
                return self._read_only(printed, index, after)
            case "word":
                self._word_if_needed(start, end)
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
            case "include" if token.name not in commands.COMMANDS:
                self._report(start, end, "include", self._text[start : min(end, start + 80)])
            case "caption" | "code" | "front" | "reference" as kind:
                page.set_apart(start, end, kind)
            case _:
                page.leave_out()
        # Brackets after a command that takes nothing may be the text's own.
        is_bare = command.arguments == 0 and command.role in ("silent", "break", "line", "word")
        return self._read_only(self._prose_among(index, after) if is_bare else [], index, after)

    def _definition(self, index: int) -> int:
        """Sentences that a command stands for are read where they are written."""
        definition, after = definition_at(self._tokens, index)
        if definition and self._learns:
            self._defined.learn(definition, self._printed_by)
            has_parameters = definition.arguments or definition.has_option
            is_prose = not has_parameters and self._tokens.holds_sentence(definition.group)
            if is_prose and definition.name not in self._defined.symbols:
                self._page.part()
                self._titles.add(self._tokens.closers[definition.group])
                return self._read_only([definition.group], index, after)
        return self._read_only([], index, after)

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
            return self._titled(index, after)
        self._page.close()
        following = _FOLLOWING.match(self._text, tokens.all[after - 1].end)
        label = self._text[tokens.all[index].end : tokens.all[after - 1].end]
        if following and following[1].islower() and label[1:-1].strip()[-1:] not in ").:":
            self._page.write(
                tokens.all[index].end, tokens.all[after - 1].end, opaque_code(label[1:-1])
            )
            return self._read_only([], index, after)
        return self._titled(index, after)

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
        """Words in its arguments are prose. Without any, it is a word where one is needed."""
        tokens, text = self._tokens, self._text
        groups, after = tokens.arguments(index, None)
        end = tokens.all[after - 1].end
        if not groups and (length := _LENGTH.match(text, end)):
            self._read_up_to = length.end()
            return after
        prose, is_reference = self._prose_among(index, after), token.name.endswith("ref")
        if groups and not is_reference and _WORD.fullmatch(tokens.inside(groups[-1])):
            prose = sorted({*prose, groups[-1]})
        is_switch = (
            not groups and text[token.start - 1 : token.start] == "{" and text[end : end + 1] != "}"
        )
        if is_reference and not prose:
            self._page.write(token.start, end, opaque_name(text[token.start : end]))
        elif token.name.isalpha() and not (prose or is_switch):
            self._word_if_needed(token.start, end)
        elif prose and self._page.is_in_sentence and tokens.holds_sentence(prose[0]):
            self._page.end_line(token.start)  # which ends a title, and nothing else
        return self._read_only(prose, index, after)

    def _word_if_needed(self, start: int, end: int) -> None:
        page = self._page
        if self._goes_on(end) or (page.is_in_sentence and not page.is_at_line_start):
            page.write(start, end, opaque_name(self._text[start:end]))

    def _report(self, start: int, end: int, what: str, detail: str) -> None:
        self._directives.append(Directive(start, end, "unread", f"{what} {detail}"))
