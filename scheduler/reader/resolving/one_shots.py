"""Turns slots into one moment."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import islice

from scheduler.phrases import LocalTime, Phrase
from scheduler.reader.questions import (
    IN_AN_HOUR,
    WHEN_CHOICES,
    TooLate,
    Unclear,
    choice,
    day_choice,
    tomorrow_at,
)
from scheduler.reader.resolving.context import Context
from scheduler.reader.resolving.days import days, moved
from scheduler.reader.resolving.times import ask_for_event, times
from scheduler.reader.slots import DATE, TIME, Span, When, has, is_elapsed
from scheduler.schedules.units import DAY, HOUR, seconds_into_day


def moment(when: When, context: Context) -> datetime:
    """The first moment ahead that the slots name."""
    if is_elapsed(when):
        found = after(after(context.now, when["delay"], context), when.get("shift", Span()), context)
        if found <= context.now:
            raise _too_late(found, when, context)
        return found
    if "shift" in when and not has(when, DATE | TIME if when["shift"].seconds else DATE):
        raise ask_for_event(when, Phrase("When is it?"))
    if not has(when, DATE | TIME):
        raise Unclear(Phrase("When?"), *WHEN_CHOICES)
    found = _on_the_clock(when, context)
    if "perhaps" in when and not has(when, DATE):
        other = _on_the_clock(when | when["perhaps"], context.afresh())
        if other != found:
            raise Unclear(
                Phrase("On which day?"), *(day_choice(context.day_of(each)) for each in (found, other))
            )
    return found


def after(start: datetime, span: Span, context: Context) -> datetime:
    day = context.day_of(start)
    whole_days, seconds = divmod(span.seconds, DAY)
    return start + (moved(day, Span(span.months, span.days + whole_days)) - day) + timedelta(seconds=seconds)


def _on_the_clock(when: When, context: Context) -> datetime:
    shift, now = when.get("shift", Span()), context.now
    if shift.seconds > 0:  # "An hour after 9:45" may count from a time that has just passed.
        earliest = max(now - timedelta(seconds=shift.seconds), context.moment(context.today, 0))
        context = replace(context, now=earliest)
    seconds = times(when, context)
    events = [(day, second) for day in _days(when, seconds, context) for second in seconds]
    # A lead time that is already over must not pick a later event.
    ahead = (
        (day, second)
        for day, second in events
        if context.moment(max(day, moved(day, shift)), second) > context.now
    )
    day, second = next(ahead, events[-1])
    found = after(context.moment(moved(day, shift), second), Span(seconds=shift.seconds), context)
    if found <= now:
        raise _too_late(found, when, context)
    return found


def _days(when: When, seconds: list[int], context: Context) -> list[date]:
    found = list(islice(days(when, context), 3))
    small_hours = when.get("offset") == 0 and context.now < context.moment(context.today, 5 * HOUR)
    # At 01:00, "tonight at 2" is an hour away.
    if seconds[0] >= DAY and (small_hours or not has(when, DATE)):
        return [context.today - timedelta(days=1), *found]
    return found


def _too_late(passed: datetime, when: When, context: Context) -> TooLate:
    text = Phrase("{moment} has already passed. When?", moment=LocalTime(passed, context.zone, context.now))
    if "shift" in when:
        return TooLate(text, choice(Phrase("Right now"), When(delay=Span(seconds=1))))
    return TooLate(text, IN_AN_HOUR, tomorrow_at(seconds_into_day(passed.astimezone(context.zone).time())))
