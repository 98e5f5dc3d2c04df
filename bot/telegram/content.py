"""A message's words as plain text. An address behind words is written out after them, so it is never lost."""

from collections.abc import Iterable, Iterator
from typing import Any

import telegram
from telegram import MessageEntity

from bot.telegram.text import clean, units

# The fields of a rich message's parts that hold words, in the order in which they are shown.
_WORDED = (
    "summary",
    "text",
    "alternative_text",
    "expression",
    "blocks",
    "items",
    "cells",
    "caption",
    "credit",
)


def words(message: telegram.Message) -> str:
    if rich := message.api_kwargs.get("rich_message"):
        return clean("\n".join(_lines(rich))).strip()
    return _with_addresses(message.text or message.caption or "", _entities(message)).strip()


def selection(selected: telegram.TextQuote, whole: telegram.Message | None) -> str:
    """Telegram strips the links from selected words, so they are taken from the whole message."""
    start, end = selected.position, selected.position + units(selected.text)
    links = [
        MessageEntity(link.type, link.offset - start, link.length, url=link.url)
        for link in (_entities(whole) if whole else ())
        if link.offset < end and link.offset + link.length > start
    ]
    return _with_addresses(selected.text, links)


def _entities(message: telegram.Message) -> tuple[MessageEntity, ...]:
    return message.entities or message.caption_entities


def _with_addresses(text: str, marked: Iterable[MessageEntity]) -> str:
    encoded, pieces, done = text.encode("utf-16-le", "surrogatepass"), [], 0
    for link in sorted((entity for entity in marked if entity.url), key=lambda entity: entity.offset):
        end = max(done, 2 * (link.offset + link.length))
        pieces.append(_linked(_decoded(encoded[done:end]), link.url or ""))
        done = end
    return clean("".join([*pieces, _decoded(encoded[done:])]))


def named_people(message: telegram.Message) -> Iterator[tuple[int, str]]:
    """The id and shown name of each person who is mentioned by id, having no username."""
    encoded = (message.text or message.caption or "").encode("utf-16-le", "surrogatepass")
    for entity in _entities(message):
        if entity.user:
            name = _decoded(encoded[2 * entity.offset : 2 * (entity.offset + entity.length)])
            yield entity.user.id, clean(name)


def _decoded(encoded: bytes) -> str:
    return encoded.decode("utf-16-le", "ignore")


def _linked(text: str, url: str) -> str:
    shown = text.rstrip()
    if shown.removesuffix("/").endswith(url.split("://")[-1].removesuffix("/")):
        return text
    return f"{shown} ({url}){text[len(shown) :]}"


def _lines(block: Any) -> Iterator[str]:
    """Goes by fields and not by types, so that a kind of block that Telegram adds later is read too."""
    if not isinstance(block, dict):
        return
    found: list[str] = []
    for field in _WORDED:
        match field, block.get(field):
            case "blocks" | "items", list(children):
                found += (line for child in children for line in _lines(child))
            case "cells", list(rows):
                found += (" | ".join(map(_inline, row)) for row in rows)
            case _, value if text := _inline(value):
                found.append(text)
    if found and "label" in block:
        box = ("☑" if block.get("is_checked") else "☐") if block.get("has_checkbox") else ""
        found[0] = f"{box or block['label']} {found[0]}".lstrip()
    yield from found


def _inline(text: Any) -> str:
    match text:
        case str():
            return text
        case list():
            return "".join(map(_inline, text))
        case dict():
            shown = " ".join(filter(None, (_inline(text.get(field)) for field in _WORDED)))
            return _linked(shown, url) if isinstance(url := text.get("url"), str) else shown
    return ""
