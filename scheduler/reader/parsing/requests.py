"""Finds where a sentence asks for a reminder, as against talking about one."""

from dataclasses import dataclass, replace

from scheduler.reader.meanings.requests import PARTICLE, Request
from scheduler.reader.parsing.scanning import Piece
from scheduler.reader.word_classes import SENTENCE_ENDS, WordClasses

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


def find_asks(keys: list[str], pieces: list[Piece], words: WordClasses) -> list[Ask]:
    roles = ["stray" if key.isalnum() else "mark" for key in keys]
    for piece in pieces:
        roles[piece.start : piece.end] = [piece.role] * (piece.end - piece.start)
    asks: list[Ask] = []
    last_closing = max((p.start for p in pieces if p.role == "closing" and p.meaning != PARTICLE), default=-1)
    for piece in pieces:
        asks_alone = piece.role == "closing" and isinstance(piece.meaning, Request) and not asks
        if not (piece.role == "request" or asks_alone) or len(asks) == MOST_ASKS:
            continue
        if piece.meaning.needs_closing and not _is_closed(piece, last_closing, keys):
            continue
        ask = Ask(piece.meaning, _head(piece, keys, roles, words), piece.start, piece.end)
        if ask.request.to_another and (keys[ask.end] in words.connectors or roles[ask.end] == "time"):
            ask = replace(ask, request=Request())  # "Remind to call" names nobody after all.
        if asks and _restates(asks[-1], ask, keys, words):  # "Send me a reminder", "an alert to remind me"
            earlier = asks.pop()
            roles[earlier.start : earlier.end] = ["courtesy"] * (earlier.end - earlier.start)
            asks.append(replace(ask, head=earlier.head))
        elif not (asks and _is_the_task(asks[-1], ask, roles, words)) and _is_meant(
            ask, keys, roles, words, first=not asks
        ):
            asks.append(ask)
    return asks


def _is_closed(request: Piece, last_closing: int, keys: list[str]) -> bool:
    return last_closing >= request.end or not request.meaning.closed_by.isdisjoint(keys[request.end :])


def _restates(earlier: Ask, ask: Ask, keys: list[str], words: WordClasses) -> bool:
    between = keys[earlier.end : ask.start]
    if earlier.request.noun and ask.request.noun and not between:
        return True
    if earlier.request.weak and ask.request.noun:
        return len(between) <= _NOUN_REACH and words.connectors.isdisjoint(between)
    is_tied = 0 < len(between) <= 2 and words.restaters.issuperset(between)
    leads_on = is_tied and not ask.request.kept and not ask.request.noun
    return leads_on and (earlier.request.weak or earlier.request.noun)


def _is_the_task(earlier: Ask, ask: Ask, roles: list[str], words: WordClasses) -> bool:
    """As in "/remind tomorrow *set the alarm*"."""
    if words.time_leads and (earlier.request.noun or earlier.request.weak):
        return False  # The second request is the first again, after its time.
    return not earlier.request.kept and set(roles[earlier.end : ask.start]) <= {"time", "courtesy"}


def _is_meant(ask: Ask, keys: list[str], roles: list[str], words: WordClasses, *, first: bool) -> bool:
    reach = 4 * _REACH if words.time_leads else _REACH
    request, clause = ask.request, _start_of(words.clause_ends, ask.start, keys, roles, reach)
    strays = [keys[position] for position in range(clause, ask.start) if roles[position] == "stray"]
    is_bare_noun = request.noun and words.setting_verbs.isdisjoint(keys[ask.head : ask.start + 1])
    nearby = strays if is_bare_noun else keys[max(clause, ask.head - _DENIAL_REACH) : ask.head]
    is_statement = roles[ask.start - 1] == "stray" and keys[ask.start - 1] in words.subjects
    is_inquiry = request.noun and keys[clause] in words.question_verbs
    if is_statement or is_inquiry or words.denials.intersection(nearby):
        return False
    if first:
        if is_bare_noun:
            return words.definite.isdisjoint(strays[-_NOUN_REACH:])
        return not strays or not request.weak
    if request.kept or keys[ask.head - 1] in words.task_marks:  # Part of the task: "remind me to remind Bob".
        return False
    return not strays or (roles[ask.end] == "time" and (not is_bare_noun or len(strays) == 1))


def _head(piece: Piece, keys: list[str], roles: list[str], words: WordClasses) -> int:
    """Time words lead up to a request only when nothing else does, or when they describe its noun."""
    opening = _start_of(SENTENCE_ENDS, piece.start, keys, roles, reach=3 * _REACH)
    is_opening = not opening or keys[opening - 1] in SENTENCE_ENDS
    if is_opening and set(roles[opening : piece.start]) <= {"time", "courtesy", "mark"}:
        return opening
    clause, head = _start_of(words.clause_ends, piece.start, keys, roles), piece.start
    if words.time_leads:  # All that describes a noun lies between it and its verb.
        clause = _start_of(words.clause_ends, piece.start, keys, roles, reach=4 * _REACH)
        verbs = (p for p in range(clause, head) if keys[p] in words.setting_verbs and roles[p] == "courtesy")
        head = next(verbs, head) if piece.meaning.noun else head
        while head > clause and roles[head - 1] in ("courtesy", "time"):
            head -= 1
    elif piece.meaning.noun:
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
