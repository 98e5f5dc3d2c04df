"""Finds the phrases in a text: the longest at each point, from left to right."""

from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from scheduler.reader.grammar import english
from scheduler.reader.grammar.requests import PREPOSITIONS
from scheduler.reader.patterns import Matcher
from scheduler.reader.slots import TIME, has
from scheduler.reader.tokens import EMOJI, Token

# Among phrases of equal length, the kind named first wins.
_ANYWHERE = ("time", "bare_time", "request", "courtesy", "idiom", "event")
_WHERE_EXPECTED = ("sequel", *_ANYWHERE, "event_sequel")
_AFTER_A_CLOCK = (*_WHERE_EXPECTED, "zone")
_ROLES = {"sequel": "time", "bare_time": "time", "zone": "time", "event_sequel": "event", "unknown": "event"}

MOST_EFFORT = 3000  # Kinds and patterns tried. A usual sentence takes about 100.
_PLACE_EFFORT = 1300  # Looking up "Tokyo time" costs as much as this many.


class Phrase(NamedTuple):
    role: str  # time, event, request, courtesy or idiom
    start: int  # Positions among the tokens.
    end: int
    meaning: Any


def scan(tokens: list[Token]) -> tuple[list[Phrase], bool]:
    """The phrases, and whether they are all: it gives up on a text crowded with numbers and time words."""
    matcher, keys = Matcher(english(), tokens), [token.key for token in tokens]
    matcher.effort += len(tokens) // 2  # What cutting the text up has cost already.
    phrases: list[Phrase] = []
    end = expected = 0  # A time is expected at the start, and after a request or other time words.
    after_clock = after_request = False
    for position, (key, following) in enumerate(pairwise([*keys, ""])):
        is_expected = position == expected
        if position < end or not (is_expected or _may_begin(key, following)):
            continue
        kinds = _ANYWHERE if not is_expected else _AFTER_A_CLOCK if after_clock else _WHERE_EXPECTED
        if "zone" in kinds and "time" in keys[position : position + 5]:
            matcher.effort += _PLACE_EFFORT
        if matcher.effort > MOST_EFFORT:
            return phrases, False
        attempts = [(kind, position) for kind in kinds]
        if key in PREPOSITIONS:
            attempts += [(kind, position + 1) for kind in kinds if kind in ("sequel", "time")]
        phrase = _longest(matcher, position, attempts)
        if not phrase and is_expected and after_request:
            phrase = _longest(matcher, position, [("unknown", position)])
            if phrase and max(matcher.matches("time", position + 1), default=0) >= phrase.end:
                phrase = None  # "and 9" is not unknown in "and 9 March".
        if not phrase:
            expected += is_expected and key in (",", ":", EMOJI)
            after_request &= key != ":"
            continue
        phrases.append(phrase)
        end, is_time = phrase.end, phrase.role == "time"
        after_clock = is_time and (has(phrase.meaning, TIME) or (is_expected and after_clock))
        after_request = _asks_plainly(phrase) or (is_time and is_expected and after_request)
        if is_time or phrase.role == "request" or (is_expected and phrase.role == "courtesy"):
            expected = end
    return phrases, True


def _asks_plainly(phrase: Phrase) -> bool:
    """After "remind me" comes a time or the task, but after "a reminder" or "tell me" anything may."""
    return phrase.role == "request" and not (
        phrase.meaning.noun or phrase.meaning.kept or phrase.meaning.weak
    )


def _longest(matcher: Matcher, position: int, attempts: list[tuple[str, int]]) -> Phrase | None:
    best = None
    matcher.effort += len(attempts)
    for kind, start in attempts:
        if (matches := matcher.matches(kind, start)) and (not best or max(matches) > best.end):
            best = Phrase(_ROLES.get(kind, kind), position, max(matches), matches[max(matches)])
    return best


def _may_begin(key: str, following: str) -> bool:
    """A quick look that spares most of a text the matcher: "the cat" begins no phrase."""
    whole, first = _opening_keys()
    return key in whole or (key in first and following in english().vocabulary)


@cache
def _opening_keys() -> tuple[set[str], set[str]]:
    grammar = english()
    whole = {key for kind in _ANYWHERE for key in grammar.whole_keys[kind]}
    return whole, {key for kind in _ANYWHERE for key in grammar.by_first_key[kind]} | PREPOSITIONS
