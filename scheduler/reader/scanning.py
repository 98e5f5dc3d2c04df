"""Finds the phrases in a text: the longest at each point, from left to right."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from scheduler.reader.grammar import english
from scheduler.reader.grammar.requests import PREPOSITIONS
from scheduler.reader.patterns import Matcher
from scheduler.reader.slots import TIME, has
from scheduler.reader.tokens import Token

# Among phrases of equal length, the kind named first wins.
_ANYWHERE = ("time", "request", "courtesy", "idiom", "event")
_WHERE_EXPECTED = ("sequel", *_ANYWHERE, "event_sequel")
_AFTER_A_CLOCK = (*_WHERE_EXPECTED, "zone")
_MOST_ZONE_ATTEMPTS = 12  # Looking up a place takes milliseconds.
_ROLES = {"sequel": "time", "zone": "time", "event_sequel": "event"}


class Phrase(NamedTuple):
    role: str  # time, event, request, courtesy or idiom
    start: int  # Positions among the tokens.
    end: int
    meaning: Any


def scan(tokens: list[Token]) -> Iterator[Phrase]:
    matcher = Matcher(english(), tokens)
    position = expected = 0  # A time is expected at the start, and after a request or other time words.
    after_clock, zone_attempts = False, 0
    while position < len(tokens):
        key, is_expected = tokens[position].key, position == expected
        kinds = _ANYWHERE if not is_expected else _AFTER_A_CLOCK if after_clock else _WHERE_EXPECTED
        zone_attempts += kinds is _AFTER_A_CLOCK
        attempts = [(kind, position) for kind in kinds]
        if key in PREPOSITIONS:
            attempts += [(kind, position + 1) for kind in kinds if kind in ("sequel", "time")]
        best = None
        for kind, start in attempts:
            if (matches := matcher.matches(kind, start)) and (not best or max(matches) > best.end):
                best = Phrase(_ROLES.get(kind, kind), position, max(matches), matches[max(matches)])
        if not best:
            expected += is_expected and key in (",", ":")
            position += 1
            continue
        yield best
        after_clock = best.role == "time" and (has(best.meaning, TIME) or (is_expected and after_clock))
        after_clock &= zone_attempts < _MOST_ZONE_ATTEMPTS
        position = best.end
        if best.role in ("time", "request") or (is_expected and best.role == "courtesy"):
            expected = position
