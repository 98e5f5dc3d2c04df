"""Settles what each time piece means beside the others, and leaves out those that then mean nothing."""

from collections.abc import Iterator

from scheduler.reader.parsing.requests import Ask
from scheduler.reader.parsing.scanning import Piece
from scheduler.reader.slots import DATE, LIMITS, REPEAT, TIME, UNCLEAR, Span, When, drop, has
from scheduler.reader.word_classes import WordClasses
from scheduler.schedules.units import DAY

_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 360}  # As `Span.roughly` counts them.


def meaningful(keys: list[str], pieces: list[Piece], asks: list[Ask], words: WordClasses) -> Iterator[Piece]:
    """Leaves out limits that have no repeat to limit, such as "read *for 30 minutes*"."""
    timed = _settled([piece for piece in pieces if piece.role in ("time", "event")])
    period = min((_period(piece.meaning) for piece in timed if has(piece.meaning, REPEAT)), default=None)
    openings = [ask.end for ask in asks] or [0]
    after_noun = {ask.start: keys[ask.end] for ask in asks if ask.request.noun}
    led = [ask.start for ask in asks if words.time_leads]
    has_time = any(has(piece.meaning, TIME) for piece in timed)
    has_start = any("start" in piece.meaning for piece in timed)
    chain_end = None  # Of the time words that run on unbroken from the request.
    for piece in timed:
        first, chained = piece.start in openings, piece.start == chain_end
        if first or chained:
            chain_end = piece.end
        if origin := _origin_of_length(piece, keys, words):
            if period is not None or (chained and has_time and not after_noun):
                piece = piece._replace(meaning=_as_limits(piece.meaning))
            elif "shift" in piece.meaning and not after_noun and all(p.start not in openings for p in timed):
                piece = piece._replace(start=origin, meaning=drop(piece.meaning, {"shift"}))
        span: Span = piece.meaning.get("lasting", Span())
        if "needs_step" in piece.meaning:
            if period is not None and period < DAY:
                yield piece._replace(meaning=drop(piece.meaning, {"needs_step"}))
            elif first or keys[piece.start] in words.clock_marks or any(p.end == piece.start for p in timed):
                yield piece._replace(role="event", meaning=UNCLEAR)
        elif period is None and keys[piece.start] in words.deadlines and _is_deadline(piece, timed):
            if first or chained or not _is_bare_number(keys[piece.start + 1 : piece.end], words):
                yield piece._replace(meaning=piece.meaning["until"])
        elif not span.roughly():
            is_limit = piece.meaning.keys() & LIMITS and "start" not in piece.meaning
            if period is not None or first or not is_limit or _makes_daily(piece, timed):
                yield piece
        elif period is not None:
            if span.roughly() > period:
                yield piece
        elif (
            span.days
            and keys[piece.start] in words.purposes
            and (chained or (first and (keys[piece.start + 1] in words.definite or has_start)))
        ):
            yield piece  # "At 8 for the next 3 days" is daily.
        elif span.days and has_time and _is_course(piece, timed, keys, words, leads=first or chained):
            yield piece
        elif after_noun.get(piece.end) in words.before_events:
            yield piece._replace(meaning=When(shift=span.times(-1)))  # "a 15 minute reminder for my call"
        elif (first or piece.end in led or after_noun.get(piece.end) in words.task_marks | {""}) and (
            len(timed) == 1 or keys[piece.end] in words.clock_marks
        ):
            yield piece._replace(meaning=When(delay=span))  # "10 min", "set a timer for 10 minutes"


def _is_course(
    length: Piece, pieces: list[Piece], keys: list[str], words: WordClasses, *, leads: bool
) -> bool:
    """Whether it makes a time of day daily: "at 8 and 20 to take drops *for 5 days*"."""
    times = max(len(piece.meaning.get(slot, ())) for piece in pieces for slot in ("clocks", "parts"))
    is_dated = any(has(piece.meaning, DATE) for piece in pieces)
    is_beside = any(
        has(p.meaning, TIME | {"start"}) and (p.end == length.start or p.start == length.end) for p in pieces
    )
    is_set_off = keys[length.start - 1] == "," and not is_dated
    is_duration = not words.durations.isdisjoint(keys[length.start : length.end])
    return (times > 1 and not is_dated) or (is_duration and (leads or is_beside or is_set_off))


def _origin_of_length(piece: Piece, keys: list[str], words: WordClasses) -> int | None:
    """The "from" of "for 3 days from Monday". That is a Thursday only as what a reminder is set for."""
    if keys[piece.start] not in words.purposes or not has(piece.meaning, {"shift", "delay"}):
        return None
    return next((p for p in range(piece.start + 1, piece.end) if keys[p] in words.origins), None)


def _as_limits(when: When) -> When:
    if "shift" in when:
        return When(start=drop(when, {"shift"}), lasting=when["shift"])
    return When(lasting=when["delay"])


def _settled(pieces: list[Piece]) -> list[Piece]:
    """Of a piece's readings, takes the one that fits the rest: 10.11 is a date beside a time of day."""

    def fits(option: When, piece: Piece) -> bool:
        rest = When()
        for other in pieces:
            rest |= other.meaning if other is not piece and other.role == "time" else When()
        is_yearly = rest.get("every", (1, "day"))[1] == "year"
        if "delay" in option:
            return not has(rest, TIME | DATE | REPEAT)
        if "clocks" in option:
            return not has(rest, {"clocks", "hours"}) and (has(rest, DATE) or not is_yearly)
        return is_yearly or "year" in option or not has(rest, (DATE - {"year"}) | REPEAT)

    def settled(piece: Piece) -> Piece:
        options = () if "both" in piece.meaning else piece.meaning.get("either", ())
        fitting = [option for option in options if fits(option, piece)]
        if options and "shift" in options[-1]:  # "An hour later" than a time just named, or else than now.
            follows_clock = any(
                p.end <= piece.start and p.role == "time" and "clocks" in p.meaning for p in pieces
            )
            fitting = [options[-1 if follows_clock else 0]]
        return piece._replace(meaning=fitting[0]) if len(fitting) == 1 else piece

    return [*map(settled, pieces)]


def _is_deadline(limit: Piece, pieces: list[Piece]) -> bool:
    """One word may be both "until" and "by": "*bis Freitag* den Bericht abgeben"."""
    end = limit.meaning.get("until", When())
    fills = (TIME if has(end, TIME) else frozenset()) | (DATE if has(end, DATE) else frozenset())
    is_open = bool(fills) and not any(has(piece.meaning, fills) for piece in pieces)
    return is_open and limit.meaning.keys() == {"until"} and not _makes_daily(limit, pieces)


def _is_bare_number(keys: list[str], words: WordClasses) -> bool:
    """Within a task, that is as likely an amount as an hour: "посчитать до *10*"."""
    return len(keys) == 1 and (keys[0] == "#" or keys[0] in words.numbers)


def _makes_daily(limit: Piece, pieces: list[Piece]) -> bool:
    """As in "at 8 *until Friday*" and "at 8 *except weekends*"."""
    limits_days = "without" in limit.meaning or has(limit.meaning.get("until", When()), DATE)
    follows_time = any(0 <= limit.start - p.end <= 1 and has(p.meaning, TIME) for p in pieces)
    return limits_days and follows_time and not any(has(piece.meaning, DATE) for piece in pieces)


def _period(repeat: When) -> int:
    count, unit = repeat.get("every", (1, "week" if len(repeat.get("weekdays", ())) == 1 else "day"))
    return repeat.get("step", count * _DAYS_IN[unit] * DAY)
