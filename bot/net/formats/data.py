"""JSON. What is too long to show whole is given in brief first, with a line for every item."""

import json
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from bot.net.formats.excerpts import shorten
from bot.net.formats.request import ParseRequest

LEAST_PER_ITEM = 60
LONG_VALUE = 80
DEEPEST = 6


def text(source: str, request: ParseRequest) -> str:
    try:
        value = json.loads(source)
        whole = compact(value)
        if len(whole) <= request.room or request.find:
            return whole
        return f"[In brief]\n{brief(value, request.room * 9 // 10)}\n\n[In full]\n{whole}"
    except (ValueError, RecursionError):
        return source


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def brief(value: Any, room: int, depth: int = 0) -> str:
    """About `room` characters, or more for a list with too many items to name in that."""
    if len(whole := compact(value)) <= room:
        return whole
    if not isinstance(value, dict | list) or depth > DEEPEST:
        return shorten(whole, room)
    if isinstance(value, dict):
        return _fields(value, room, depth)
    shown = value if depth == 0 else value[: max(room // LEAST_PER_ITEM, 1)]
    if not any(isinstance(item, dict | list) for item in value) and len(whole) < LEAST_PER_ITEM * len(value):
        return f"{whole[: room // 2]}…{whole[-(room // 2) :]}"  # a series is read at one end or the other
    shown = _without_what_all_share(shown)
    shares = _shares([len(compact(item)) for item in shown], room - 2 * len(shown))
    items = [brief(item, max(n, LEAST_PER_ITEM), depth + 1) for item, n in zip(shown, shares, strict=True)]
    more = [f"…{len(value) - len(shown)} more"] if len(shown) < len(value) else []
    return "[" + ",\n".join([*items, *more]) + "]"


def _without_what_all_share(items: list[Any]) -> list[Any]:
    """An item is known by what sets it apart."""
    if len(items) < 2 or not all(isinstance(item, dict) for item in items):
        return items
    same = {key for key, field in items[0].items() if all(item.get(key, ...) == field for item in items)}
    return [{key: field for key, field in item.items() if key not in same} or item for item in items]


def _fields(fields: dict[str, Any], room: int, depth: int) -> str:
    """Names, counts and dates come first. Nested detail and long texts share what room is left."""
    written = {key: f"{compact(key)}:{compact(field)}" for key, field in fields.items()}
    is_short = {key: len(entry) <= LONG_VALUE for key, entry in written.items()}
    short = sorted((key for key in fields if is_short[key]), key=lambda key: _rank(key, fields[key]))
    ends = accumulate(len(written[key]) + 1 for key in short)
    kept = [written[key] for key, end in zip(short, ends, strict=True) if end <= room]
    left = room - sum(len(entry) + 1 for entry in kept)
    long = sorted((key for key in fields if not is_short[key]), key=lambda key: _rank(key, fields[key]))
    long = long[: max(left // LEAST_PER_ITEM, not kept)]
    for key, share in zip(long, _shares([len(written[key]) + 1 for key in long], left), strict=True):
        kept.append(f"{compact(key)}:{brief(fields[key], max(share - len(key) - 4, 20), depth + 1)}")
    return "{" + ",".join([*kept, *(["…"] if len(kept) < len(fields) else [])]) + "}"


def _rank(key: str, field: Any) -> tuple[bool, bool, bool]:
    is_address = isinstance(field, str) and field.startswith("http")
    is_name = isinstance(field, str) and key.lower().endswith(("name", "title"))
    return field in (None, "", [], {}), is_address, not is_name


def _shares(needs: list[int], room: int) -> Iterator[int]:
    """Equal shares, with what the small ones do not need passed on to the rest."""
    most = room
    for done, need in enumerate(sorted(needs)):
        if need > (most := room // (len(needs) - done)):
            break
        room -= need
    return (min(need, most) for need in needs)
