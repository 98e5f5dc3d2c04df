"""A model's Markdown as Telegram text.

Models mix Markdown with arithmetic, cron expressions and paths, so this dialect is narrower than CommonMark:
what is not clearly markup stays as written. Lists are left as lines, keeping their numbers and depth.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from bot.telegram.text import Entity, Text, bold, clean, join, styled, units

_STYLES = {"strong": "bold", "em": "italic", "s": "strikethrough"}
_LONGEST_PATH = 260

# One link that Telegram finds invalid fails the whole message.
_WEB_ADDRESS = re.compile(
    r"https?://(?:(?:[a-z0-9][a-z0-9-]{0,62}\.)+[a-z][a-z0-9-]{1,62}|\d{1,3}(?:\.\d{1,3}){3})"
    r"(?::(?:[1-9]\d{0,3}|[1-5]\d{4}))?(?:[/?#]\S{0,2000})?",
    re.IGNORECASE | re.ASCII,
)
# Non-ASCII neighbours count as edges, because Chinese and Japanese put no spaces between words.
_OPENS = re.compile(r"""(?<![A-Za-z0-9)\]/\\.=?&])(?:\*\*|[*_](?!__?)["'(\[`$#@~*]{0,4}(?:\w|[^\0-\x7f]))""")
_CLOSES = re.compile(r"(?<![/\\])(?:\*++|_(?!_))(?![A-Za-z0-9])")
_ESCAPE = re.compile(r"\\[*_`]")
_PATH_SO_FAR = re.compile(r"(?:[:.]|\\[A-Za-z0-9]\S*)\Z")
_BULLET = re.compile(r"^( *)[-+*] +(?![\d*/,-]+ [\d*/,-]+ [\d*?]|[ *-]*$)")
_LANGUAGE = re.compile(r"[\w+#.-]{1,32}")


def render(markdown: str) -> Text:
    """Takes time in proportion to the text's length."""
    return _blocks(iter(_parser().parse(re.sub(r"\r\n?", "\n", clean(markdown)))))


def _blocks(tokens: Iterator[Token]) -> Text:
    """Render up to the end of the enclosing quote, keeping blank lines where the source has them."""
    parts: list[Text | str] = []
    previous_end = 0
    for token in tokens:
        if token.type == "blockquote_close":
            break
        if token.map and (block := _block(token, tokens)):
            if parts:
                parts.append("\n\n" if token.map[0] > previous_end else "\n")
            parts.append(block)
            previous_end = token.map[1]
    return join("", parts)


def _block(token: Token, rest: Iterator[Token]) -> Text:
    match token.type:
        case "blockquote_open":
            return styled(_blocks(rest), "blockquote")
        case "heading_open":
            return bold(_inline(next(rest).content) or token.markup)
        case "fence":
            return _fence(token.info.strip(), token.content.strip("\n"))
        case "table":
            written = token.content.split("\n")
            header, _rule, *rows = (" ".join(row.strip().strip("|").split()) for row in written)
            return join("\n", [bold(_inline(header)), *map(_inline, rows)])
        case _:
            return _inline(_BULLET.sub(r"\1• ", token.content))


def _fence(info: str, content: str) -> Text:
    if content.strip() and _LANGUAGE.fullmatch(info):
        return styled(content, "pre", language=info)
    return styled(f"{info}\n{content}".strip("\n"), "pre")


def _inline(markdown: str) -> Text:
    line = _Line()
    for token in _parser().inline.parse(markdown, _parser(), {}, []):
        if token.nesting == 1:
            line.open(token)
        elif token.nesting == -1:
            line.close()
        else:
            line.write(token.content, is_code=token.type == "code_inline")
    return line.text()


class _Line:
    """Inline tokens gathered in one pass, so that deep nesting costs no more than its length."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.entities: list[Entity] = []
        self.opened: list[tuple[Token, Entity]] = []
        self.depth: Counter[str] = Counter()  # of the open entities, by type
        self.length = self.last_visible = 0

    def write(self, piece: str, *, is_code: bool = False) -> None:
        start = self.length
        self.pieces.append(piece)
        self.length += units(piece)
        if piece.strip():
            self.last_visible = self.length
            if is_code and not self.depth["text_link"]:  # Telegram does not allow code inside a link.
                self.entities.append({"type": "code", "offset": start, "length": self.length - start})

    def open(self, token: Token) -> None:
        entity: Entity = {"type": _STYLES.get(token.tag, "text_link"), "offset": self.length, "length": 0}
        if token.attrs.get("href") == "":
            self.write("[")
        elif not self.depth[entity["type"]]:
            self.entities.append(entity)
        self.depth[entity["type"]] += 1
        self.opened.append((token, entity))

    def close(self) -> None:
        token, entity = self.opened.pop()
        self.depth[entity["type"]] -= 1
        if "href" in token.attrs:
            entity["url"] = str(token.attrs["href"])
            if not entity["url"]:
                self.write("]()")
            elif self.last_visible <= entity["offset"]:
                self.write(entity["url"])
        if self.last_visible > entity["offset"]:
            entity["length"] = self.length - entity["offset"]
        if title := token.attrs.get("title"):
            self.write(f" ({title})")

    def text(self) -> Text:
        return Text("".join(self.pieces), tuple(entity for entity in self.entities if entity["length"]))


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_WEB_ADDRESS.fullmatch(url))


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("zero").enable(
        [
            "blockquote",
            "fence",
            "heading",
            "table",
            "backticks",
            "emphasis",
            "escape",
            "link",
            "strikethrough",
        ]
    )
    parser.core.ruler.enableOnly(["block"])
    parser.block.ruler.at("blockquote", _outermost(_quote), {"alt": ["blockquote"]})
    parser.block.ruler.at("table", _outermost(_table))
    parser.block.ruler.at("paragraph", _line, {"alt": ["blockquote"]})
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.inline.ruler.at("escape", _escape)
    return parser


def _outermost(rule: RuleFuncBlockType) -> RuleFuncBlockType:
    """Telegram cannot nest quotes, and the parser discards what is nested too deeply."""
    return lambda state, start, end, silent: state.level == 0 and rule(state, start, end, silent)


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`> words` is a quote; `>5` and `>>> x` are not."""
    spaced = state.src.startswith("> ", state.bMarks[start] + state.tShift[start])
    return spaced and rules_block.blockquote(state, start, end, silent)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keeps the rows as written. The parser's own rule drops surplus cells, and is slow to pad short rows."""
    if not (is_table := rules_block.table(state, start, end, True)) or silent:
        return is_table
    enders, parent, line = state.md.block.ruler.getRules("blockquote"), state.parentType, start + 2
    state.parentType = "table"
    while line < end and not any(ender(state, line, end, True) for ender in enders):
        line += 1
    token = state.push("table", "", 0)
    token.content, token.map = state.getLines(start, line, 0, False), [start, line]
    state.parentType, state.line = parent, line
    return True


def _line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Each line stands alone, so it keeps its indentation and a stray marker cannot reach the next."""
    content = state.getLines(start, start + 1, 0, False).rstrip()
    if silent:  # Asked whether this line ends the quote or table above it.
        return state.parentType != "table" or "|" not in content
    token = state.push("line", "", 0)
    token.content, token.map = content, [start, start + 1]
    state.line = start + 1
    return True


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Emphasis starts and ends at the edges of words, unlike `2*3*4`, `*/5` and `__init__`."""
    start, known = state.pos, len(state.delimiters)
    if not rules_inline.emphasis.tokenize(state, silent):
        return False
    opens, closes = _OPENS.match(state.src, start), _CLOSES.match(state.src, start)
    for delimiter in state.delimiters[known:]:
        delimiter.open &= bool(opens)
        delimiter.close &= bool(closes)
    return True


def _escape(state: StateInline, silent: bool) -> bool:
    """A backslash goes only where it shields a marker, and never from a Windows path."""
    if not _ESCAPE.match(state.src, state.pos):
        return False
    in_path = _PATH_SO_FAR.search(state.src, max(0, state.pos - _LONGEST_PATH), state.pos)
    return not in_path and rules_inline.escape(state, silent)
