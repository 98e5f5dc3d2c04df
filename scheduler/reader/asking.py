"""Finds where a sentence asks for a reminder, as against talking about one."""

from dataclasses import dataclass, replace

from scheduler.reader.grammar import requests
from scheduler.reader.grammar.requests import Request
from scheduler.reader.scanning import Phrase

MOST_ASKS = 4
_REACH = 8  # Tokens before a request that can bear on it.
_DENIAL_REACH = 3  # "Why didn't you remind me"
_NOUN_REACH = 4  # Tokens that may describe the noun: "a weekly chore reminder".


@dataclass(frozen=True)
class Ask:
    request: Request
    head: int  # Where the words that lead up to it begin: "*Could you please* remind me".
    start: int
    end: int


def find_asks(keys: list[str], phrases: list[Phrase]) -> list[Ask]:
    roles = ["stray" if key.isalnum() else "mark" for key in keys]
    for phrase in phrases:
        roles[phrase.start : phrase.end] = [phrase.role] * (phrase.end - phrase.start)
    asks: list[Ask] = []
    for phrase in phrases:
        if phrase.role != "request" or len(asks) == MOST_ASKS:
            continue
        ask = Ask(phrase.meaning, _head(phrase, keys, roles), phrase.start, phrase.end)
        if ask.request.to_another and (keys[ask.end] in requests.CONNECTORS or roles[ask.end] == "time"):
            ask = replace(ask, request=Request())  # "Remind to call" names nobody after all.
        if asks and _restates(asks[-1], ask, keys):  # "Send me a reminder", "an alert to remind me"
            earlier = asks.pop()
            roles[earlier.start : earlier.end] = ["courtesy"] * (earlier.end - earlier.start)
            asks.append(replace(ask, head=earlier.head))
        elif not (asks and _is_the_task(asks[-1], ask, roles)) and _is_meant(
            ask, keys, roles, first=not asks
        ):
            asks.append(ask)
    return asks


def _restates(earlier: Ask, ask: Ask, keys: list[str]) -> bool:
    between = keys[earlier.end : ask.start]
    if earlier.request.noun and ask.request.noun and not between:
        return True
    if earlier.request.weak and ask.request.noun:
        return len(between) <= _NOUN_REACH and requests.CONNECTORS.isdisjoint(between)
    leads_on = between in (["to"], ["that", "will"]) and not ask.request.kept and not ask.request.noun
    return leads_on and (earlier.request.weak or earlier.request.noun)


def _is_the_task(earlier: Ask, ask: Ask, roles: list[str]) -> bool:
    """As in "/remind tomorrow *set the alarm*"."""
    return not earlier.request.kept and set(roles[earlier.end : ask.start]) <= {"time", "courtesy"}


def _is_meant(ask: Ask, keys: list[str], roles: list[str], *, first: bool) -> bool:
    request, clause = ask.request, _start_of(requests.CLAUSE_ENDS, ask.start, keys, roles)
    strays = [keys[position] for position in range(clause, ask.start) if roles[position] == "stray"]
    is_bare_noun = request.noun and requests.SETTING_VERBS.isdisjoint(keys[ask.head : ask.start + 1])
    nearby = strays if is_bare_noun else keys[max(clause, ask.head - _DENIAL_REACH) : ask.head]
    is_statement = roles[ask.start - 1] == "stray" and keys[ask.start - 1] in requests.SUBJECTS
    is_inquiry = request.noun and keys[clause] in requests.QUESTION_VERBS
    if is_statement or is_inquiry or requests.DENIALS.intersection(nearby):
        return False
    if first:
        if is_bare_noun:
            return requests.DEFINITE.isdisjoint(strays[-_NOUN_REACH:])
        return not strays or not request.weak
    if request.kept or keys[ask.head - 1] == "to":  # Part of the task: "remind me to remind Bob".
        return False
    return not strays or (roles[ask.end] == "time" and (not is_bare_noun or len(strays) == 1))


def _head(phrase: Phrase, keys: list[str], roles: list[str]) -> int:
    """Time words lead up to a request only when nothing else does, or when they describe its noun."""
    opening = _start_of(requests.SENTENCE_ENDS, phrase.start, keys, roles, reach=3 * _REACH)
    is_opening = not opening or keys[opening - 1] in requests.SENTENCE_ENDS
    if is_opening and set(roles[opening : phrase.start]) <= {"time", "courtesy", "mark"}:
        return opening
    clause, head = _start_of(requests.CLAUSE_ENDS, phrase.start, keys, roles), phrase.start
    if phrase.meaning.noun:
        described = range(max(clause, head - _NOUN_REACH - 1), head)
        head = max(
            (p + 1 for p in described if roles[p] == "courtesy"), default=head - (roles[head - 1] == "time")
        )
    while head > clause and roles[head - 1] == "courtesy":
        head -= 1
    return head


def _start_of(
    ends: frozenset[str], position: int, keys: list[str], roles: list[str], reach: int = _REACH
) -> int:
    earliest = max(0, position - reach)
    return max(
        (p + 1 for p in range(earliest, position) if keys[p] in ends and roles[p] != "time"), default=earliest
    )
