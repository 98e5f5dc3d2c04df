"""The lines of text that a browser would draw for a page, in their order."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml.html import HtmlElement

_UNSEEN = {"head", "script", "style", "template", "svg", "iframe", "object", "canvas", "datalist", "title"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "br", "caption", "dd", "details", "dialog", "div", "dl"),
    *("dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("header", "hr", "legend", "li", "main", "nav", "ol", "p", "pre", "section", "summary", "table", "tr"),
    *("ul", "select"),
}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_STRUCK = {"s", "del", "strike"}
_MENU_ROLES = {"navigation", "contentinfo", "menu", "menubar", "search", "dialog"}
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
LONGEST_ADDRESS = 300
MOST_OPTIONS = 20


class Line(NamedTuple):
    plain: str
    linked: str  # with addresses, in Markdown
    is_aside: bool  # in a menu or a footer, or hidden until something is clicked
    heading: int  # its level, or 0
    is_price: bool  # by its markup


class _Style(NamedTuple):
    """What an element passes on to its contents."""

    is_aside: bool = False
    heading: int = 0
    is_price: bool = False
    keeps_lines: bool = False

    def within(self, element: HtmlElement) -> "_Style":
        names = " ".join(element.get(name, "") for name in ("class", "id", "itemprop"))
        return _Style(
            self.is_aside or _is_aside(element),
            _HEADINGS.get(str(element.tag), self.heading),
            "price" in names.lower() or (self.is_price and element.tag not in _BLOCKS),
            self.keeps_lines or element.tag == "pre",
        )


@dataclass
class _Writer:
    lines: list[Line] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    links: list[tuple[int, int, str]] = field(default_factory=list)  # over which pieces, and where to
    has_price: bool = False
    may_be_apart: bool = False

    def write(self, text: str | None, style: _Style) -> None:
        for n, piece in enumerate((text or "").split("\n") if style.keeps_lines else [text]):
            if n:
                self.end_line(style)
            if piece:
                # Styles usually set apart what touches in the markup, such as a price and its cents.
                joint = self.pieces[-1][-1] + piece[0] if self.pieces else ""
                is_apart = joint.isdigit() or (self.may_be_apart and joint.isalnum())
                self.pieces.append(f" {piece}" if is_apart else piece)
                self.has_price |= style.is_price
                self.may_be_apart = False

    def end_line(self, style: _Style) -> None:
        if plain := _tidy(self.pieces):
            for first, end, address in self.links:
                self.pieces[first] = re.sub(r"^\s*", r"\g<0>[", self.pieces[first])
                last = self.pieces[end - 1]
                self.pieces[end - 1] = f"{last.rstrip()}]({address}){' ' * last[-1].isspace()}"
            self.lines.append(Line(plain, _tidy(self.pieces), style.is_aside, style.heading, self.has_price))
        self.pieces, self.links, self.has_price = [], [], False

    def link(self, line: int, first: int, address: str) -> None:
        """Over what has been written since then. A link around whole lines goes on the first of them."""
        if line < len(self.lines):
            whole = self.lines[line]
            self.lines[line] = whole._replace(linked=f"[{whole.plain}]({address})")
        elif "".join(self.pieces[first:]).strip():
            self.links.append((first, len(self.pieces), address))

    def draw(self, element: HtmlElement, around: _Style) -> None:
        tag = element.tag
        if not isinstance(tag, str) or tag in _UNSEEN:
            return
        style = around.within(element)
        if is_block := tag in _BLOCKS or style.is_aside != around.is_aside:
            self.end_line(around)
        line, first = len(self.lines), len(self.pieces)
        before, after = _marks(element)
        self.write(before, style)
        if (own := _own_text(element)) is not None:
            self.write(own, style)
        else:
            self.write(element.text, style)
            for child in element:
                self.draw(child, style)
                self.may_be_apart |= child.tag in ("span", "a") and not child.tail
                self.write(child.tail, style)
        self.write(after, style)
        address = element.get("href", "") if tag == "a" else ""
        if address.startswith("http") and len(address) <= LONGEST_ADDRESS:
            self.link(line, first, address)
        if is_block:
            self.end_line(style)


def lines(tree: HtmlElement) -> list[Line]:
    writer = _Writer()
    writer.draw(tree, _Style())
    writer.end_line(_Style())
    return writer.lines


def _tidy(pieces: list[str]) -> str:
    return " ".join("".join(pieces).replace("~~~~", "").split()).strip("| ")


def _is_aside(element: HtmlElement) -> bool:
    is_hidden = element.get("hidden") is not None or _HIDING.search(element.get("style", ""))
    is_menu = element.tag in ("nav", "footer", "dialog") or element.get("role") in _MENU_ROLES
    return bool(is_hidden or is_menu) and element.tag not in ("html", "body")


def _marks(element: HtmlElement) -> tuple[str, str]:
    """What stands for the way in which an element is drawn."""
    if element.tag in _STRUCK:
        return "~~", "~~"
    if element.tag in ("td", "th"):
        return " | ", ""
    if element.tag in ("button", "input"):
        is_off = element.get("disabled") is not None and (element.get("value") or element.text_content())
        return " ", " (disabled) " if is_off else " "
    return (" ", " ") if element.tag in ("label", "img") else ("", "")


def _own_text(element: HtmlElement) -> str | None:
    """For an element that is not drawn as its contents."""
    if element.tag == "select":
        options = [option.text_content().strip() for option in element.iter("option")]
        return " / ".join(options[:MOST_OPTIONS]) + ("…" if options[MOST_OPTIONS:] else "")
    if element.tag == "input":
        return element.get("value", "") if element.get("type") in ("submit", "button") else ""
    if (moment := element.get("datetime")) and str(element.tag).endswith("time"):
        return f" {moment} "  # unlike "5 minutes ago", it reads the same on the next visit
    return None
