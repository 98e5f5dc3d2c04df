"""Finds the pieces of a text: the longest match at each point, from left to right.

It looks for these kinds in a language's tables, any of which may be absent:

    time          time words that can stand anywhere
    bare_time     the same, but not after a preposition: "*2 weeks on Monday*", unlike "for 2 weeks on Monday"
    sequel        time words only at the start, or straight after a request or a time: "Friday *night*"
    zone          a zone, after a time of day
    request       the words that ask for a reminder
    courtesy      words that may lead up to a request
    closing       the end of a request that encloses its task: "kannst du mich an Milch *erinnern*"
    event         words that tie the time to something unknown: "*when I* get home"
    event_sequel  the same, but only where a time is expected
    unknown       a last resort between a request and its task, for words that must be a time: "*on payday*"
    idiom         words that only look like a time
"""

from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from scheduler.reader.language import Language
from scheduler.reader.parsing.patterns import Matcher
from scheduler.reader.parsing.tokens import EMOJI, Token
from scheduler.reader.slots import DATE, TIME, has

# Among pieces of equal length, the kind named first wins.
_ANYWHERE = ("time", "bare_time", "request", "courtesy", "closing", "idiom", "event")
_WHERE_EXPECTED = ("sequel", *_ANYWHERE, "event_sequel")
_AFTER_A_CLOCK = (*_WHERE_EXPECTED, "zone")
_ROLES = {"sequel": "time", "bare_time": "time", "zone": "time", "event_sequel": "event", "unknown": "event"}

MOST_EFFORT = 3000  # Kinds and patterns tried. A usual sentence takes about 100.
_PLACE_EFFORT = 1300  # Looking up "Tokyo time" costs as much as this many.
_LONGEST_ENTRY = 8  # Tokens.


class Piece(NamedTuple):
    role: str  # time, event, request, courtesy, closing or idiom
    start: int  # Positions among the tokens.
    end: int
    meaning: Any


def scan(tokens: list[Token], language: Language) -> tuple[list[Piece], bool]:
    """The pieces, and whether they are all: it gives up on a text crowded with numbers and time words."""
    matcher, keys = Matcher(language.grammar, tokens), [token.key for token in tokens]
    matcher.effort += len(tokens) // 2  # What cutting the text up has cost already.
    pieces: list[Piece] = []
    end = expected = 0  # A time is expected at the start, and after a request or other time words.
    after_clock = after_request = False
    for position, (key, following) in enumerate(pairwise([*keys, ""])):
        is_expected = position == expected or (
            key in language.words.late_adjectives and _names_an_entry(keys, position, pieces, language)
        )
        if position < end or not (is_expected or _may_begin(key, following, language)):
            continue
        kinds = _ANYWHERE if not is_expected else _AFTER_A_CLOCK if after_clock else _WHERE_EXPECTED
        if "zone" in kinds and not language.words.place_marks.isdisjoint(keys[position : position + 5]):
            matcher.effort += _PLACE_EFFORT
        if matcher.effort > MOST_EFFORT:
            return pieces, False
        attempts = [(kind, position) for kind in kinds]
        if key in language.words.prepositions:
            attempts += [(kind, position + 1) for kind in kinds if kind in ("sequel", "time")]
        piece = _longest(matcher, position, attempts)
        if not piece and is_expected and after_request:
            piece = _longest(matcher, position, [("unknown", position)])
            if piece and max(matcher.matches("time", position + 1), default=0) >= piece.end:
                piece = None  # "and 9" is not unknown in "and 9 March".
        if piece and is_expected and _opens_title(piece, pieces, tokens, language):
            piece = Piece("idiom", piece.start, piece.end, True)
        if not piece:
            expected += is_expected and key in (",", ":", EMOJI)
            after_request &= key != ":"
            continue
        pieces.append(piece)
        end, is_time = piece.end, piece.role == "time"
        after_clock = is_time and (has(piece.meaning, TIME) or (is_expected and after_clock))
        after_request = _asks_plainly(piece) or (is_time and is_expected and after_request)
        if is_time or piece.role == "request" or (is_expected and piece.role == "courtesy"):
            expected = end
    return pieces, True


def _names_an_entry(keys: list[str], end: int, earlier: list[Piece], language: Language) -> bool:
    """An adjective is a repeat in "*agende uma reunião* semanal", unlike "*enviar o relatório* semanal"."""
    words = language.words
    if end > _LONGEST_ENTRY or any(piece.role == "time" for piece in earlier):
        return False
    has_task = any(
        key.endswith(words.verb_endings) and (key not in words.setting_verbs or before in words.prepositions)
        for before, key in pairwise(["", *keys[:end]])
    )
    return not has_task and words.definite.isdisjoint(keys[:end])


def _opens_title(piece: Piece, earlier: list[Piece], tokens: list[Token], language: Language) -> bool:
    """As in "Monday at 10 *Weekly* sync": after a time, the task may begin with a word for a repeat."""
    token, following = tokens[piece.start], tokens[piece.end].key if piece.end < len(tokens) else ""
    is_adjective = token.key in language.words.adjectives and piece.end == piece.start + 1
    if not is_adjective or not following.isalpha() or following in language.words.pauses:
        return False
    said = {slot for each in earlier if each.role == "time" for slot in each.meaning}
    if said.isdisjoint(TIME | DATE):
        return False
    if token.text.istitle() or "every" not in piece.meaning:
        return token.text.istitle()
    count, unit = piece.meaning["every"]
    adds_nothing = "every" in said or ("repeats" in said and (count, unit) == (1, "week"))
    misfits = "weekdays" in said and unit in ("month", "year") and said.isdisjoint({"nth", "monthdays"})
    return adds_nothing or misfits or not said.isdisjoint({"offset", "delay"})


def _asks_plainly(piece: Piece) -> bool:
    """After "remind me" comes a time or the task, but after "a reminder" or "tell me" anything may."""
    return piece.role == "request" and not (piece.meaning.noun or piece.meaning.kept or piece.meaning.weak)


def _longest(matcher: Matcher, position: int, attempts: list[tuple[str, int]]) -> Piece | None:
    best = None
    matcher.effort += len(attempts)
    for kind, start in attempts:
        if (matches := matcher.matches(kind, start)) and (not best or max(matches) > best.end):
            best = Piece(_ROLES.get(kind, kind), position, max(matches), matches[max(matches)])
    return best


def _may_begin(key: str, following: str, language: Language) -> bool:
    """A quick look that spares most of a text the matcher: "the cat" begins no piece."""
    whole, first = _opening_keys(language)
    return key in whole or (key in first and following in language.grammar.vocabulary)


@cache
def _opening_keys(language: Language) -> tuple[set[str], set[str]]:
    grammar = language.grammar
    whole = {key for kind in _ANYWHERE for key in grammar.whole_keys.get(kind, ())}
    return whole, {
        key for kind in _ANYWHERE for key in grammar.by_first_key.get(kind, ())
    } | language.words.prepositions
