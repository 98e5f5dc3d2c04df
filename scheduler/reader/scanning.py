"""Finds the phrases in a text, and groups neighbouring time phrases into mentions of a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from scheduler.reader.grammar import english
from scheduler.reader.patterns import Matcher
from scheduler.reader.slots import LIMITS, TIME, When, clash, has
from scheduler.reader.tokens import Token

_ANYWHERE = ("time", "request", "courtesy", "idiom", "event")
_WHERE_EXPECTED = ("sequel", "time", "request", "courtesy", "idiom", "event", "event_sequel")
_ROLES = {"sequel": "time", "zone": "time", "event_sequel": "event"}
_GLUE = frozenset({",", ":", "-", "(", ")", "and", "but"})


class Phrase(NamedTuple):
    role: str  # time, event, request, courtesy or idiom
    start: int  # Positions among the tokens.
    end: int
    meaning: Any


@dataclass
class Mention:
    """Neighbouring phrases that speak of one time."""

    start: int
    end: int
    when: When
    event: bool = False


def scan(tokens: list[Token]) -> Iterator[Phrase]:
    """The longest phrase at each point, from left to right."""
    matcher = Matcher(english(), tokens)
    position = expected = 0
    after_clock = False
    while position < len(tokens):
        kinds: tuple[str, ...] = _ANYWHERE
        if position == expected:
            kinds = (*_WHERE_EXPECTED, "zone") if after_clock else _WHERE_EXPECTED
        best = None
        for kind in kinds:
            if (matches := matcher.matches(kind, position)) and (not best or max(matches) > best.end):
                best = Phrase(_ROLES.get(kind, kind), position, max(matches), matches[max(matches)])
        if best is None:
            expected += position == expected and tokens[position].key in (",", ":")
            position += 1
            continue
        yield best
        follows = position == expected
        after_clock = best.role == "time" and (has(best.meaning, TIME) or (follows and after_clock))
        position = best.end
        if best.role in ("time", "request") or (follows and best.role == "courtesy"):
            expected = position


def mentions_among(phrases: list[Phrase], tokens: list[Token]) -> list[Mention]:
    mentions: list[Mention] = []
    for role, start, end, when in phrases:
        last = mentions[-1] if mentions else None
        if last and role == "time" and _continues(last, start, when, tokens):
            last.end, last.when = end, last.when | when
        else:
            mentions.append(Mention(start, end, when, event=role == "event"))
    return mentions


def touching(tokens: list[Token], end: int, start: int) -> bool:
    """Whether nothing but a comma, an "and" or the like lies between two positions."""
    return 0 <= start - end <= 2 and all(token.key in _GLUE for token in tokens[end:start])


def _continues(mention: Mention, start: int, when: When, tokens: list[Token]) -> bool:
    another_matter = tokens[start].key == "for" and not has(when, LIMITS)  # "at 5 for Saturday"
    return touching(tokens, mention.end, start) and not (
        mention.event or another_matter or clash(mention.when, when)
    )
