"""What a page says about itself to programs: JSON-LD, microdata and meta tags."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from lxml.html import HtmlElement

from bot.net.formats.data import brief
from bot.net.formats.excerpts import shorten

VALUE_LENGTH = 160
MOST_PRICES = 4
# These describe the site, or say again what the page shows.
_DULL_TYPES = {
    "BreadcrumbList",
    "WebSite",
    "Organization",
    "SiteNavigationElement",
    "ImageObject",
    "ListItem",
}
_DULL_FIELDS = {"@context", "@id", "image", "logo", "articleBody", "review", "potentialAction", "position"}
_DULL_META = re.compile(r"image|video|url|locale|site|type|card|title|description|creator|app|:tag")
_SCHEMA = re.compile(r"^https?://schema\.org/")


def text(tree: HtmlElement, room: int) -> str:
    tags = shorten("; ".join(dict.fromkeys(_tags(tree))), room // 2)
    things = list(_things(tree))
    linked = brief(things, room - len(tags), depth=1) if things else ""
    declared = "\n".join(filter(None, [shorten(linked, room), tags]))
    if "price" in declared.lower():
        return declared
    return "\n".join(filter(None, [declared, "; ".join(islice(dict.fromkeys(_prices(tree)), MOST_PRICES))]))


def for_scripts(tree: HtmlElement, room: int) -> str:
    """The data from which scripts would draw the page."""
    found = list(_embedded(tree, "application/json"))
    return brief(found, room, depth=1) if found else ""


def _embedded(tree: HtmlElement, media_type: str) -> Iterator[Any]:
    for script in tree.iterfind(".//script[@type]"):
        if media_type in script.get("type", "").lower():
            with suppress(ValueError, RecursionError):
                yield _pruned(json.loads(script.text or "", strict=False))


def _things(tree: HtmlElement) -> Iterator[Any]:
    for found in _embedded(tree, "ld+json"):
        found = found.get("@graph", found) if isinstance(found, dict) else found
        for thing in found if isinstance(found, list) else [found]:
            if isinstance(thing, dict) and str(thing.get("@type")) not in _DULL_TYPES:
                yield thing


def _pruned(value: Any) -> Any:
    if isinstance(value, dict):
        fields = ((key, _pruned(field)) for key, field in value.items() if key not in _DULL_FIELDS)
        return {key: field for key, field in fields if field not in (None, "", [], {})}
    if isinstance(value, list):
        return [_pruned(item) for item in value]
    return _value(value) if isinstance(value, str) else value


def _value(text: str) -> str:
    """Empty for an address."""
    text = _SCHEMA.sub("", " ".join(text.split()))
    return "" if text.startswith(("http", "//")) else shorten(text, VALUE_LENGTH)


def _prices(tree: HtmlElement) -> Iterator[str]:
    """Those that are left in attributes, for a script to draw."""
    for element in tree.iter():
        field = element.get("name") or "", element.get("value") or element.get("content") or ""
        for name, value in (*element.items(), field):
            if "price" in name.lower() and re.fullmatch(r"\W?[1-9][\d., ]{0,12}", value):
                yield f"{shorten(name, 40)}={value}"


def _tags(tree: HtmlElement) -> Iterator[str]:
    for tag in tree.xpath("//meta[@content] | //*[@itemprop][@content or self::link]"):
        name = tag.get("itemprop") or tag.get("property") or tag.get("name") or ""
        is_data = tag.get("itemprop") or name.startswith(("og:", "product:", "article:", "twitter:"))
        is_dull = name in _DULL_FIELDS or _DULL_META.search(name.lower())
        if is_data and not is_dull and (value := _value(tag.get("content") or tag.get("href") or "")):
            yield f"{name}={value}"
