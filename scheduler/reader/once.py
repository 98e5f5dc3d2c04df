"""Turns slots into a moment, or a few."""

from datetime import date, datetime, timedelta
from itertools import islice

from scheduler.reader.context import Context, Unclear
from scheduler.reader.days import days, moved
from scheduler.reader.slots import DATE, TIME, Span, When, has
from scheduler.reader.times import ask_for_event, times
from scheduler.schedules.clock import check_year
from scheduler.wording import DAY, HOUR, clock_words, date_words, moment_words

WHEN_CHOICES = ("In 10 min", "In 1 hour", "Tomorrow at 09:00")


def moment(when: When, context: Context) -> datetime:
    """The first moment ahead that the slots name."""
    found = _moment(when, context)
    if "perhaps" in when and not has(when, DATE):
        other = _moment(when | when["perhaps"], Context(context.now, context.zone))
        if other != found:
            local = (choice.astimezone(context.zone) for choice in (found, other))
            raise Unclear(
                "On which day?", *(date_words(day, year=day.year != context.today.year) for day in local)
            )
    return found


def _moment(when: When, context: Context) -> datetime:
    shift = when.get("shift", Span())
    if "delay" in when and when["delay"].seconds:
        delay = when["delay"]
        check_year(context.today.year + (delay.roughly() + shift.roughly()) // (366 * DAY))
        days_ahead = moved(context.today, delay) - context.today
        found = context.now + days_ahead + timedelta(seconds=delay.seconds + shift.roughly())
        if found <= context.now:
            raise Unclear("That time has passed. When?", *WHEN_CHOICES)
        return found
    if "shift" in when and not has(when, DATE) and not (shift.seconds and has(when, TIME)):
        raise ask_for_event(when, "When is it?")
    if not has(when, DATE | TIME):
        raise Unclear("When?", *WHEN_CHOICES)
    seconds, passed = times(when, context), context.now
    for day in _days(when, seconds, context):
        for second in seconds:
            event = context.moment(moved(day, shift), second)
            passed = event + timedelta(seconds=max(min(shift.seconds, 10**10), -(10**10)))
            if passed > context.now:
                return passed
            if event > context.now:  # The event is still ahead, so a later one is not meant.
                raise _too_late(passed, when, context)
    raise _too_late(passed, when, context)


def _days(when: When, seconds: list[int], context: Context) -> list[date]:
    found = list(islice(days(when, context), 8))
    small_hours = context.now < context.moment(context.today, 5 * HOUR)
    if seconds[0] >= DAY and (not has(when, DATE) or (when.get("offset") == 0 and small_hours)):
        return [
            context.today - timedelta(days=1),
            *found,
        ]  # Said after midnight, "tonight at 2" is still ahead.
    return found


def _too_late(passed: datetime, when: When, context: Context) -> Unclear:
    text = f"{moment_words(passed, context.zone, context.now)} has already passed. When?"
    if "shift" in when:
        return Unclear(text, "Right now")
    clock = clock_words(passed.astimezone(context.zone).time())
    return Unclear(text, "In 1 hour", f"Tomorrow at {clock}")
