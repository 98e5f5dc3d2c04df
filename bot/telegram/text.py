"""Formatted text as plain text plus Telegram entities, so that nothing in it is ever parsed as markup."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

MAX_UNITS = 4096
MAX_ENTITIES = 100  # Telegram silently ignores the rest.

Entity = dict[str, Any]

_UNSENDABLE = re.compile("[\0\ud800-\udfff]")
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_SECOND_UNIT = "\udc00"
_VISIBLE = re.compile(r"\S")


@dataclass(frozen=True)
class Text:
    """Entities are in the Bot API's JSON form, which counts UTF-16 units. Blank text is falsy."""

    plain: str = ""
    entities: tuple[Entity, ...] = ()

    def __add__(self, other: "Text | str") -> "Text":
        return join("", (self, other))

    def __radd__(self, other: str) -> "Text":
        return join("", (other, self))

    def __bool__(self) -> bool:
        return bool(self.plain.strip())


def clean(s: str) -> str:
    """Drop NUL and lone surrogates, which neither Telegram nor PostgreSQL accepts."""
    return _UNSENDABLE.sub("", s)


def clean_json(value: Any) -> Any:
    """As `clean`, for every text in a JSON value. Fields that are null are left out."""
    if isinstance(value, dict):
        return {key: clean_json(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [clean_json(item) for item in value]
    return clean(value) if isinstance(value, str) else value


def shorten(s: str, most: int) -> str:
    """Put `s` on one line of at most `most` characters."""
    line = " ".join(s.split(maxsplit=most))
    return line if len(line) <= most else (line[: most - 1].rstrip() + "…")[:most]


def units(s: str) -> int:
    """The length of `s` as entities count it."""
    return len(s.encode("utf-16-le", "surrogatepass")) // 2


def join(separator: str, parts: Iterable[Text | str]) -> Text:
    pieces: list[str] = []
    entities: list[Entity] = []
    offset, gap = 0, units(separator)
    for part in map(_as_text, parts):
        pieces.append(part.plain)
        entities += ({**entity, "offset": entity["offset"] + offset} for entity in part.entities)
        offset += units(part.plain) + gap
    return Text(separator.join(pieces), tuple(entities))


def lines(*parts: Text | str | None) -> Text:
    """One part a line, leaving out None and empty parts."""
    return join("\n", (part for part in parts if part is not None and _as_text(part).plain))


def styled(content: Text | str, kind: str, **details: Any) -> Text:
    """Wrap `content` in one entity of any type."""
    text = _as_text(content)
    if not text:
        return text
    entity = {"type": kind, "offset": 0, "length": units(text.plain), **details}
    return Text(text.plain, (entity, *text.entities))


def bold(s: Text | str) -> Text:
    return styled(s, "bold")


def italic(s: Text | str) -> Text:
    return styled(s, "italic")


def code(s: str) -> Text:
    return styled(s, "code")


def mention(name: str, user_id: int) -> Text:
    """Mention by id, which also reaches people who have no username."""
    shown = clean(name).strip() or "someone"
    return styled(shown, "text_mention", user={"id": user_id, "is_bot": False, "first_name": shown})


def split(content: Text | str) -> list[Text]:
    """Cut `content` into messages that Telegram accepts, losing only the whitespace around each."""
    text = _as_text(content)
    plain = _UNSENDABLE.sub("\ufffd", text.plain)  # Replaced, not dropped, so that offsets hold.
    if len(plain) <= MAX_UNITS // 2 and len(text.entities) <= MAX_ENTITIES and plain == plain.strip():
        return [Text(plain, text.entities)] if plain else []

    encoded = plain.encode("utf-16-le")
    layout = _TWO_UNITS.sub("_" + _SECOND_UNIT, plain).rstrip()  # One character for each unit.
    waiting = deque(sorted(text.entities, key=lambda entity: entity["offset"]))
    held: list[Entity] = []
    parts = []
    cut = 0
    while visible := _VISIBLE.search(layout, cut):
        start = visible.start()
        while waiting and waiting[0]["offset"] <= start:
            held.append(waiting.popleft())
        held = [entity for entity in held if _end(entity) > start][:MAX_ENTITIES]
        entities = list(islice(chain(held, waiting), MAX_ENTITIES + 1))
        cut = _find_cut(layout, start, entities)
        end = start + len(layout[start:cut].rstrip())
        parts.append(Text(encoded[2 * start : 2 * end].decode("utf-16-le"), _clip(entities, start, end)))
    return parts


def _find_cut(layout: str, start: int, entities: list[Entity]) -> int:
    cut = start + MAX_UNITS
    if len(entities) > MAX_ENTITIES:
        cut = min(cut, entities[MAX_ENTITIES]["offset"])
    if cut >= len(layout):
        return len(layout)
    for boundary in ("\n\n", "\n", " "):
        # Only in the second half: an early boundary would make many small messages.
        if (found := layout.rfind(boundary, (start + cut + 1) // 2, cut + len(boundary))) != -1:
            cut = found
            break
    for entity in entities:
        if entity["type"] == "text_mention" and start < entity["offset"] < cut < _end(entity):
            cut = entity["offset"]
    return cut - 1 if layout[cut] == _SECOND_UNIT else cut


def _clip(entities: list[Entity], start: int, end: int) -> tuple[Entity, ...]:
    spans = ((entity, max(entity["offset"], start), min(_end(entity), end)) for entity in entities)
    return tuple({**entity, "offset": a - start, "length": b - a} for entity, a, b in spans if a < b)


def _end(entity: Entity) -> int:
    return int(entity["offset"] + entity["length"])


def _as_text(part: Text | str) -> Text:
    return part if isinstance(part, Text) else Text(clean(part))
