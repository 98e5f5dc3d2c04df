"""Reading new time words for something that has a schedule already."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from scheduler.reader.detecting import find, whole
from scheduler.reader.parts import LONGEST_PART
from scheduler.reader.reading import Reading, read
from scheduler.reader.resolving.amendments import amended
from scheduler.reader.slots import Span
from scheduler.schedules import Schedule


def read_change(
    old: Schedule,
    words: Sequence[str],
    now: datetime,
    zone: ZoneInfo,
    *,
    language: str | None = None,
    country: str | None = None,
    strict: bool = False,
) -> Reading:
    """`words` are a text and then the answers to questions about it. A move counts from `old`."""
    *earlier, (move, rest) = [_without_move(text, language) for text in words]
    text, *answers = [rest] if move else [*(said for moved, said in earlier if not moved), rest]
    resolver = partial(amended, old, move)
    reading = read(
        text, now, zone, answers, language=language, country=country, strict=strict, resolver=resolver
    )
    return replace(reading, has_time=True) if move else reading


def _without_move(text: str, language: str | None) -> tuple[Span | None, str]:
    """The move in "make it an hour later" or "+1h", and the other words."""
    if len(text) > LONGEST_PART:
        return None, text
    if signed := whole(text, "signed_move", language):
        return signed, ""
    return find(text, "move_by", language) or (None, text)
