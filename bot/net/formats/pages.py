"""A web page as a person sees it. One that is too long for a part has what matters most moved forward."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

import lxml.html
from lxml.etree import ParserError
from lxml.html import HtmlElement

from bot.net.formats import layout, structured
from bot.net.formats.excerpts import shorten
from bot.net.formats.layout import Line
from bot.net.formats.request import ParseRequest

DATA_ROOM = 1200
BESIDE_ROOM = 1300  # at least; a short main text leaves more
NEARLY_EMPTY = 300  # characters; such a page is probably drawn by a script
SHORT_LINE = 160
LABEL_LENGTH = 40
ASIDE_DISTANCE = 1500  # a line in a menu counts as this many characters further off
TOO_DEEP = "[The page is nested too deeply to show all of it.]"
_LINK = re.compile(r"\]\(\S*\)")
# Money is written with a sign, with two decimals, or beside a currency's code.
_MONEY = re.compile(r"\d[.,]\d\d(?![\d.,%])|\d[.,]-|\d ?[A-Z]{3}\b|\b[A-Z]{3} ?\d")


def text(html: str, request: ParseRequest) -> str:
    try:
        parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
        # A browser goes on drawing after an early closing tag, and lxml does not.
        source = re.sub(r"</(?:html|body)\s*>", "", html, flags=re.IGNORECASE)
        tree = lxml.html.document_fromstring(source.encode(errors="replace"), parser)
    except ParserError:
        return ""
    for anchor in tree.xpath("//a[starts-with(@href, '#')]"):
        del anchor.attrib["href"]
    tree.make_links_absolute(request.url, handle_failures="discard")
    title = shorten(" ".join((tree.findtext(".//title") or "").split()), 2 * SHORT_LINE)
    lines = layout.lines(tree)
    is_cut = bool(parser.error_log.filter_from_fatals())
    head = _joined(
        title, TOO_DEEP if is_cut else "", _section("Structured data", structured.text(tree, DATA_ROOM))
    )
    body, aside = [x for x in lines if not x.is_aside], [x for x in lines if x.is_aside]
    if sum(len(line.plain) for line in body) < NEARLY_EMPTY:
        head = _joined(head, _section("Data for scripts", structured.for_scripts(tree, request.room // 2)))
    shown = _joined(head, _linked(body))
    whole = _joined(shown, _section("Menus and hidden text", _linked(aside)))
    # A shop may keep its price hidden until a script has run.
    if len(whole if any(map(_is_money, aside)) or not body else shown) <= request.room:
        return whole
    return _rearranged(head, lines, _start(lines, title), _main_text(tree), request.room)


def _rearranged(head: str, lines: Sequence[Line], start: int, main: str, room: int) -> str:
    main_lines = set(map(_key, main.split("\n")))
    in_main = [_key(line.plain) in main_lines for line in lines]
    end = max(
        (n for n, line in enumerate(lines) if in_main[n] and len(line.plain) > SHORT_LINE), default=start
    )
    short = [
        n
        for n, line in enumerate(lines)
        if len(line.plain) <= SHORT_LINE and (not in_main[n] or _is_money(line))
    ]
    spare = max(BESIDE_ROOM, (room - len(head) - len(main)) * 2 // 3)
    beside = _beside(lines, _nearest_first(lines, short, start, end), spare)
    rest = [lines[n] for n in (*range(start, len(lines)), *range(start)) if not in_main[n]]
    return _joined(
        head,
        _section("Beside the main text", "\n".join(lines[n].plain for n in beside)),
        _section("Main text", main),
        _section("The rest of the page", _linked(sorted(rest, key=lambda line: line.is_aside))),
    )


def _main_text(tree: HtmlElement) -> str:
    import trafilatura

    return trafilatura.extract(tree, include_links=True, include_comments=False, favor_recall=True) or ""


def _start(lines: Sequence[Line], title: str) -> int:
    """Where the page's own content begins: at the heading, or else the line, that is most like its title."""
    named = set(re.findall(r"\w+", title.casefold()))

    def likeness(n: int) -> float:
        line = lines[n]
        words = set(re.findall(r"\w+", line.plain[: 2 * SHORT_LINE].casefold()))
        shared = len(words & named) / (len(words | named) or 1)
        return shared + {0: 0, 1: 0.5}.get(line.heading, 0.2 if shared else 0) - line.is_aside / 2

    return max(range(len(lines)), key=likeness, default=0)


def _nearest_first(lines: Sequence[Line], numbers: Sequence[int], start: int, end: int) -> list[int]:
    """Near to the heading, or to the end of the main text, which a sidebar follows in the markup."""
    counted = {n for n in numbers if not lines[n].is_aside}
    at = [0, *accumulate(len(line.plain) * (n in counted) for n, line in enumerate(lines))]

    def distance(n: int) -> int:
        from_start = at[n] - at[start] if n >= start else 2 * (at[start] - at[n])
        from_end = at[n] - at[end] if n > end else from_start
        return min(from_start, from_end) + ASIDE_DISTANCE * lines[n].is_aside

    return sorted(numbers, key=distance)


def _beside(lines: Sequence[Line], near: Sequence[int], room: int) -> list[int]:
    """The short lines that a main text leaves out: prices, counts, and whatever stands by the heading."""
    money = [n for n in near if _is_money(lines[n])]
    figures = [n for n in near if re.search(r"\d", lines[n].plain) and not lines[n].is_aside]
    visible = [n for n in near if not lines[n].is_aside]
    chosen: dict[str, int] = {}
    used = 0
    for group, up_to in ((_labelled(lines, money), 0.5), (visible, 0.6), (_labelled(lines, figures), 1)):
        for n in group:
            if (line := lines[n].plain) not in chosen:
                if used + len(line) > room * up_to:
                    break
                chosen[line], used = n, used + len(line) + 1
    return sorted(chosen.values())


def _labelled(lines: Sequence[Line], numbers: Iterable[int]) -> Iterator[int]:
    """A bare figure means nothing without the lines around it."""
    for n in numbers:
        yield n
        if len(lines[n].plain) <= LABEL_LENGTH:
            yield from (
                m for m in (n - 1, n + 1) if 0 <= m < len(lines) and len(lines[m].plain) <= LABEL_LENGTH
            )


def _is_money(line: Line) -> bool:
    text = line.plain
    if len(text) > SHORT_LINE or not re.search(r"\d", text):
        return False
    return line.is_price or bool(_MONEY.search(text)) or any(unicodedata.category(s) == "Sc" for s in text)


def _key(text: str) -> str:
    """What stays the same of a text, however it was laid out."""
    return re.sub(r"[\W_]+", "", _LINK.sub("", text))


def _linked(lines: Iterable[Line]) -> str:
    return "\n".join(line.linked for line in lines)


def _section(name: str, body: str) -> str:
    return body and f"[{name}]\n{body}"


def _joined(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))
