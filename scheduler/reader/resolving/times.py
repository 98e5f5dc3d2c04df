"""Turns the slots for a time of day into seconds into the day, settling am or pm."""

from datetime import timedelta

from scheduler.phrases import Phrase
from scheduler.reader.questions import (
    IN_AN_HOUR,
    Unclear,
    time_choice,
)
from scheduler.reader.resolving.context import Context, time_of
from scheduler.reader.slots import (
    AFTERNOON,
    DATE,
    EVENING,
    MIDDAY,
    MORNING,
    NIGHT,
    REPEAT,
    Clock,
    Part,
    When,
    has,
)
from scheduler.schedules.units import DAY, HOUR, seconds_into_day

DEFAULT_TIME, NOON = 9 * HOUR, 12 * HOUR
_FIRST_AM_HOUR = 7
_OFFERED = (9 * HOUR, NOON, 15 * HOUR, 19 * HOUR)


def times(when: When, context: Context) -> list[int]:
    """In order. A time in the small hours of a night lies beyond 24:00."""
    if "clocks" in when:
        return _settled(when["clocks"], when, context)
    if "hours" in when:
        return _settled((_range_start(*when["hours"]),), when, context)
    if "shift" in when and when["shift"].seconds:
        raise ask_for_event(when, Phrase("What time is it at?"))
    if "parts" in when:
        for part in when["parts"]:
            context.assume(_meaning_of(part))
        return sorted({part.hour * HOUR for part in when["parts"]})
    if when.get("offset") == 0 and "shift" not in when:
        ahead = [seconds for seconds in _OFFERED if context.moment(context.today, seconds) > context.now]
        raise Unclear(Phrase("When today?"), IN_AN_HOUR, *map(time_choice, ahead))
    if "vague" in when:
        raise Unclear(Phrase("When is that? Tell me a time."), *map(time_choice, _OFFERED))
    default = context.default_time or time_of(DEFAULT_TIME)
    context.assume(Phrase("No time given, so {time}.", time=default))
    return [seconds_into_day(default)]


def _meaning_of(part: Part) -> Phrase:
    time = time_of(part.hour * HOUR)
    return {
        MORNING.hour: Phrase("Morning means {time}.", time=time),
        MIDDAY.hour: Phrase("Lunchtime means {time}.", time=time),
        AFTERNOON.hour: Phrase("Afternoon means {time}.", time=time),
        EVENING.hour: Phrase("Evening means {time}.", time=time),
        NIGHT.hour: Phrase("Night means {time}.", time=time),
    }.get(part.hour, Phrase("No exact time given, so {time}.", time=time))


def ask_for_event(when: When, question: Phrase) -> Unclear:
    shift = when["shift"].roughly()
    lead = timedelta(seconds=abs(shift))
    if shift < 0:
        return Unclear(Phrase("{question} I'll remind you {lead} before.", question=question, lead=lead))
    if shift > 0:
        return Unclear(Phrase("{question} I'll remind you {lead} after.", question=question, lead=lead))
    return Unclear(Phrase("{question} I'll remind you that day.", question=question))


def span_of_day(first: Clock, last: Clock) -> tuple[int, int]:
    """Reads "9 to 5" as 09:00 to 17:00."""
    start = _usual(_range_start(first, last))
    cycle = DAY if last.exact else NOON
    return start, start + ((last.seconds - start) % cycle or cycle)


def _range_start(first: Clock, last: Clock) -> Clock:
    if first.exact or not last.exact or first.seconds == last.seconds % NOON:
        return first
    return Clock((last.seconds - (last.seconds - first.seconds) % NOON) % DAY)  # "7-9pm"


def _settled(clocks: tuple[Clock, ...], when: When, context: Context) -> list[int]:
    found: list[int] = []
    guessed: list[int] = []
    for clock in clocks:
        placed = [s for part in when.get("parts", ()) if (s := part.place(clock)) is not None]
        if placed:  # "Morning and evening at 8" is two times.
            found += placed if len(clocks) == 1 else [next((s for s in placed if s not in found), placed[0])]
        elif clock.exact:
            found.append(clock.seconds)
        else:
            seconds = _likeliest(clock, when, context) if len(clocks) == 1 else _usual(clock)
            found.append(seconds + NOON if found and seconds <= found[-1] and seconds < NOON else seconds)
            guessed.append(found[-1])
    if guessed:
        context.assume(Phrase("No am or pm given, so {times}.", times=[*map(time_of, guessed)]))
    if DAY in found and has(when, DATE) and when.get("offset") != 0:
        context.assume(Phrase("Midnight is the end of that day."))
    return sorted(set(found))


def _usual(clock: Clock) -> int:
    """1 to 6 are in the afternoon; 7 to 12 stand as they are."""
    return (
        clock.seconds + NOON if not clock.exact and clock.seconds < _FIRST_AM_HOUR * HOUR else clock.seconds
    )


def _likeliest(clock: Clock, when: When, context: Context) -> int:
    am, pm = clock.seconds, clock.seconds + NOON
    today, lean = when.get("offset") == 0, when.get("lean", _FIRST_AM_HOUR)
    is_by_day = "lean" in when and lean <= _FIRST_AM_HOUR
    if am >= NOON or (is_by_day and am >= lean * HOUR and not today):
        return am
    if am < max(lean, _FIRST_AM_HOUR) * HOUR:
        return pm
    pm_is_next = context.moment(context.today, am) <= context.now < context.moment(context.today, pm)
    return pm if pm_is_next and (today or not has(when, DATE | REPEAT)) else am
