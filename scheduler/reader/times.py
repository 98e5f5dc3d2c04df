"""Turns the slots for a time of day into seconds into the day, settling am or pm."""

from scheduler.reader.context import Context, Unclear, time_of
from scheduler.reader.slots import DATE, REPEAT, Clock, When, has
from scheduler.wording import DAY, HOUR, clock_words, duration_words

DEFAULT_TIME = 9 * HOUR
NOON = 12 * HOUR
TIME_CHOICES = ("09:00", "12:00", "15:00", "19:00")


def times(when: When, context: Context) -> list[int]:
    clocks = when.get("clocks") or ((_range_start(*when["hours"]),) if "hours" in when else ())
    if clocks:
        return _settled(clocks, when, context)
    if "shift" in when and when["shift"].seconds:
        raise ask_for_event(when, "What time is it at?")
    if parts := when.get("parts"):
        for part in parts:
            context.assume(f"{part.name.capitalize()} means {_words(part.hour * HOUR)}.")
        return sorted({part.hour * HOUR for part in parts})
    if "vague" in when or (when.get("offset") == 0 and not has(when, REPEAT) and "shift" not in when):
        ahead = when.get("offset") != 0
        local = clock_words(context.now.astimezone(context.zone).time())
        raise Unclear(
            "When? Tell me a time.",
            *([] if ahead else ["In 1 hour"]),
            *(c for c in TIME_CHOICES if ahead or c > local),
        )
    context.assume(f"No time given, so {_words(DEFAULT_TIME)}.")
    return [DEFAULT_TIME]


def ask_for_event(when: When, question: str) -> Unclear:
    shift = when["shift"].roughly()
    lead = f"{duration_words(shift)} {'before' if shift < 0 else 'after'}" if shift else "that day"
    return Unclear(f"{question} I'll remind you {lead}.")


def span_of_day(first: Clock, last: Clock) -> tuple[int, int]:
    """Reads "9 to 5" as 09:00 to 17:00. An end past midnight lies beyond 24:00."""
    start = _usual(_range_start(first, last))
    step = DAY if last.exact else NOON
    return start, start + ((last.seconds - start) % step or step)


def _range_start(first: Clock, last: Clock) -> Clock:
    if first.exact or not last.exact or first.seconds == last.seconds % NOON:
        return first
    return Clock((last.seconds - (last.seconds - first.seconds) % NOON) % DAY)  # "7-9pm"


def _usual(clock: Clock) -> int:
    """1 to 6 are in the afternoon; 7 to 12 stand as they are."""
    return clock.seconds + NOON if not clock.exact and clock.seconds < 7 * HOUR else clock.seconds


def _settled(clocks: tuple[Clock, ...], when: When, context: Context) -> list[int]:
    found: list[int] = []
    for clock in clocks:
        placed = [s for part in when.get("parts", ()) if (s := part.place(clock)) is not None]
        if placed:
            found += placed if len(clocks) == 1 else [next((s for s in placed if s not in found), placed[0])]
        elif clock.exact:
            found.append(clock.seconds)
        else:
            seconds = _guessed(clock, when, context) if len(clocks) == 1 else _usual(clock)
            if found and seconds <= found[-1] and seconds < NOON:  # "at 8 and 8"
                seconds += NOON
            if (
                seconds != clock.seconds
                or not has(when, DATE | REPEAT)
                or when.get("offset") == 0
                or seconds < 11 * HOUR
            ):
                context.assume(f"No am or pm given, so {_words(seconds)}.")
            found.append(seconds)
    if DAY in found and has(when, DATE) and "offset" not in when:
        context.assume("Midnight is at the end of that day.")
    return sorted(set(found))


def _guessed(clock: Clock, when: When, context: Context) -> int:
    morning, lean = clock.seconds, when.get("lean")
    if morning >= NOON:
        return morning
    if lean == "am" and morning >= 4 * HOUR and when.get("offset") != 0:
        return morning
    if (lean == "pm" and morning < 10 * HOUR) or morning < 7 * HOUR:
        return morning + NOON
    soonest = when.get("offset") == 0 or not has(when, DATE | REPEAT)
    evening_is_next = (
        context.moment(context.today, morning) <= context.now < context.moment(context.today, morning + NOON)
    )
    return morning + NOON if soonest and evening_is_next else morning


def _words(seconds: int) -> str:
    return clock_words(time_of(seconds))
